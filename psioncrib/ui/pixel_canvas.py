"""Dialogs and menus in pixels, as each machine draws them."""

from collections.abc import Iterator
from contextlib import contextmanager

from psioncrib.formats.dtext import Align
from psioncrib.graphics import borders, frames
from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.fonts import Font, Sign, Style
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.machines import S3, S3A, Machine
from psioncrib.ui import metrics
from psioncrib.ui.canvas import Canvas, Panel

_METRICS = {S3: metrics.SERIES_3, S3A: metrics.SERIES_3A}
_FRAMES = {
    (Panel.CARD, S3A): frames.BEVELLED_CARD,
    (Panel.TAB, S3): frames.TAB,
    (Panel.TAB, S3A): frames.BEVELLED_TAB,
}
# The others: the corner, the depth of the shadow, and that of the bevel which the 3a has instead
_BORDERS = {
    Panel.DIALOG: (borders.ROUND, 2, 2),
    Panel.BAR: (borders.PLAIN, 1, 1),
    Panel.CARD: (borders.PLAIN, 1, 0),
    Panel.PAGE: (borders.PLAIN, 1, 2),
    Panel.LIST: (borders.PLAIN, 1, 0),
    Panel.CALENDAR: (borders.ROUND, 2, 0),
}
_BULLETS = {S3: Rect(-4, 4, 2, 2), S3A: Rect(-4, 5, 2, 3)}  # From the corner of a prompt's row
_BOLD_BULLETS = {S3: Rect(-5, 4, 3, 2), S3A: Rect(-6, 5, 5, 4)}
_HOT_KEY_WIDTHS = {S3: 5, S3A: 9}  # Whatever the letter
_WIDEST_LETTER = {S3: 6, S3A: 11}
_SHIFT, _SMALL_FONT = "Shift", 10


def tallest_font(machine: Machine) -> int:
    return _METRICS[machine].pitch - 2


class PixelCanvas(Canvas):
    def __init__(
        self,
        look: SystemAssets,
        font: Font | None = None,
        picture: Picture | None = None,
        dialect: Machine | None = None,
    ) -> None:
        """Draws on `picture`, or on a blank screen. A `font` that is too tall is not used.

        A 3a draws much as the Series 3 does for a program whose `dialect` is that machine's.
        """
        machine = self.machine = dialect or look.machine
        sizes = _METRICS[machine] if machine == look.machine else metrics.COMPATIBLE
        super().__init__(sizes, *machine.size)
        self.look = look
        fits = font and font.height <= tallest_font(machine)
        self.font = font if font and fits else look.fonts.font(machine.font)
        # The Series 3 has a font for bold, and the 3a a style.
        own_bold = machine == S3 and self.font is not font
        self._faces = (
            (self.font, 0),
            (look.fonts.font(2), 0) if own_bold else (self.font, Style.BOLD),
        )
        self.picture = picture or Picture.blank(*machine.size, grey=machine.grey)

    def measure(self, text: str, *, bold: bool = False) -> int:
        font, style = self._faces[bold]
        return font.width(text, style)

    def write(self, row: Rect, text: str, *, bold: bool = False, lit: bool = False) -> None:
        font, style = self._faces[bold]
        top = row.y + (row.height - self.font.height + 1) // 2
        self.stamp_text(font, style, text, row.x, top, lit=lit)

    def stamp_text(self, font: Font, style: int, text: str, x: int, y: int, *, lit: bool) -> None:
        self.picture.stamp(font.render(text, style), x, y, _ink(lit))

    def highlight(self, rect: Rect, *, rounded: bool = False) -> None:
        if rounded:
            self.picture.fill(rect.widened(-1))
        self.picture.fill(rect.inset(1).widened(1) if rounded else rect)

    def widest_letters(self, count: int) -> int:
        return count * _WIDEST_LETTER[self.machine]

    @contextmanager
    def small_print(self) -> Iterator[None]:
        usual, self.font = (self.font, self._faces), self.look.fonts.font(_SMALL_FONT)
        self._faces = (self.font, 0), (self.font, Style.BOLD)
        yield
        self.font, self._faces = usual

    def clear(self, rect: Rect) -> None:
        if seen := rect.overlap(self.screen):
            self.picture.fill(seen, Ink.PAPER)

    def invert(self, rect: Rect, *, rounded: bool = False) -> None:
        if rounded:
            self.picture.black.invert_rounded(rect)
        else:
            self.picture.black.fill(rect, Mode.INVERT)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        whole = self.picture
        self.picture = whole.copy()
        yield
        if rect.width > 0:
            whole.cover(self.picture.part(rect), rect.x, rect.y)
        self.picture = whole

    def panel(self, rect: Rect, kind: Panel, *, dim: bool = False) -> None:
        if frame := _FRAMES.get((kind, self.machine)):
            self.picture.cover(frames.at_size(frame, rect.width, rect.height), rect.x, rect.y)
            return
        corner, depth, bevel = _BORDERS[kind]
        self.clear(rect.inset(kind is Panel.CALENDAR))  # The others have a clear margin.
        if bevel and self.machine.grey:
            borders.draw_bevel(self.picture, rect.inset(1), corner, bevel, not dim, Mode.SET)
        else:
            borders.draw_border(self.picture.black, rect.inset(1), corner, depth, not dim, Mode.SET)

    def rule(self, x: int, y: int, width: int, *, faint: bool = False) -> None:
        self.picture.fill(Rect(x, y, width, 1), Ink.GREY if faint else Ink.BLACK)

    def bullet(self, row: Rect, *, lit: bool, bold: bool = False) -> None:
        dot = (_BOLD_BULLETS if bold else _BULLETS)[self.machine]
        raised = self.metrics is metrics.COMPATIBLE and not bold
        self.picture.fill(dot.moved(row.x, row.y - raised), _ink(lit))

    def arrows(self, value: Rect) -> tuple[Rect, Rect]:
        width = self.measure(Sign.CHOICE_LEFT)
        left, right = (
            value._replace(x=x, width=width) for x in (value.x - width - 2, value.right + 2)
        )
        self.write(left, Sign.CHOICE_LEFT)
        self.write(right, Sign.CHOICE_RIGHT)
        return left, right

    def button(self, rect: Rect, name: str) -> None:
        if grey := self.machine.grey:
            borders.draw_key(self.picture, rect, 0)
        else:
            borders.draw_plain_key(self.picture.black, rect, 0, Mode.SET)
        face = Rect(rect.x, rect.y, rect.width - 1, rect.height - 2 * (not grey))
        self.write(self.placed(face, name, Align.CENTRE), name)

    def hot_key_width(self, letter: str, *, shifted: bool) -> int:
        shift = self.look.fonts.font(_SMALL_FONT).width(_SHIFT) if shifted else 0
        return shift + self.measure(Sign.PSION_KEY) + _HOT_KEY_WIDTHS[self.machine]

    def hot_key(self, row: Rect, letter: str, *, shifted: bool, lit: bool) -> None:
        x = row.right - self.hot_key_width(letter, shifted=False)
        self.write(row._replace(x=x), Sign.PSION_KEY + letter, lit=lit)
        if shifted:
            small = self.look.fonts.font(_SMALL_FONT)
            self.stamp_text(small, 0, _SHIFT, x - small.width(_SHIFT), row.y + 3, lit=lit)


def _ink(lit: bool) -> Ink:
    return Ink.PAPER if lit else Ink.BLACK
