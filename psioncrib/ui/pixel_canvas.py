"""Dialogs and menus in pixels, as each machine draws them."""

from collections.abc import Iterator
from contextlib import contextmanager

from psioncrib.formats.dtext import Align
from psioncrib.graphics import borders, frames
from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.fonts import Font, Sign, Style
from psioncrib.graphics.fonts.font import Caption
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.machines import Machine
from psioncrib.metrics import Border
from psioncrib.ui.canvas import SMALL_FONT, Canvas, Panel

_PLAIN_FRAMES = {Panel.TAB: frames.TAB}
_BEVELLED_FRAMES = {Panel.CARD: frames.BEVELLED_CARD, Panel.TAB: frames.BEVELLED_TAB}
_SHIFT = "Shift"


def tallest_font(machine: Machine) -> int:
    """Return the height in pixels of the tallest font that fits in a dialog's row."""
    return machine.style.metrics.pitch - 2


class PixelCanvas(Canvas):
    """The `Canvas` that draws on a picture, in a machine's fonts and style."""

    def __init__(
        self,
        assets: SystemAssets,
        font: Font | None = None,
        picture: Picture | None = None,
        emulated_machine: Machine | None = None,
    ) -> None:
        """Draw on `picture`, or on a blank screen. A `font` that is too tall is not used.

        `emulated_machine` gives the size and style, if they are not those of the assets' machine.
        """
        machine = self.machine = emulated_machine or assets.machine
        self.style = machine.style
        super().__init__(self.style.metrics, *machine.size)
        self.captions: list[Caption] = []  # All the text that has been drawn.
        self.assets = assets
        fits = font and font.height <= tallest_font(machine)
        self.font = font if font and fits else assets.fonts.font(machine.font)
        self._faces = (self.font, 0), (self.font, int(Style.BOLD))
        if machine.bold_font and self.font is not font:
            self._faces = (self.font, 0), (assets.fonts.font(machine.bold_font), 0)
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
        self.captions.append(Caption(x, y, text, font, style))

    def highlight(self, rect: Rect, *, rounded: bool = False) -> None:
        if rounded:
            self.picture.fill(rect.widened(-1))
        self.picture.fill(rect.inset(1).widened(1) if rounded else rect)

    def widest_letters(self, count: int) -> int:
        return count * self.style.widest_letter

    @contextmanager
    def in_font(self, font_id: int) -> Iterator[None]:
        usual = self.font, self._faces
        self.font = self.assets.fonts.font(font_id)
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
        if frame := (_BEVELLED_FRAMES if self.style.bevelled else _PLAIN_FRAMES).get(kind):
            self.picture.cover(frames.at_size(frame, rect.width, rect.height), rect.x, rect.y)
            return
        self.clear(rect.inset(1) if kind is Panel.CALENDAR else rect)
        self.border(rect.inset(1), self._border_of(kind), lit=not dim)

    def border(self, rect: Rect, border: Border, *, lit: bool = True) -> None:
        """Draw a frame along the edge of `rect`. Unless it is `lit`, it is only an outline."""
        corner, shadow, bevel = border
        if bevel:
            borders.draw_bevel(self.picture, rect, corner, bevel, lit, Mode.SET)
        else:
            borders.draw_border(self.picture.black, rect, corner, shadow, lit, Mode.SET)

    def _border_of(self, kind: Panel) -> Border:
        match kind:
            case Panel.DIALOG:
                return self.style.dialog_border
            case Panel.PAGE:
                return self.style.page_border
            case Panel.CALENDAR:
                return Border(borders.ROUND, shadow=2)
            case Panel.BAR if self.style.bevelled:
                return Border(borders.PLAIN, bevel=1)
        return Border(borders.PLAIN, shadow=1)

    def rule(self, x: int, y: int, width: int, *, faint: bool = False) -> None:
        self.picture.fill(Rect(x, y, width, 1), Ink.GREY if faint else Ink.BLACK)

    def bullet(self, row: Rect, *, lit: bool, bold: bool = False) -> None:
        dot = Rect(*(self.style.bold_bullet if bold else self.style.bullet))
        self.picture.fill(dot.moved(row.x, row.y), _ink(lit))

    def arrows(self, value: Rect) -> tuple[Rect, Rect]:
        width = self.measure(Sign.CHOICE_LEFT)
        left, right = (
            value._replace(x=x, width=width) for x in (value.x - width - 2, value.right + 2)
        )
        self.write(left, Sign.CHOICE_LEFT)
        self.write(right, Sign.CHOICE_RIGHT)
        return left, right

    def button(self, rect: Rect, name: str) -> None:
        if self.style.bevelled:
            borders.draw_key(self.picture, rect, 0)
        else:
            borders.draw_plain_key(self.picture.black, rect, 0, Mode.SET)
        face = Rect(
            rect.x, rect.y, rect.width - 1, rect.height if self.style.bevelled else rect.height - 2
        )
        self.write(self.placed(face, name, Align.CENTRE), name)

    def hot_key_width(self, letter: str, *, shifted: bool) -> int:
        shift = self.assets.fonts.font(SMALL_FONT).width(_SHIFT) if shifted else 0
        return shift + self.measure(Sign.PSION_KEY) + self.style.hot_key_width

    def hot_key(self, row: Rect, letter: str, *, shifted: bool, lit: bool) -> None:
        x = row.right - self.hot_key_width(letter, shifted=False)
        self.write(row._replace(x=x), Sign.PSION_KEY + letter, lit=lit)
        if shifted:
            small = self.assets.fonts.font(SMALL_FONT)
            top = row.y + 1 + self.font.ascent - small.ascent
            self.stamp_text(small, 0, _SHIFT, x - small.width(_SHIFT), top, lit=lit)


def _ink(lit: bool) -> Ink:
    return Ink.PAPER if lit else Ink.BLACK
