"""Copies the inputs into the site, keeping containers apart and making web pages harmless."""

import filecmp
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, groupby
from pathlib import Path, PurePath

from psioncrib.archive.containers import folder_for
from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError, os_reason
from psioncrib.toolchain.outputs import Destination, earlier_versions, holds

# A browser or a web server would run a file with any of these extensions, even before another.
_ACTIVE_EXTENSION = re.compile(
    r"(?i)\.([sxp]?html?|xht|mht(ml)?|svgz?|xml|xs[ld]t?|rdf|rss|atom|[mc]?js|wasm|swf"
    r"|ph(p\d?|ar)|aspx?|jsp|cgi)(\.|$)"
)
# A browser may take a file of no known type for a page, if it begins like one.
_LOOKS_LIKE_A_PAGE = re.compile(
    rb"(?i)\s*<(!doctype|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|!--|\?xml)"
    rb"[\s>]"
)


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


def publish(member: Member, destination: Destination) -> bool:
    """Copy a member into the site with its date, and return whether that could be done.

    The member's place becomes that of the copy, or else its refusal says what went wrong.
    """
    if member.refusal and not (member.path and member.path.is_file()):
        return False
    try:
        if member.path:
            path = _copy_from_disk(member.path, member.place, destination)
        else:
            data = member.read()
            path = destination.write_like(_harmless(member.place, data), data)
    except PsioncribError as error:
        member.refusal = member.refusal or str(error)
        return False
    except OSError as error:
        member.refusal = member.refusal or os_reason(error)
        return False
    member.place = path.relative_to(destination.folder)
    if member.entry and member.entry.modified:
        with suppress(OSError, OverflowError):
            os.utime(path, (member.entry.modified.timestamp(),) * 2)
    return True


def _copy_from_disk(source: Path, place: PurePath, destination: Destination) -> Path:
    """Copy a file of any size. One that is in the site already, as it is, stays."""

    def is_the_same(other: Path) -> bool:
        return other.is_file() and filecmp.cmp(source, other, shallow=False)

    with source.open("rb") as stream:
        head = stream.read(512)
    path = destination.reserve(_harmless(place, head), is_the_same)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f".{os.urandom(6).hex()}.tmp")
        try:
            shutil.copyfile(source, unfinished)
            os.utime(unfinished, (source.stat().st_mtime,) * 2)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    return path


def _harmless(place: PurePath, content: bytes) -> PurePath:
    """Return the place for a copy. A web page or script becomes text: A.HTM is A_HTM.txt."""
    looks_like_a_page = place.suffix.lower() != ".txt" and _LOOKS_LIKE_A_PAGE.match(content)
    if _ACTIVE_EXTENSION.search(place.name) or looks_like_a_page:
        return place.with_name(place.name.replace(".", "_") + ".txt")
    return place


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
        earlier = earlier_versions(output / _harmless(place, b""))
        if (earlier or only_if_there) and not any(holds(path, member.read()) for path in earlier):
            return False
    return True
