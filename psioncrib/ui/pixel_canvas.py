"""Dialogs and menus in pixels, as each machine draws them."""

from psioncrib.formats.dtext import Align
from psioncrib.graphics import frames
from psioncrib.graphics.fonts import Font, Sign, Style
from psioncrib.graphics.look import Look
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.rect import Rect
from psioncrib.machines import S3, S3A, Machine
from psioncrib.ui import metrics
from psioncrib.ui.canvas import Canvas, Panel

_METRICS = {S3: metrics.SERIES_3, S3A: metrics.SERIES_3A}
_FRAMES: dict[Panel, dict[Machine, frames.Frame | frames.Drawn]] = {
    Panel.DIALOG: {S3: frames.DIALOG, S3A: frames.BEVELLED_DIALOG},
    Panel.BAR: {S3: frames.CARD, S3A: frames.BEVELLED_BAR},
    Panel.CARD: {S3: frames.CARD, S3A: frames.BEVELLED_CARD},
    Panel.TAB: {S3: frames.TAB, S3A: frames.BEVELLED_TAB},
    Panel.LIST: {S3: frames.CARD, S3A: frames.CARD},
}
_BULLETS = {S3: Rect(-4, 4, 2, 2), S3A: Rect(-4, 5, 2, 3)}  # From the corner of a prompt's row
_HOT_KEY_WIDTHS = {S3: 5, S3A: 9}  # Whatever the letter
_SHIFT, _SHIFT_FONT = "Shift", 10


def tallest_font(machine: Machine) -> int:
    return _METRICS[machine].pitch - 2


class PixelCanvas(Canvas):
    def __init__(
        self, look: Look, font: Font | None = None, picture: Picture | None = None
    ) -> None:
        """Draws on `picture`, or on a blank screen. A `font` that is too tall is not used."""
        machine = look.machine
        super().__init__(_METRICS[machine], *machine.size)
        self.look = look
        self.font = font if font and font.height <= tallest_font(machine) else look.fonts.font()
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

    def panel(self, rect: Rect, kind: Panel) -> None:
        frame = _FRAMES[kind][self.look.machine]
        self.picture.cover(frames.at_size(frame, rect.width, rect.height), rect.x, rect.y)

    def rule(self, x: int, y: int, width: int, *, faint: bool = False) -> None:
        self.picture.fill(Rect(x, y, width, 1), Ink.GREY if faint else Ink.BLACK)

    def bullet(self, row: Rect, *, lit: bool) -> None:
        self.picture.fill(_BULLETS[self.look.machine].moved(row.x, row.y), _ink(lit))

    def arrows(self, value: Rect) -> tuple[Rect, Rect]:
        width = self.measure(Sign.CHOICE_LEFT)
        left, right = (
            value._replace(x=x, width=width) for x in (value.x - width - 2, value.right + 2)
        )
        self.write(left, Sign.CHOICE_LEFT)
        self.write(right, Sign.CHOICE_RIGHT)
        return left, right

    def button(self, rect: Rect, name: str) -> None:
        grey = self.look.machine.grey
        frame = frames.BEVELLED_BUTTON if grey else frames.BUTTON
        self.picture.cover(frames.at_size(frame, rect.width, rect.height), rect.x, rect.y)
        face = Rect(rect.x, rect.y, rect.width - 1, rect.height - 2 * (not grey))
        self.write(self.placed(face, name, Align.CENTRE), name)

    def hot_key_width(self, letter: str, *, shifted: bool) -> int:
        shift = self.look.fonts.font(_SHIFT_FONT).width(_SHIFT) if shifted else 0
        return shift + self.measure(Sign.PSION_KEY) + _HOT_KEY_WIDTHS[self.look.machine]

    def hot_key(self, row: Rect, letter: str, *, shifted: bool, lit: bool) -> None:
        x = row.right - self.hot_key_width(letter, shifted=False)
        self.write(row._replace(x=x), Sign.PSION_KEY + letter, lit=lit)
        if shifted:
            small = self.look.fonts.font(_SHIFT_FONT)
            self.stamp_text(small, 0, _SHIFT, x - small.width(_SHIFT), row.y + 3, lit=lit)


def _ink(lit: bool) -> Ink:
    return Ink.PAPER if lit else Ink.BLACK
