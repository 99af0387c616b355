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
from psioncrib.graphics.rect import Rect
from psioncrib.machines import Feature, Machine
from psioncrib.metrics import Border
from psioncrib.ui.canvas import SMALL_FONT
from psioncrib.ui.cell_canvas import ROUNDED, CellCanvas
from psioncrib.ui.pixel_canvas import PixelCanvas


class StatusKind(IntEnum):
    """The types of status window, numbered as in STATUSWIN."""

    NONE = 0
    SMALL = 1
    LARGE = 2
    SERIES_3 = 3


# These give each disk's x within the window.
_LARGE_DISKS, _SMALL_DISKS = {"A": 8, "B": 34}, {"A": 3, "B": 17}
_MOST_MODES, _MOST_NARROW_MODES = 5, 9
_PITCH, _NARROW_PITCH = 12, 9  # The height of a row, in pixels


def status_place(machine: Machine, kind: StatusKind) -> Rect:
    """Return where a machine puts a status window.

    A later machine shows the Series 3's kind as high as its enlarged Series 3 screen.
    """
    width, height = machine.status_widths[kind], machine.height
    if kind is StatusKind.SERIES_3 and machine.emulates:
        height = machine.emulates.height * machine.width // machine.emulates.width
    return Rect(machine.width - width, (machine.height - height) // 2, width, height)


@dataclass
class Status:
    """What a status window shows at one moment, and how to draw it."""

    machine: Machine
    kind: StatusKind
    name: str
    icon: Picture
    small_icon: Picture  # The icon at the Series 3's size.
    disks: str  # The drive letters of the disk slots that have a disk in them.
    when: datetime
    # The program's modes, which the Diamond key steps through (DIAMINIT). Even an empty list
    # replaces the icon.
    modes: Sequence[str] | None = None
    mode: int = 0  # The mode that has the diamond, counted from 1, or 0 for none.

    def paint(self, picture: Picture, assets: SystemAssets) -> list[Caption]:
        """Draw on a picture of the machine's screen or the emulated one, and return the text."""
        if self.kind is not StatusKind.SERIES_3:
            canvas = PixelCanvas(assets, picture=picture)
            return self._paint_narrow(canvas) if self._narrow else self._paint_series_3a(canvas)
        series_3 = self.machine.emulates or self.machine
        if picture.size == series_3.size:
            return self._paint_series_3(PixelCanvas(assets, None, picture, series_3))
        screen = Picture.blank(*series_3.size)
        captions = self._paint_series_3(PixelCanvas(assets, None, screen, series_3))
        place = status_place(self.machine, self.kind)
        if self._doubled:
            picture.cover(screen.doubled().part(place), place.x, place.y)
            picture.cover(self.icon, *self.machine.style.doubled_icon)
            return []
        picture.cover(screen.part(place._replace(y=0)), place.x, place.y)
        return [caption._replace(y=caption.y + place.y) for caption in captions]

    def write(self, canvas: CellCanvas) -> None:
        """Draw in character cells, as `paint` draws in pixels."""
        screen = canvas.screen
        width = self.machine.status_widths[self.kind] * screen.width // self.machine.width
        window = Rect(screen.right - width, 0, width, screen.height)
        if self.kind is StatusKind.SMALL and not self._narrow:
            # The small window has no room for a right side.
            canvas.box(window, ("╭──", "│  ", "╰──"))
            row = Rect(window.x + 1, 1, width - 1, 1)
            clock_layouts = "%I", "%T", "%*D%X"
        else:
            canvas.box(window, ROUNDED)
            row = Rect(window.x + 1, 1, width - 2, 1)
            clock_layouts = "", "%*I:%T %A", "%*E %*D"
        canvas.centre(row, self.name[: row.width], bold=True)
        canvas.rule(window.x, 2, width)
        if self.kind is not StatusKind.SERIES_3:
            for y, (mode, current) in enumerate(self._visible_modes(), 3):
                marker = Sign.DIAMOND if current else " "
                canvas.write(row._replace(y=y), (marker + mode)[: row.width])
        lines = [" ".join(f"{letter}:" for letter in self.disks)]
        lines += [clock_text(layout, self.when) for layout in clock_layouts]
        for y, line in enumerate(lines, window.bottom - 1 - len(lines)):
            canvas.centre(row._replace(y=y), line)

    @property
    def _narrow(self) -> bool:
        return Feature.NARROW_STATUS in self.machine.features

    @property
    def _doubled(self) -> bool:
        """Whether the machine shows a Series 3's screen at double size."""
        return bool(self.machine.emulates and self.machine.width > self.machine.emulates.width)

    def _visible_modes(self) -> list[tuple[str, bool]]:
        """Return each mode that fits in the window, and whether it has the diamond."""
        most = _MOST_NARROW_MODES if self._narrow else _MOST_MODES
        modes = [(mode, number == self.mode) for number, mode in enumerate(self.modes or (), 1)]
        first = max(self.mode - most, 0)
        return modes[first : first + most]

    def _paint_series_3(self, canvas: PixelCanvas) -> list[Caption]:
        """Draw the Series 3's window, which later machines imitate with squarer corners."""
        picture, imitated = canvas.picture, self.machine.emulates is not None
        picture.fill(Rect(189, 0, 51, 80), Ink.PAPER)
        canvas.border(Rect(190, 0, 50, 80), Border(borders.PLAIN if imitated else borders.ROUND))
        if not self._doubled:
            picture.cover(self.small_icon, 202 if imitated else 203, 2)
        row = Rect(191, 26, 48, 10)
        indent = (row.width - canvas.measure(self.name)) // 2 + (1 if imitated else 0)
        with canvas.clipped(row):
            canvas.write(row.moved(indent, 0), self.name)
        return canvas.captions + draw_clock(
            picture, 198, 37, canvas.assets, self.when, ClockKind.MEDIUM, ClockExtra.DATE
        )

    def _paint_series_3a(self, canvas: PixelCanvas) -> list[Caption]:
        """Draw the 3a's large window, or its small one, which has no icon and a digital clock."""
        picture, assets, small = canvas.picture, canvas.assets, self.kind is StatusKind.SMALL
        frame = self._paint_frame(canvas)
        left = frame.x - 1
        row = frame.widened(-1)._replace(y=1, height=_PITCH)
        modes = self._visible_modes()
        with canvas.in_font(SMALL_FONT):
            if small:
                canvas.centre(row.extended(0, 1), self.name[:3])
            else:
                canvas.centre(row, self.name)
            for number, (mode, current) in enumerate(modes, 1):
                line = row._replace(y=3 + number * _PITCH)
                with canvas.clipped(line):
                    canvas.write(line.moved(1, 0), Sign.DIAMOND if current else "")
                    canvas.write(line.moved(10, 0), mode[:2] if small else mode)
        canvas.rule(frame.x, 14, frame.width)
        if self.modes is None:
            if not small:
                picture.cover(self.icon, left + 8, 17)
            canvas.rule(frame.x, 66, frame.width)
        elif modes:
            canvas.rule(frame.x, 16 + _PITCH * len(modes), frame.width)
        prefix, disk_places = ("small-disk", _SMALL_DISKS) if small else ("disk", _LARGE_DISKS)
        for letter in self.disks:
            disk = assets.picture(f"{prefix}-{letter.lower()}")
            picture.cover(disk, left + disk_places[letter], 78)
        if small:
            return canvas.captions + self._paint_digital_clock(canvas, row)
        round_face = Feature.ROUND_STATUS_CLOCK in self.machine.features
        clock = ClockKind.ROUND if round_face else ClockKind.GREY_MEDIUM
        return canvas.captions + draw_clock(
            picture, left + 4, 96, assets, self.when, clock, ClockExtra.DATE
        )

    def _paint_narrow(self, canvas: PixelCanvas) -> list[Caption]:
        """Draw the Siena's window, which highlights the current mode and has no icon or disks."""
        frame, fonts = self._paint_frame(canvas), canvas.assets.fonts
        inside = frame.widened(-1)
        plain, bold, name = fonts.font(1), fonts.font(2), self.name[:4]
        x = inside.x + (inside.width + 1 - bold.width(name)) // 2
        canvas.stamp_text(bold, 0, name, x, 2, lit=False)
        canvas.rule(frame.x, 11, frame.width)
        canvas.picture.cover(canvas.assets.picture("mode-diamond"), frame.x + 14, 13)
        row = inside._replace(y=21, height=_NARROW_PITCH)
        for mode, current in self._visible_modes():
            if current:
                canvas.highlight(row)
            with canvas.clipped(row):
                canvas.stamp_text(plain, 0, mode[:5], row.x + 2, row.y + 1, lit=current)
            row = row.moved(0, _NARROW_PITCH)
        canvas.rule(frame.x, 71 if self.modes is None else row.y, frame.width)
        return canvas.captions + self._paint_digital_clock(canvas, inside)

    def _paint_frame(self, canvas: PixelCanvas) -> Rect:
        """Clear the window and outline it, and return the outline's rectangle."""
        window = status_place(self.machine, self.kind)
        canvas.clear(window)
        frame = window.extended(-1, 0)
        canvas.border(frame, Border(borders.PLAIN))
        return frame

    def _paint_digital_clock(self, canvas: PixelCanvas, row: Rect) -> list[Caption]:
        """Draw the time over the day of the month, in the columns of `row`."""
        captions, fonts = [], canvas.assets.fonts
        for layout, y, font, margin in (
            ("%*I:%T", 125, fonts.clock(), 1),
            ("%*D%X", 147, fonts.font(1), 2),
        ):
            text = clock_text(layout, self.when)
            caption = Caption(
                row.x + (row.width + margin - font.width(text)) // 2, y, text, font, 0
            )
            draw_time(canvas.picture.black, caption, self.when, text.find(":"))
            captions.append(caption)
        return captions
