"""Writes the files of containers into an output folder, without mixing one with another."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, groupby
from pathlib import Path, PurePath

from psioncrib.archive.containers import folder_for
from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError
from psioncrib.toolchain.outputs import Destination, earlier_versions, holds


def separate_containers(members: Sequence[Member], output: Path, *, has_catalogue: bool) -> None:
    """Change the members' places, so that no container is unpacked over other files.

    Programs would otherwise read each other's data. A container gets a new folder if its files
    would clash with those in its usual one, or if that holds an earlier, different extraction.
    """
    taken: set[str] = set()
    for _, group in groupby(members, lambda member: member.chain[0].key):
        inside = [member for member in group if member.parent]
        if not inside:
            continue
        own = folder_for(inside[0].chain[0].place)
        usual = own if all(each.place.is_relative_to(own) for each in inside) else PurePath()
        for folder in _folders_to_try(usual, own):
            places = [folder / member.place.relative_to(usual) for member in inside]
            if str(folder).casefold() not in taken and _fits(
                inside, places, output, has_catalogue and not folder.name
            ):
                break
        taken.add(str(folder).casefold())
        for member, place in zip(inside, places, strict=True):
            member.place = place


def write_member(member: Member, destination: Destination) -> None:
    """Write a member with its date, and record its final place or why it was refused."""
    try:
        path = destination.write_like(member.place, member.read())
    except PsioncribError as error:
        member.refusal = str(error)
        return
    member.place = path.relative_to(destination.folder)
    if member.entry and member.entry.modified:
        with suppress(OSError, OverflowError):
            os.utime(path, (member.entry.modified.timestamp(),) * 2)


def _folders_to_try(usual: PurePath, own: PurePath) -> Iterator[PurePath]:
    yield usual
    yield own
    for number in count(2):
        yield own.with_name(f"{own.name}-{number}")


def _fits(members: list[Member], places: list[PurePath], output: Path, only_if_there: bool) -> bool:
    """Return whether each member's place holds its content already, or may be written."""
    for member, place in zip(members, places, strict=True):
        if member.refusal:
            continue
        earlier = earlier_versions(output / place)
        if (earlier or only_if_there) and not any(holds(path, member.read()) for path in earlier):
            return False
    return True
