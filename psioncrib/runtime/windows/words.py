"""The text that has been drawn, so that a display of characters can show it as text.

Other drawing does not update this record, except to move it. Instead, a letter counts for as long
as its pixels still spell it, whatever has cleared, covered or inverted them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.graphics.fonts import Font, Style
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Plane
from psioncrib.graphics.rect import Rect

_MIN_WORDS, _MAX_WORDS = 256, 4096  # The words are pruned at a count between these.
# A black letter is legible if at most this share of the pixels around it are black too, and
# likewise a white one. This allows for the Series 3's grey, in which every other pixel is black.
_MAX_BACKGROUND_INK = 0.55
_DECORATION = int(Style.UNDERLINE | Style.INVERSE)
_HAS_ASCII = 1  # A font without this flag probably has pictures for glyphs.


class Word(NamedTuple):
    """A piece of text that was drawn in one go, with its place and font. It may have spaces."""

    x: int
    y: int  # The y of the top row.
    text: str
    font: Font
    style: int
    align: Align | None = None  # The alignment, if the program gave one.
    console: bool = False

    @property
    def area(self) -> Rect:
        font, style = self.font, self.style
        return Rect(self.x, self.y, font.width(self.text, style), font.info(style).height)

    def moved(self, dx: int, dy: int) -> "Word":
        return self._replace(x=self.x + dx, y=self.y + dy)


class Letter(NamedTuple):
    """One character of a `Word` that can still be read in the pixels."""

    char: str
    area: Rect
    word: Word
    plane: int  # This is 0 for black and 1 for grey.
    light: bool  # Whether it is drawn as paper on ink.

    @property
    def is_grey(self) -> bool:
        return self.plane == 1

    @property
    def middle(self) -> tuple[int, int]:
        x, y, width, height = self.area
        return x + width // 2, y + height // 2

    @property
    def glyph(self) -> Plane:
        return self.word.font.render(self.char, self.word.style & ~_DECORATION)


class Words:
    """The words that have been drawn on one drawable, for each of its planes."""

    def __init__(self) -> None:
        self._planes: list[dict[Word, Rect]] = [{}, {}]  # The oldest word is first.
        self._limit = _MIN_WORDS

    def copy(self) -> "Words":
        same = Words()
        same._planes = [dict(words) for words in self._planes]
        same._limit = _MAX_WORDS
        return same

    def add(self, word: Word, plane: int, picture: Picture) -> None:
        if not word.font.flags & _HAS_ASCII or not word.text:
            return
        words = self._planes[plane]
        words[word] = words.pop(word) if word in words else word.area
        if len(words) > self._limit:
            self.letters(picture)  # This drops the words that can no longer be read.
            kept = list(self._planes[plane].items())[-_MAX_WORDS // 2 :]
            self._planes[plane], self._limit = dict(kept), max(2 * len(kept), _MIN_WORDS)

    def forget(self, plane: int) -> None:
        self._planes[plane].clear()

    def within(self, area: Rect, plane: int) -> list[Word]:
        """Return the words that lie in `area`, even in part."""
        left, top, right, bottom = area.x, area.y, area.right, area.bottom
        return [
            word
            for word, (x, y, width, height) in self._planes[plane].items()
            if top - height < y < bottom and left - width < x < right
        ]

    def move(self, area: Rect, dx: int, dy: int, plane: int, picture: Picture) -> None:
        """Move the words in a scrolled area. A word that is cut in two is then in both places."""
        words, bounds = self._planes[plane], picture.bounds
        moving = [(word, words[word]) for word in self.within(area, plane)]
        for word, place in moving:
            if area.encloses(place):
                del words[word]
        for word, place in moving:
            if bounds.overlap(place.moved(dx, dy)):
                self.add(word.moved(dx, dy), plane, picture)

    def letters(self, picture: Picture) -> list[Letter]:
        """Return the letters that can still be read, without spaces. Drop words that have none."""
        found: list[Letter] = []
        taken: dict[int, int] = {}  # For each row, this has the columns that newer letters take.
        for number, plane in enumerate(filter(None, (picture.black, picture.grey))):
            words = self._planes[number]
            for word in reversed(list(words)):
                count = len(found)
                for letter in _legible(word, plane, number):
                    x, y, width, height = letter.area
                    columns = (1 << x + width) - (1 << max(x, 0))
                    if not taken.get(y + height // 2, 0) & columns:
                        found.append(letter)
                        for row in range(y, y + height):
                            taken[row] = taken.get(row, 0) | columns
                if len(found) == count:
                    del words[word]
        return found


def _legible(word: Word, plane: Plane, number: int) -> Iterator[Letter]:
    font, style = word.font, word.style & ~_DECORATION
    ink = font.render(word.text, style)
    rows = range(max(-word.y, 0), min(ink.height, plane.height - word.y))
    if 2 * len(rows) <= ink.height:
        return
    shift = max(word.x, 0), max(-word.x, 0)
    pairs = [(ink.rows[y], plane.rows[word.y + y] >> shift[0] << shift[1]) for y in rows]
    # These masks have the columns where some of the text's pixels are now white, and now black.
    some_white = some_black = 0
    for wanted, actual in pairs:
        some_white |= wanted & ~actual
        some_black |= wanted & actual
    end = 0
    for char in word.text:
        start, end = end, end + font.width(char, style)
        columns = (1 << end) - (1 << start)
        light = bool(some_white & columns)
        if light == bool(some_black & columns):
            # The letter was drawn over, or has no ink. The console's inverse spaces still count.
            if light or not (word.console and word.style & Style.INVERSE):
                continue
            light = True
        if word.x + start < 0 or word.x + end > plane.width + 1:
            continue
        ground = sum((columns & ~wanted).bit_count() for wanted, _ in pairs)
        dark = sum((columns & ~wanted & actual).bit_count() for wanted, actual in pairs)
        if (ground - dark if light else dark) <= _MAX_BACKGROUND_INK * ground:
            area = Rect(word.x + start, word.y, end - start, ink.height)
            yield Letter(char, area, word, number, light)
