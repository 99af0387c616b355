"""Copies the inputs into the site, keeping containers apart and making web pages harmless."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count, groupby
from pathlib import Path, PurePath

from psioncrib.archive.containers import folder_for
from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError
from psioncrib.toolchain.outputs import Destination, earlier_versions, write_output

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
        own = folder_for(inside[0].chain[0].output_path)
        usual = own if all(each.output_path.is_relative_to(own) for each in inside) else PurePath()
        for folder in _folders_to_try(usual, own):
            places = [folder / member.output_path.relative_to(usual) for member in inside]
            if str(folder).casefold() not in taken and _fits(
                inside, places, output, has_catalogue and not folder.name
            ):
                break
        taken.add(str(folder).casefold())
        for member, place in zip(inside, places, strict=True):
            member.output_path = place


def publish(member: Member, destination: Destination) -> bool:
    """Copy a member into the site with its date, and return whether that could be done.

    The member's place becomes that of the copy, or else its refusal says what went wrong.
    """
    # A file on disk is copied even if it was refused as a container.
    source = replace(member, refusal="") if member.path and member.path.is_file() else member
    try:
        place = _harmless(member.output_path, source.read(512))
        path = destination.reserve(place, partial(_is_copy, source))
        is_new = not path.exists()
        if is_new:
            write_output(path, source.chunks())
    except PsioncribError as error:
        member.refusal = member.refusal or str(error)
        return False
    member.output_path = path.relative_to(destination.folder)
    with suppress(OSError, OverflowError, ValueError):
        if is_new and member.path:
            os.utime(path, (member.path.stat().st_mtime,) * 2)
        elif is_new and member.entry and member.entry.modified:
            os.utime(path, (member.entry.modified.timestamp(),) * 2)
    return True


def _is_copy(member: Member, path: Path) -> bool:
    """Return whether the file has exactly the member's content, which may be of any size."""
    with suppress(OSError, PsioncribError):
        if path.is_file():
            with path.open("rb") as file:
                is_start = all(file.read(len(chunk)) == chunk for chunk in member.chunks())
                return is_start and not file.read(1)
    return False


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
        if (earlier or only_if_there) and not any(_is_copy(member, path) for path in earlier):
            return False
    return True
