"""Builds a resource file of help from Markdown, with its lines wrapped to fit a machine's screen.

Resource 1 is the first page and 2 the index. The other pages follow, in the order of the headings.
"""

import re
from collections.abc import Iterator

from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING, build
from psioncrib.formats.rsc import HELP_INDEX, HELP_PAGE, HelpPage, build_resources
from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.fonts import Sign
from psioncrib.machines import Machine
from psioncrib.toolchain.help_markdown import SIGNS, Line, Topic, read_topics
from psioncrib.toolchain.typed_text import encode_typed
from psioncrib.ui.pixel_canvas import PixelCanvas

# The format allows 255 rows and 255 headings, but a Series 3a cannot open a page of 250 full lines
# and one topic. The index, which lists every heading, must also open on top of another page.
_MOST_ROWS = _MOST_HEADINGS = 120
_LARGEST_FILE = 0xFFFF
_CODES_OF_SIGNS = {ord(sign): code for code, sign in SIGNS.items()}


def build_help(
    markdown: str, default_title: str, machine: Machine, encoding: str
) -> tuple[bytes, int]:
    """Return the resource file, and how many pages it has besides the index."""
    first, *others = read_topics(markdown, default_title).walk()
    if not (others or first.lines):
        raise PsioncribError("it has no text for a page of help")
    if len(others) >= _MOST_HEADINGS:
        raise PsioncribError(f"it has more headings than the limit of {_MOST_HEADINGS}")
    topics = [first, Topic("Index", topics=others or [first]), *others]
    numbers = {id(topic): number for number, topic in enumerate(topics, 1)}
    typesetter = _Typesetter(machine, encoding)
    pages, lists = [], []
    for topic in topics:
        if topic.topics:
            lists.append(HELP_INDEX.build([numbers[id(each)] for each in topic.topics]))
        try:
            page = typesetter.page(topic, len(topics) + len(lists) if topic.topics else 0)
            pages.append(build(HELP_PAGE, page, "its text"))
        except PsioncribError as error:
            raise PsioncribError(f'under "{topic.title}": {error}') from error
    # Each resource has a 2-byte index entry. The header and the index's last entry add 6 bytes.
    if sum(len(each) + 2 for each in pages + lists) + 6 > _LARGEST_FILE:
        raise PsioncribError("too long for a resource file, whose limit is 64 KB")
    return build_resources(pages + lists), len(others) + 1


class _Typesetter:
    """Fits text to the widest page that a machine can show."""

    def __init__(self, machine: Machine, encoding: str) -> None:
        self._encoding = encoding
        self._canvas = canvas = PixelCanvas(SystemAssets(machine))
        self._room = (
            canvas.screen.width - canvas.metrics.page.margins - canvas.measure(Sign.MORE_BELOW)
        )

    def page(self, topic: Topic, topics_resource: int) -> HelpPage:
        title = self._stored(topic.title)
        if not title.strip():
            raise PsioncribError("a heading is empty")
        if self._canvas.measure(f"Help: {title}", bold=True) > self._room:
            raise PsioncribError(f"the heading is too wide for the {self._canvas.machine.title}")
        lines: list[str] = []
        for line in topic.lines:
            for part in self._wrap(line):
                lines.append(part)
                if len(lines) + len(topic.topics) > _MOST_ROWS:
                    raise PsioncribError(
                        f"over {_MOST_ROWS} lines and topics: divide it with headings"
                    )
        # An empty page would not be recognised as a page, so it gets one blank line.
        return HelpPage(topics_resource, title, lines if lines or topic.topics else [""])

    def _stored(self, text: str) -> str:
        """Encode text for the handheld, and return those bytes as a code page 850 string."""
        return encode_typed(text.translate(_CODES_OF_SIGNS), self._encoding).decode(ENCODING)

    def _wrap(self, line: Line) -> Iterator[str]:
        """Yield the parts of a line. It breaks at a space, or within a word that is too wide."""
        text, indent = self._stored(line.text).rstrip(" "), line.indent[:8]
        while (fitting := self._fitting(text)) < len(text):
            words = re.match(r" *[^ ].*(?= )", text[: fitting + 1])
            end = words.end() if words else fitting
            yield text[:end].rstrip(" ")
            text = indent + text[end:].lstrip(" ")
        yield text

    def _fitting(self, text: str) -> int:
        """Return how many characters from the start of the text fit on a line."""
        width = 0
        for count, character in enumerate(text):
            width += self._canvas.measure(character)
            if width > self._room:
                return count
        return len(text)
