"""The help and other text of resource files, in the form of dialogs."""

import re
from collections.abc import Iterator
from contextlib import suppress

from psioncrib.formats.common import ENCODING, FormatError, parse_at
from psioncrib.formats.identify import is_resource_file
from psioncrib.formats.rsc import HELP_PAGE, HelpPage, ResourceFile, read_resources
from psioncrib.opl.inspect.dialogs import FoundDialog, FoundLine

_STRING = re.compile(rb"[ -~\x80-\xfe]{2,}+\0?")
# The system's fonts have these keys' signs among the control characters.
KEY_SIGNS = {2: "Psion", 4: "◆", **dict(enumerate("↑↓→←", 0x18))}


def help_pages(file: ResourceFile) -> dict[int, HelpPage]:
    """Return the resources that fit a help page's layout exactly, as nothing else marks them."""
    pages = {}
    for number, resource in enumerate(file.resources, 1):
        page, end = parse_at(HELP_PAGE, resource, 0)
        if not page or end < len(resource) or abs(page.topics) > 1024:
            continue
        title = file.recoded(page.title).translate(KEY_SIGNS)
        if title.strip() and title.isprintable() and (page.lines or page.topics):
            pages[number] = page
    return pages


def help_topics(file: ResourceFile) -> list[FoundDialog]:
    """Return the pages of help as dialogs."""
    topics = []
    for page in help_pages(file).values():
        lines = tuple(FoundLine("", "", line.translate(KEY_SIGNS)) for line in page.lines)
        topics.append(FoundDialog("", 0, page.title.translate(KEY_SIGNS), lines))
    return topics


def resource_strings(file: ResourceFile) -> Iterator[tuple[int, int, str]]:
    """Yield (resource's number, offset in it, text) for whatever looks like a string."""
    for number, resource in enumerate(file.resources, 1):
        for found in _STRING.finditer(resource):
            if found[0].endswith(b"\0") and re.search(rb"[A-Za-z]", found[0]):
                yield number, found.start(), found[0][:-1].decode(ENCODING)


def resources_among(*blocks: bytes) -> ResourceFile | None:
    """Return the first block that is a resource file. Programs embed one, or append it."""
    for block in filter(is_resource_file, blocks):
        with suppress(FormatError):
            return read_resources(block)
    return None
