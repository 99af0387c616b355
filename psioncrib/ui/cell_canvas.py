"""Dialogs and menus in characters."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from psioncrib.graphics.cells import TEXT_SIZE, Cell, Cells
from psioncrib.graphics.fonts import Sign
from psioncrib.graphics.picture import Ink
from psioncrib.graphics.rect import Rect
from psioncrib.ui.canvas import Canvas, Panel
from psioncrib.ui.cell_metrics import CELLS

# A border is its top, middle and bottom rows, three characters each.
Border = tuple[str, str, str]
ROUNDED, HEAVY = ("╭─╮", "│ │", "╰─╯"), ("▄▄▄", "█ █", "▀▀▀")

SIGNS = {
    **{Sign.ENTER: "↵", Sign.ELLIPSIS: "…", Sign.PSION_KEY: "Ψ", Sign.DIAMOND: "◆"},
    **{Sign.PADLOCK: "*", Sign.TICK: "✓", Sign.MORE_BELOW: "↓", Sign.MORE_ABOVE: "↑"},
    **{Sign.CHOICE_RIGHT: "►", Sign.CHOICE_LEFT: "◄", Sign.POINTER: "►"},
    **{Sign.SECRET_BLANK: "_", Sign.DIGIT_SPACE: " "},
    **{Sign.UP: "↑", Sign.DOWN: "↓", Sign.RIGHT: "→", Sign.LEFT: "←"},
}
# A program's text may hold any code. A control code shows as its symbol in SIGNS, or else as "?".
_SHOWN = dict.fromkeys([*range(32), 127], ord("?")) | {ord(a): ord(b) for a, b in SIGNS.items()}


class CellCanvas(Canvas):
    """The `Canvas` that draws with characters, for a terminal that cannot show pixels."""

    def __init__(
        self, substitutes: Mapping[int, int] | None = None, cells: Cells | None = None
    ) -> None:
        """Draw on `cells`, or on a blank screen. `substitutes` swaps characters for others."""
        self.cells = cells or Cells(*TEXT_SIZE)
        super().__init__(CELLS, self.cells.width, self.cells.height)
        self._clip: Rect | None = None
        self._substitutes = {**_SHOWN, **(substitutes or {})}

    def measure(self, text: str, *, bold: bool = False) -> int:
        return len(text)

    def write(self, row: Rect, text: str, *, bold: bool = False, lit: bool = False) -> None:
        self.put(row.x, row.y, text, bold=bold, lit=lit)

    def put(self, x: int, y: int, text: str, *, bold: bool = False, lit: bool = False) -> None:
        ink, paper = (Ink.PAPER, Ink.BLACK) if lit else (Ink.BLACK, Ink.PAPER)
        if clip := self._clip:
            start = max(x, clip.x)
            x, text = start, text[start - x : max(clip.right - x, 0)]
        self.cells.write(x, y, text.translate(self._substitutes), ink, paper, bold)

    def highlight(self, rect: Rect, *, rounded: bool = False) -> None:
        self.cells.fill(rect, Cell(" ", Ink.PAPER, Ink.BLACK))

    def clear(self, rect: Rect) -> None:
        self.cells.fill(rect, Cell())

    def invert(self, rect: Rect, *, rounded: bool = False) -> None:
        if seen := rect.overlap(self._clip or self.screen):
            for row in self.cells.rows[seen.y : seen.bottom]:
                row[seen.x : seen.right] = [
                    cell._replace(ink=cell.paper, paper=cell.ink)
                    for cell in row[seen.x : seen.right]
                ]

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        self._clip = rect
        yield
        self._clip = None

    def panel(self, rect: Rect, kind: Panel, *, dim: bool = False) -> None:
        if kind is Panel.TAB:
            self._tab(rect)
            return
        if kind is not Panel.BAR:
            rect = Rect(rect.x, rect.y, rect.width - 1, rect.height - 1)
        if kind is not Panel.BAR and not dim:
            self.cells.fill(Rect(rect.right, rect.y + 1, 1, rect.height - 1), Cell("█", Ink.GREY))
            self.cells.fill(Rect(rect.x + 1, rect.bottom, rect.width, 1), Cell("▀", Ink.GREY))
        self.box(rect, ROUNDED)

    def rule(self, x: int, y: int, width: int, *, faint: bool = False) -> None:
        """Draw a rule. A `faint` one is left out, since it would lie between two rows of text."""
        if not faint:
            left = "├" if self._char(x, y) == "│" else "─"
            right = "┤" if self._char(x + width - 1, y) == "│" else "─"
            self.put(x, y, left + "─" * (width - 2) + right)

    def bullet(self, row: Rect, *, lit: bool, bold: bool = False) -> None:
        self.put(row.x - 1, row.y, "•" if bold else "·", lit=lit)

    def arrows(self, value: Rect) -> tuple[Rect, Rect]:
        left, right = (value._replace(x=x, width=2) for x in (value.x - 2, value.right))
        self.write(left, "◄")
        self.write(right, " ►")
        return left, right

    def button(self, rect: Rect, name: str) -> None:
        face = f"[{name.center(rect.width - 2)}]".translate(self._substitutes)
        self.cells.write(rect.x, rect.y, face, paper=Ink.GREY, bold=True)

    def frame_buttons(self, window: Rect, keys: Mapping[str, int]) -> None:
        place = Rect(window.right - 3, window.bottom - 2, 0, 1)
        for name, code in reversed([*keys.items()]):
            place = place._replace(x=place.x - len(name) - 2, width=len(name) + 2)
            if place.x > window.x:
                self.button(place, name)
                self.click_area(place, code)

    def hot_key_width(self, letter: str, *, shifted: bool) -> int:
        return len(_chord(letter, shifted))

    def hot_key(self, row: Rect, letter: str, *, shifted: bool, lit: bool) -> None:
        chord = _chord(letter, shifted)
        self.put(row.right - len(chord), row.y, chord, lit=lit)

    def box(self, rect: Rect, border: Border, *, lit: bool = False) -> None:
        top, middle, bottom = border
        for y, row in enumerate([top, *[middle] * (rect.height - 2), bottom], rect.y):
            self.put(rect.x, y, row[0] + row[1] * (rect.width - 2) + row[2], lit=lit)

    def _tab(self, rect: Rect) -> None:
        """Draw a menu's tab, whose sides join the bar above and the card below."""
        left, right, top, bottom = rect.x, rect.right - 1, rect.y, rect.bottom - 1
        joints = [self._char(x, y) == "─" for y in (top, bottom) for x in (left, right)]
        corners = [
            pair[joint] for pair, joint in zip(("╭┬", "╮┬", "│╯", "│╰"), joints, strict=True)
        ]
        self.box(rect, (f"{corners[0]}─{corners[1]}", "│ │", f"{corners[2]} {corners[3]}"))

    def _char(self, x: int, y: int) -> str:
        return self.cells.rows[y][x].char if self.screen.contains(x, y) else ""


def _chord(letter: str, shifted: bool) -> str:
    """Return a hot-key by the names on the user's own keyboard."""
    return f"Shift+Alt+{letter}" if shifted else f"Alt+{letter}"
