"""Turns a command's arguments into input files, by searching folders and containers."""

import os
import stat
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from io import BytesIO
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError, Warn, os_reason
from psioncrib.fixture import HELP_MODULE, help_module_path
from psioncrib.formats.common import CHUNK_SIZE
from psioncrib.formats.container_kinds import MAX_IMAGE_SIZE, container_kind
from psioncrib.formats.objectfile import SIGNATURE
from psioncrib.storage.attributes import is_hidden, is_link

if TYPE_CHECKING:
    from psioncrib.archive.containers import Unpacker

STDIN = "-"
MAX_FOLDER_DEPTH = 100
MAX_PIPED_SIZE = 16 << 30


class Found(NamedTuple):
    """The files that a command's arguments lead to."""

    named: list[Member]  # The files named, and all in them. A container precedes its members.
    everything: list[Member]  # Those, and the rest of a container when only part of it is named.

    @property
    def inputs(self) -> list[Member]:
        """The files to work on. A container is listed only if damaged, to report its error."""
        inputs = []
        for member in self.named:
            if not member.container_kind:
                inputs.append(member)
            elif member.damage:
                inputs.append(replace(member, refusal=member.damage))
        return inputs


def find_members(arguments: Sequence[str], warn: Warn) -> Found:
    """Search the arguments in name order. Links to folders are not followed."""
    walker, found = _Walker(warn, alone=len(arguments) == 1), Found([], [])
    seen: set[str] = set()  # A file that two arguments lead to is taken once.
    for argument in dict.fromkeys(arguments):
        named, everything = walker.find(argument)
        found.named.extend(member for member in named if member.label not in seen)
        seen.update(member.label for member in named)
        found.everything.extend(everything)
    return found


def one_member(argument: str, warn: Warn) -> Member:
    """Return the file that the argument names, and refuse a folder or container."""
    if _is_folder(argument):
        raise PsioncribError(f"{argument}: a folder, but this command takes one file")
    found = find_members([argument], warn).inputs
    if not is_batch(found):
        return found[0]
    programs = (each for each in found if not each.refusal and each.read().startswith(SIGNATURE))
    advice = next((f": name it as {each.label}" for each in programs), "")
    raise PsioncribError(f"{argument}: it holds files, but this command takes one{advice}")


def named_member(argument: str, warn: Warn) -> Member:
    """Return the member for a file's name, or for standard input."""
    if argument == STDIN:
        return _read_stream("standard input", PurePath("stdin"), sys.stdin.buffer)
    path = Path(argument)
    if argument.upper() == HELP_MODULE and not os.path.lexists(path):
        warn(f"there is no {argument} here, so this is the packaged copy")
        path = help_module_path()
    member = Member(argument, PurePath(path.name), path)
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # A pipe can be read only once.
            with path.open("rb") as stream:
                return _read_stream(argument, member.output_path, stream)
    except OSError as error:
        member.refusal = os_reason(error)
    return member


def is_batch(inputs: Sequence[Member]) -> bool:
    """Return whether the inputs are anything but a single file that the user named."""
    return len(inputs) != 1 or inputs[0].found_by_search


class _Walker:
    """Searches the arguments of one command. `alone` says that there is only one."""

    def __init__(self, warn: Warn, *, alone: bool) -> None:
        self._warn = warn
        self._alone = alone

    @cached_property
    def _unpacker(self) -> "Unpacker":
        from psioncrib.archive.containers import Unpacker  # Most commands meet no container.

        return Unpacker(self._warn)

    def find(self, argument: str) -> Found:
        if _is_folder(argument):
            top = PurePath("" if self._alone else Path(os.path.realpath(argument)).name)
            files = _search(Path(argument), top, (), private=False)
            found = [each for file in files for each in self._expand(file, alone=False)]
            return Found(found, found)
        outer = None if argument == STDIN or os.path.lexists(argument) else _file_above(argument)
        file = named_member(str(outer or argument), self._warn)
        if outer is None:
            found = self._expand(file, alone=self._alone)
            return Found(found, found)
        path = Path(argument).relative_to(outer).as_posix()
        found = self._expand(file, alone=self._alone, only=f"{outer}/{path}")
        if found[0].refusal:
            return Found(found, found)
        named = _at_path(found[1:], f"{outer}/{path}")
        if not named:  # The start of the path may be left out, so look everywhere.
            found = self._expand(file, alone=self._alone)
            named = [
                each for each in found[1:] if each.label.casefold().endswith(f"/{path.casefold()}")
            ]
            if len(named) == 1:
                named = _at_path(found[1:], named[0].label)
        name = PurePath(Path(argument).name or "_")
        missing = Member(argument, name, refusal=f"no such file in {outer.name}")
        return Found(named or [missing], found)

    def _expand(self, file: Member, *, alone: bool, only: str = "") -> list[Member]:
        if file.refusal:
            return [file]
        try:
            with file.open() as stream:
                if container_kind(stream, file.output_path.suffix) is None:
                    return [file]
        except OSError as error:
            return [replace(file, refusal=os_reason(error))]
        return self._unpacker.expand(file, alone=alone, only=only)


def _at_path(members: Sequence[Member], label: str) -> list[Member]:
    """Return all the members below a path such as CD.ZIP/GAMES, or else the one at that path.

    Letter case matters only where it tells two apart.
    """
    for fold in (str, str.casefold):
        wanted = fold(label)
        if below := [each for each in members if fold(each.label).startswith(f"{wanted}/")]:
            return below
        if same := [each for each in members if fold(each.label) == wanted]:
            return [replace(same[0], found_by_search=False)]
    return []


def _search(root: Path, place: PurePath, names: tuple[str, ...], private: bool) -> Iterator[Member]:
    """Yield the files below the subfolder `names` of `root`. Their outputs go under `place`."""
    folder = root.joinpath(*names)
    try:
        if len(place.parts) > MAX_FOLDER_DEPTH:
            raise OSError(f"nested deeper than the limit of {MAX_FOLDER_DEPTH} folders")
        with os.scandir(folder) as listing:
            entries = [(each.name, each.stat(follow_symlinks=False)) for each in listing]
    except OSError as error:
        yield Member(str(folder), place, folder, found_by_search=True, refusal=os_reason(error))
        return
    spellings: Counter[str] = Counter()  # Folders that differ only in case are numbered.
    for name, status in sorted(entries):
        path, below = folder / name, (*names, name)
        is_private = private or is_link(status) or is_hidden(name, status)
        if stat.S_ISDIR(status.st_mode):
            spellings[name.casefold()] += 1
            number = spellings[name.casefold()]
            unique = f"{name}-{number}" if number > 1 else name
            yield from _search(root, place / unique, below, is_private)
        # Opening a pipe or a device could wait for ever.
        elif os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
            yield Member(
                str(path),
                place / name,
                path,
                root=str(root),
                names=below,
                found_by_search=True,
                private=is_private,
            )


def _is_folder(argument: str) -> bool:
    return argument != STDIN and os.path.isdir(argument)  # noqa: PTH112 (Path.is_dir can raise)


def _file_above(argument: str) -> Path | None:
    """Return the container in a path such as GAMES.ZIP/APP/GAME.OPA."""
    return next((each for each in Path(argument).parents if os.path.isfile(each)), None)  # noqa: PTH113


def _read_stream(label: str, place: PurePath, stream: BinaryIO) -> Member:
    """Read a pipe. Only a container may be too large for memory, and then it goes to disk."""
    start = stream.read(MAX_IMAGE_SIZE + 1)
    if len(start) <= MAX_IMAGE_SIZE or container_kind(BytesIO(start)) is None:
        return Member(label, place, data=start, from_stream=True)
    member = Member(label, place, from_stream=True)
    rest = iter(partial(stream.read, CHUNK_SIZE), b"")
    member.keep_on_disk(chain([start], islice(rest, (MAX_PIPED_SIZE - len(start)) // CHUNK_SIZE)))
    if stream.read(1):
        member.refusal = f"larger than the limit of {MAX_PIPED_SIZE >> 30} GB for a pipe"
    return member
