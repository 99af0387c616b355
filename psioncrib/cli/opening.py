"""Makes inputs of the files in a container."""

from pathlib import PurePath

from psioncrib.archive.unpacking import Unpacker, folder_for
from psioncrib.cli.inputs import Input
from psioncrib.cli.output import tell
from psioncrib.formats.common import FormatError


def members(given: Input, data: bytes, unpacker: Unpacker, *, alone: bool) -> list[Input] | None:
    """None if it is no container. One that is `alone` adds nothing to places, like a folder."""
    try:
        contents = unpacker.open(data)
    except FormatError as error:
        return [given._replace(refusal=str(error))]
    if contents is None:
        return None
    for warning in contents.warnings:
        tell(f"{given.label}: warning: {warning}")
    top = PurePath() if alone else folder_for(given.place)
    found = [
        Input(
            f"{given.label}/{file.path}",
            top / file.place,
            None,
            file.data,
            in_folder=True,
            refusal=file.damage if not file.data else "",
            damage=file.damage,
            offset=file.offset,
            modified=file.modified,
            container=file.container,
            is_member=True,
        )
        for file in contents.files
    ]
    itself = given._replace(
        in_folder=True, data=data, damage=contents.damage, container=contents.kind
    )
    return [itself, *found]


def named_within(found: list[Input], path: str, outer: str) -> list[Input]:
    """The one file that has this path, or else this name; or all that are below it.

    Letter case does not matter, unless it tells two apart.
    """
    within = [(each.label.removeprefix(f"{outer}/"), each) for each in found[1:]]
    for fold in (str, str.casefold):
        wanted = fold(path)
        if below := [each for name, each in within if fold(name).startswith(f"{wanted}/")]:
            return below
        if same := [each for name, each in within if fold(name) == wanted]:
            return [same[0]._replace(in_folder=False)]
    named = [each for name, each in within if name.casefold().endswith(f"/{path.casefold()}")]
    return (
        named_within(found, named[0].label[len(outer) + 1 :], outer) if len(named) == 1 else named
    )
