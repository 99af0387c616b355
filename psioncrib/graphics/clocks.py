"""The system's clocks, for gCLOCK and the status window."""

from datetime import datetime
from enum import IntEnum, IntFlag
from math import cos, sin, tau
from typing import NamedTuple

from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.clock_text import clock_text
from psioncrib.graphics.fonts import Font, Sign, Style
from psioncrib.graphics.fonts.font import Caption
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Mode, Plane
from psioncrib.graphics.rect import Rect
from psioncrib.machines import Feature


class ClockKind(IntEnum):
    """The kinds of clock, numbered as in gCLOCK. The Series 3 has the first five, with no grey."""

    SMALL = 1
    MEDIUM = 2  # This follows the system's setting, which is analogue.
    ANALOGUE = 3
    DIGITAL = 4
    LARGE = 5
    GREY_MEDIUM = 6
    GREY_ANALOGUE = 7
    GREY_DIGITAL = 8
    GREY_LARGE = 9
    ROUND = -1  # The 3c's status window has this, but gCLOCK does not.


class ClockExtra(IntFlag):
    """What a clock shows besides the time. Each kind of clock has only some of these."""

    NONE = 0
    DATE = 0x10
    SECONDS = 0x20
    AM_PM = 0x40
    GREY = 0x80  # Black is drawn in the grey plane instead.


class _Dial(NamedTuple):
    """An analogue clock's face and hands. The hands can be a pixel or two from the machine's."""

    face: str
    centre: tuple[int, int]
    hands: tuple[int, int]  # The lengths of the hour hand and of the others, when upright.
    stretch: float  # A level hand is this many times as long as an upright one.
    strokes: tuple[tuple[int, int, Ink], ...]  # The offset and ink of each line in a hand.
    has_seconds: bool = True


# Each of these is some lines that make up a clock's hand: (x offset, y offset, ink).
_SHADOW = (1, 1, Ink.BLACK), (2, 1, Ink.BLACK)
_BLADE = (0, 0, Ink.PAPER), (0, -1, Ink.PAPER), (1, 0, Ink.PAPER)
_WIDER = (-1, 0, Ink.PAPER), (1, -1, Ink.PAPER)
_GREY_SHADOW = (2, 1, Ink.GREY), (1, 2, Ink.GREY)
_BAR = (0, 0, Ink.BLACK), (1, 0, Ink.BLACK), (0, 1, Ink.BLACK)
_LINES = (0, 0, Ink.BLACK), (0, 1, Ink.BLACK), (-1, 1, Ink.BLACK)
_MEDIUM = _Dial("s3-clock", (17, 15), (6, 11), 1.24, _LINES[:1], has_seconds=False)
_GREY_MEDIUM = _Dial("clock", (28, 25), (11, 19), 1.03, _SHADOW + _BLADE)
_DIALS = {
    ClockKind.MEDIUM: _MEDIUM,
    ClockKind.ANALOGUE: _MEDIUM,
    ClockKind.LARGE: _Dial("s3-large-clock", (32, 28), (11, 20), 1.12, _LINES),
    ClockKind.GREY_MEDIUM: _GREY_MEDIUM,
    ClockKind.GREY_ANALOGUE: _GREY_MEDIUM,
    ClockKind.GREY_LARGE: _Dial("large-clock", (49, 49), (25, 38), 0.97, _SHADOW + _BLADE + _WIDER),
    ClockKind.ROUND: _Dial("round-clock", (27, 25), (12, 20), 1.0, _GREY_SHADOW + _BAR),
}
_DATE_BOXES = {
    **dict.fromkeys(range(ClockKind.MEDIUM, ClockKind.LARGE), Rect(0, 33, 36, 8)),
    ClockKind.LARGE: Rect(0, 65, 66, 8),
    **dict.fromkeys(range(ClockKind.GREY_MEDIUM, ClockKind.GREY_LARGE), Rect(0, 52, 58, 11)),
    ClockKind.ROUND: Rect(0, 52, 58, 11),
}
_SMALL_FONT, _DATE_FONT = 1, 10


def draw_clock(
    picture: Picture,
    x: int,
    y: int,
    assets: SystemAssets,
    when: datetime,
    kind: ClockKind,
    extras: ClockExtra = ClockExtra.NONE,
) -> list[Caption]:
    """Draw a clock with its top left at (x, y), and return its text."""
    painter = _Painter(picture, x, y, assets, when, ClockExtra.GREY in extras)
    am_pm = clock_text("%A", when) if ClockExtra.AM_PM in extras else ""
    small = assets.fonts.font(_SMALL_FONT)
    if kind == ClockKind.SMALL:
        time = painter.time("%*I%:%T%:%S" if ClockExtra.SECONDS in extras else "%*I%:%T")
        text = f"{time} {am_pm} " if am_pm else f"{time} "
        if time[1] == ":":
            text = Sign.DIGIT_SPACE + text
        if ClockExtra.SECONDS in extras:
            text += " "
        painter.write(Rect(0, 0, small.width(text), small.height), text, small)
    elif kind == ClockKind.DIGITAL:
        box, lower = Rect(0, 0, 33, 22 if am_pm else 32), 1 if am_pm else 0
        painter.write(box, painter.time("%*I%:%T"), small, Style.DOUBLE_HEIGHT, lower)
    elif kind == ClockKind.GREY_DIGITAL:
        painter.shaded_figures(painter.time("%*I%:%T"))
    else:
        painter.dial(_DIALS[kind], ClockExtra.SECONDS in extras)
    if am_pm and ClockKind.SMALL < kind < ClockKind.LARGE:
        corner = (12, 22) if kind == ClockKind.DIGITAL else (40, 24)
        painter.write(Rect(*corner, small.width(am_pm), small.height), am_pm, small)
    lacks_date = kind == ClockKind.LARGE and Feature.GREY_CLOCKS not in assets.machine.features
    if ClockExtra.DATE in extras and kind in _DATE_BOXES and not lacks_date:
        font = (
            small if ClockKind.SMALL <= kind <= ClockKind.LARGE else assets.fonts.font(_DATE_FONT)
        )
        painter.write(_DATE_BOXES[kind], clock_text(f"%*E {when.day:2}", when), font)
    return painter.captions


def draw_time(plane: Plane, caption: Caption, when: datetime, blinking: int) -> None:
    """Draw a time. The character at index `blinking`, unless -1, shows only in even seconds."""
    x, y, text, font, style = caption
    plane.copy(font.render(text, style), x, y, Mode.REPLACE)
    if blinking >= 0 and when.second % 2:
        gap = Plane(font.width(text[blinking], style), font.info(style).height)
        gap.pattern(font.render(" ", style), gap.bounds)
        plane.copy(gap, x + font.width(text[:blinking], style), y, Mode.REPLACE)


class _Painter:
    """Draws the parts of one clock, and collects its text in `captions`."""

    def __init__(
        self, picture: Picture, x: int, y: int, assets: SystemAssets, when: datetime, grey: bool
    ) -> None:
        self._picture = picture
        self._plane = picture.grey if grey and picture.grey else picture.black
        self._x, self._y = x, y
        self._assets = assets
        self._when = when
        self.captions: list[Caption] = []

    def time(self, layout: str) -> str:
        return clock_text(layout, self._when)

    def write(self, box: Rect, text: str, font: Font, style: int = 0, lower: int = 0) -> None:
        """Clear a box, and write text in its middle, or that many pixels `lower`."""
        box, ink = box.moved(self._x, self._y), font.render(text, style)
        x, y = box.x + (box.width - ink.width) // 2, box.y + (box.height - ink.height) // 2
        self._plane.fill(box, Mode.CLEAR)
        self.captions.append(Caption(x, y + lower, text, font, style))
        blinking = text.find(":") if text.count(":") == 1 else -1
        draw_time(self._plane, self.captions[-1], self._when, blinking)

    def shaded_figures(self, text: str) -> None:
        box, black = Rect(0, 0, 58, 51), self._plane
        self.write(box, text, self._assets.fonts.clock(large=True))
        if grey := self._picture.grey:
            area = Rect(self._x, self._y, box.width - 2, box.height)
            grey.copy(
                black.part(area),
                area.x + 2,
                area.y + 2,
                Mode.SET if grey is black else Mode.REPLACE,
            )

    def dial(self, dial: _Dial, seconds: bool) -> None:
        has_both_sets = Feature.GREY_CLOCKS in self._assets.machine.features
        face = self._assets.picture(dial.face if has_both_sets else dial.face.removeprefix("s3-"))
        clock, when = face.part(face.bounds), self._when
        minutes = when.minute + when.second // 15 / 4
        _hand(clock, dial, (when.hour + minutes / 60) / 12, dial.hands[0], dial.strokes)
        _hand(clock, dial, minutes / 60, dial.hands[1], dial.strokes)
        if seconds and dial.has_seconds:
            thin = (_SHADOW[0], _BLADE[0]) if face.grey else _LINES[:1]
            _hand(clock, dial, when.second / 60, dial.hands[1], thin)
        if face.grey:
            self._picture.cover(clock, self._x, self._y)
        else:
            self._plane.copy(clock.black, self._x, self._y, Mode.REPLACE)


def _hand(
    clock: Picture, dial: _Dial, turn: float, length: int, strokes: tuple[tuple[int, int, Ink], ...]
) -> None:
    dx, dy = round(length * dial.stretch * sin(turn * tau)), round(-length * cos(turn * tau))
    (x, y), line = dial.centre, Plane(*clock.size)
    # `Plane.line` leaves out the right and bottom ends, so those are moved out by a pixel.
    x0, x1 = (x + 1, x + dx) if dx < 0 else (x, x + dx + 1)
    y0, y1 = (y + 1, y + dy) if dy < 0 else (y, y + dy + 1)
    line.line(x0, y0, x1, y1)
    for across, down, ink in strokes:
        clock.stamp(line, across, down, ink)
