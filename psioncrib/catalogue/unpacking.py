"""Copies the inputs into the site, and makes web pages harmless."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath

from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError
from psioncrib.toolchain.outputs import Destination, earlier_versions, write_output

_SNIFFED = 512  # A browser looks at this many bytes of a file to guess its type.
# A browser or a web server would run a file with any of these extensions, even as in A.PHP.BAK.
# A server would take its settings from a file called _headers, _redirects or web.config.
_ACTIVE_EXTENSION = re.compile(
    r"(?i)\.([sxp]?html?|xht|mht(ml)?|svgz?|xml|xs[ld]t?|rdf|rss|atom|[mc]?js|wasm|swf"
    r"|ph(p\d?|ar)|aspx?|jsp|cgi)(\.|$)|^(_headers|_redirects|web\.config)$"
)
# A browser may take a file of no known type for a page, if it begins like one.
_LOOKS_LIKE_A_PAGE = re.compile(
    rb"(?i)\s*<(!doctype|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|!--|\?xml)"
    rb"[\s>]"
)


def publish(member: Member, destination: Destination) -> bool:
    """Copy a member into the site with its date, and return whether that could be done.

    The member's place becomes that of the copy, or else its refusal says what went wrong.
    """
    # A file on disk is copied even if it was refused as a container.
    source = replace(member, refusal="") if member.path and member.path.is_file() else member
    try:
        place = _harmless(member.output_path, source.read(_SNIFFED))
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


def earlier_copies(member: Member, wanted: Path) -> list[bool]:
    """Return, for each existing file NAME, NAME-2 and so on, whether it is a copy of the member.

    Those are the names that `publish` tries, starting from `wanted`.
    """
    if not os.path.isdir(wanted.parent):  # noqa: PTH112 (Path.is_dir can raise)
        return []
    with suppress(PsioncribError):
        wanted = Path(_harmless(wanted, member.read(_SNIFFED)))
    return [_is_copy(member, path) for path in earlier_versions(wanted)]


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
