"""What dialogs and menus are drawn on, so that one layout serves both pixels and characters."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from enum import Enum, auto

from psioncrib.formats.dtext import Align
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Key, Modifier
from psioncrib.metrics import Metrics

SMALL_FONT, LARGE_FONT = 10, 11  # These are the ids of the fonts that the 3a's popups use.


class Panel(Enum):
    """The kinds of framed window."""

    DIALOG = auto()
    BAR = auto()  # A menu's row of titles.
    CARD = auto()
    TAB = auto()  # The frame that joins a menu's card to its title.
    LIST = auto()  # The list of a field's choices.
    PAGE = auto()  # A page of help, or a list of files.
    CALENDAR = auto()


class Canvas(ABC):
    """A surface for popups. A row is as high as its highlight, and text is centred in it.

    Sizes are in pixels or in character cells, according to the subclass. `shortened` lists text
    that did not fit, for the tests. Set `blinked` before drawing to hide a blinking cursor;
    `has_cursor` then says whether one was drawn or hidden.
    """

    def __init__(self, metrics: Metrics, width: int, height: int) -> None:
        self.metrics = metrics
        self.screen = Rect(0, 0, width, height)
        self.shortened: list[str] = []
        self.blinked = False
        self.has_cursor = False
        self._click_areas: list[tuple[Rect, tuple[Key, ...]]] = []

    @abstractmethod
    def measure(self, text: str, *, bold: bool = False) -> int: ...

    @abstractmethod
    def write(self, row: Rect, text: str, *, bold: bool = False, lit: bool = False) -> None:
        """Write text from the left of `row`. `lit` text is in the colour for a highlight."""

    @abstractmethod
    def highlight(self, rect: Rect, *, rounded: bool = False) -> None: ...

    @abstractmethod
    def clear(self, rect: Rect) -> None: ...

    @abstractmethod
    def invert(self, rect: Rect, *, rounded: bool = False) -> None: ...

    @abstractmethod
    def clipped(self, rect: Rect) -> AbstractContextManager[None]:
        """Return a context in which nothing is drawn outside `rect`."""

    @abstractmethod
    def panel(self, rect: Rect, kind: Panel, *, dim: bool = False) -> None:
        """Draw a blank window, framed inside `rect`. It is `dim` while under another window."""

    @abstractmethod
    def rule(self, x: int, y: int, width: int, *, faint: bool = False) -> None: ...

    @abstractmethod
    def bullet(self, row: Rect, *, lit: bool, bold: bool = False) -> None:
        """Draw the dot before a prompt that starts at the left of `row`."""

    @abstractmethod
    def arrows(self, value: Rect) -> tuple[Rect, Rect]:
        """Draw an arrow on each side of a choice, and return their rectangles."""

    @abstractmethod
    def button(self, rect: Rect, name: str) -> None: ...

    @abstractmethod
    def hot_key_width(self, letter: str, *, shifted: bool) -> int: ...

    @abstractmethod
    def hot_key(self, row: Rect, letter: str, *, shifted: bool, lit: bool) -> None:
        """Draw a hot-key at the right of a menu's row."""

    def in_font(self, font_id: int) -> AbstractContextManager[None]:
        """Return a context in which text is in a built-in font, if the canvas has fonts."""
        return nullcontext()

    def frame_buttons(self, window: Rect, keys: Mapping[str, int]) -> None:
        """Draw clickable key names on a window's frame. Only a canvas of characters does so."""
        return

    def widest_letters(self, count: int) -> int:
        """Return the room for any text of this length, and a cursor."""
        return count + 1

    def cursor(self, rect: Rect, *, rounded: bool = False) -> None:
        """Draw a blinking cursor by inverting `rect`, unless it is in its hidden phase."""
        self.has_cursor = True
        if not self.blinked:
            self.invert(rect, rounded=rounded)

    def centre(self, area: Rect, text: str, *, bold: bool = False) -> None:
        """Write text in the middle of `area`. If it is too wide, both ends are cut off."""
        spare = area.width - self.measure(text, bold=bold)
        with self.clipped(area):
            self.write(area.moved(spare // 2, 0), text, bold=bold)

    def label(
        self,
        area: Rect,
        text: str,
        align: Align = Align.LEFT,
        *,
        bold: bool = False,
        lit: bool = False,
    ) -> Rect:
        """Write one line within `area`, shortened if it must be. Return its rectangle."""
        if self.measure(text, bold=bold) > area.width:
            self.shortened.append(text)
            while text and self.measure(text + "…", bold=bold) > area.width:
                text = text[:-1]
            text += "…"
        place = self.placed(area, text, align, bold=bold)
        self.write(place, text, bold=bold, lit=lit)
        return place

    def placed(self, area: Rect, text: str, align: Align, *, bold: bool = False) -> Rect:
        """Return the rectangle that `text` would take if it were aligned within `area`."""
        width = min(self.measure(text, bold=bold), area.width)
        slack = area.width - width
        return area._replace(x=area.x + (0, slack, slack // 2)[align], width=width)

    def wrap(self, text: str, width: int) -> list[str]:
        """Break text at spaces, and within a word only if it is wider than a line."""
        lines: list[str] = []
        for word in text.split():
            if lines and self.measure(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for char in word:
                if lines[-1] and self.measure(lines[-1] + char) > width:
                    lines.append("")
                lines[-1] += char
        return lines

    def click_area(self, rect: Rect, *codes: int, modifiers: Modifier = Modifier.NONE) -> None:
        """Make a click in `rect` press some keys. A later area hides an earlier one."""
        self._click_areas.append((rect, tuple(Key(code, modifiers) for code in codes)))

    def keys_at(self, x: int, y: int) -> tuple[Key, ...]:
        """Return the keys that a click at this point presses."""
        return next((keys for rect, keys in reversed(self._click_areas) if rect.contains(x, y)), ())


def steps(start: int, end: int, back: int, forward: int) -> tuple[int, ...]:
    """Return the presses of `back` or `forward` that move a cursor from `start` to `end`."""
    return (forward,) * (end - start) + (back,) * (start - end)
