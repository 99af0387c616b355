"""The help and the icon of the 1994 game, read from its translated OPL help file."""

from functools import cache
from itertools import groupby
from typing import NamedTuple

from psioncrib.fixture import help_module_path
from psioncrib.formats.objectfile import ObjectFile, read_object_file
from psioncrib.ui.fields import TextLine


class Page(NamedTuple):
    """One dialog of the original help."""

    title: str
    lines: list[TextLine]


@cache
def module() -> ObjectFile:
    return read_object_file(help_module_path().read_bytes())


def help_index() -> Page:
    return _pages()[0]


def help_topics() -> list[list[Page]]:
    """Return each topic's pages, in the order of the index."""
    return [list(pages) for _, pages in groupby(_pages()[1:], key=lambda page: page.title)]


def paragraphs(pages: list[Page]) -> list[str]:
    """Return the lines joined into paragraphs, for a screen that they do not fit."""
    found = [""]
    for line in (line.body for page in pages for line in page.lines):
        if line.startswith("NB ") or line.endswith(":") or found[-1].endswith(":"):
            found.append("")
        joint = " " if found[-1] and not found[-1].endswith("-") else ""
        found[-1] += joint + line
    return found


@cache
def _pages() -> list[Page]:
    from psioncrib.opl.inspect.dialogs import find_dialogs  # This would delay the first frame.

    return [
        Page(
            dialog.title, [TextLine.from_flags("", line.text, line.flags) for line in dialog.lines]
        )
        for dialog in find_dialogs(module())
    ]
