"""The status window, at the right of the screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from psioncrib.graphics import borders
from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.clock_text import clock_text
from psioncrib.graphics.clocks import ClockExtra, ClockKind, draw_clock, draw_time
from psioncrib.graphics.fonts import Sign
from psioncrib.graphics.fonts.font import Caption
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.machines import Machine
from psioncrib.ui.cell_canvas import ROUNDED, CellCanvas
from psioncrib.ui.pixel_canvas import PixelCanvas


class StatusKind(IntEnum):
    """The types of status window, numbered as in STATUSWIN."""

    NONE = 0
    SMALL = 1
    LARGE = 2
    SERIES_3 = 3


DOUBLED_ICON = Rect(405, 4, 48, 48)  # The 3a puts the icon here in a Series 3 status window.
_DISKS = {"A": (8, 3), "B": (34, 17)}  # A disk's x within the large window, and within the small.
_MOST_MODES = 5
_PITCH = 12


@dataclass
class Status:
    """What a status window shows at one moment, and how to draw it."""

    machine: Machine
    kind: StatusKind
    name: str
    icon: Picture
    disks: str  # The letters of the slots that are full.
    when: datetime
    modes: Sequence[str] | None = None  # DIAMINIT's list. Even an empty one replaces the icon.
    mode: int = 0  # The mode that has the diamond, counted from 1, or 0 for none.

    def paint(self, picture: Picture, assets: SystemAssets) -> list[Caption]:
        """Draw on a picture of the machine's screen or the emulated one, and return the text."""
        if self.kind is not StatusKind.SERIES_3:
            return self._paint_modern(PixelCanvas(assets, picture=picture))
        emulated = assets.machine.emulates or assets.machine
        if picture.width == emulated.width:
            return self._paint_classic(PixelCanvas(assets, None, picture, emulated))
        small = Picture.blank(*emulated.size)
        self._paint_classic(PixelCanvas(assets, None, small, emulated))
        left = picture.width - self.width
        picture.cover(small.doubled().part(picture.bounds.moved(left, 0)), left, 0)
        picture.cover(self.icon, DOUBLED_ICON.x, DOUBLED_ICON.y)
        return []

    @property
    def width(self) -> int:
        return self.machine.status_widths[self.kind]

    def write(self, canvas: CellCanvas) -> None:
        screen = canvas.screen
        width = self.width * screen.width // self.machine.width
        window = Rect(screen.right - width, 0, width, screen.height)
        small = self.kind is StatusKind.SMALL
        # The small window has no room for a right side.
        canvas.box(window, ("╭──", "│  ", "╰──") if small else ROUNDED)
        row = Rect(window.x + 1, 1, width - 2 + small, 1)
        canvas.centre(row, self.name[: row.width], bold=True)
        canvas.rule(window.x, 2, width)
        modes = self._visible_modes() if self.kind is not StatusKind.SERIES_3 else ()
        for number, (mode, current) in enumerate(modes, 1):
            text = (Sign.DIAMOND if current else " ") + mode
            canvas.write(row.moved(0, 1 + number), text[: row.width])
        layouts = ("%I", "%T", "%*D%X") if small else ("", "%*I:%T %A", "%*E %*D")
        lines = [
            " ".join(f"{letter}:" for letter in self.disks),
            *(clock_text(each, self.when) for each in layouts),
        ]
        for y, line in enumerate(lines, window.bottom - 1 - len(lines)):
            canvas.centre(row._replace(y=y), line)

    def _visible_modes(self) -> list[tuple[str, bool]]:
        """Return each mode that fits in the window, and whether it has the diamond."""
        modes = [(mode, n == self.mode) for n, mode in enumerate(self.modes or (), 1)]
        return modes[max(self.mode - _MOST_MODES, 0) :][:_MOST_MODES]

    def _paint_classic(self, canvas: PixelCanvas) -> list[Caption]:
        picture, assets = canvas.picture, canvas.assets
        picture.fill(Rect(189, 0, 51, 80), Ink.PAPER)
        imitated = self.machine.emulates is not None
        corner = borders.PLAIN if imitated else borders.ROUND
        borders.draw_border(picture.black, Rect(190, 0, 50, 80), corner, 0, True, Mode.SET)
        if not imitated:
            picture.cover(self.icon, 203, 2)
        with canvas.clipped(inside := Rect(191, 26, 48, 10)):
            spare = inside.width - canvas.measure(self.name)
            canvas.write(inside.moved(spare // 2 + (1 if imitated else 0), 0), self.name)
        return canvas.captions + draw_clock(
            picture, 198, 37, assets, self.when, ClockKind.MEDIUM, ClockExtra.DATE
        )

    def _paint_modern(self, canvas: PixelCanvas) -> list[Caption]:
        picture, assets, small = canvas.picture, canvas.assets, self.kind is StatusKind.SMALL
        window = canvas.screen.reaching(self.width - canvas.screen.width, 0)
        picture.fill(window, Ink.PAPER)
        frame = window.reaching(-1, 0)
        borders.draw_border(picture.black, frame, borders.PLAIN, 0, True, Mode.SET)
        row = frame.widened(-1)._replace(y=1, height=_PITCH)
        with canvas.small_print():
            canvas.centre(row.reaching(0, small), self.name[: 3 if small else None])
            for number, (mode, current) in enumerate(self._visible_modes(), 1):
                line = row._replace(y=3 + number * _PITCH)
                with canvas.clipped(line):
                    canvas.write(line.moved(1, 0), Sign.DIAMOND if current else "")
                    canvas.write(line.moved(10, 0), mode[: 2 if small else None])
        if self.modes is None and not small:
            picture.cover(self.icon, window.x + 8, 17)
        under = 66 if self.modes is None else 16 + _PITCH * len(self._visible_modes())
        canvas.rule(frame.x, 14, frame.width)
        if self.modes is None or self.modes:
            canvas.rule(frame.x, under, frame.width)
        for letter in self.disks:
            disk = assets.picture(f"{'small-' if small else ''}disk-{letter.lower()}")
            picture.cover(disk, window.x + _DISKS[letter][small], 78)
        if small:
            clock = self._paint_figures(picture, assets, row)
        else:
            clock = draw_clock(
                picture, window.x + 4, 96, assets, self.when, ClockKind.GREY_MEDIUM, ClockExtra.DATE
            )
        return canvas.captions + clock

    def _paint_figures(self, picture: Picture, assets: SystemAssets, row: Rect) -> list[Caption]:
        captions = []
        for layout, y, font, margin in (
            ("%*I:%T", 125, assets.fonts.clock(), 1),
            ("%*D%X", 147, assets.fonts.font(1), 2),
        ):
            text = clock_text(layout, self.when)
            x = row.x + (row.width + margin - font.width(text)) // 2
            captions.append(Caption(x, y, text, font, 0))
            draw_time(picture.black, captions[-1], self.when, text.find(":"))
        return captions
