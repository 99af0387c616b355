"""ALERT, and the screen for an error that a program does not handle."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.graphics import borders
from psioncrib.graphics.clock_text import clock_text
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key
from psioncrib.machines import S3, S3A
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.dialog import Dialog, text_room
from psioncrib.ui.fields import Button, Buttons, TextLine
from psioncrib.ui.pixel_canvas import PixelCanvas

ALERT_KEYS = (Code.ESC, Code.ENTER, Code.SPACE)  # In the order of their labels
_LONGEST = 93


class _Places(NamedTuple):
    name: Rect
    lines: tuple[tuple[int, ...], ...]  # The top of each, by how many there are
    line: Rect
    labels: Rect  # Shared among the buttons
    button: Rect  # In a share that starts at 0 and has no width


_PLACES = {
    S3: _Places(
        Rect(2, 1, 128, 10),
        ((15,), (15, 26)),
        Rect(1, 0, 236, 10),
        Rect(2, 48, 234, 10),
        Rect(-1, 60, 40, 14),
    ),
    S3A: _Places(
        Rect(10, 3, 352, 15),
        ((61,), (51, 71)),
        Rect(17, 0, 338, 15),
        Rect(10, 117, 348, 15),
        Rect(0, 132, 80, 22),
    ),
}


class Alert:
    def __init__(
        self,
        name: str,
        icon: Picture,
        lines: Sequence[str],
        labels: Sequence[str],
        now: Callable[[], datetime],
    ) -> None:
        self.name, self.lines = name, [line[:_LONGEST] for line in lines]
        self._icon, self._now = icon, now
        escape, *others = map(Button, labels or ["Continue"], ALERT_KEYS)
        self.buttons = [escape, *reversed(others)]

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        return key if key.code in (button.code for button in self.buttons) else None

    def draw(self, canvas: Canvas) -> None:
        if isinstance(canvas, PixelCanvas):
            self._paint(canvas)
            return
        room = text_room(canvas)
        lines = [part for line in self.lines for part in canvas.wrap(line, room) or [""]]
        share = room // len(self.buttons) - canvas.metrics.buttons.gap
        buttons = Buttons([each._replace(label=each.label[:share]) for each in self.buttons])
        labels = [TextLine(line, Align.CENTRE) for line in ("", *lines, "")]
        Dialog(self.name, [*labels, buttons]).draw(canvas)

    def _paint(self, canvas: PixelCanvas) -> None:
        picture, places = canvas.picture, _PLACES[canvas.machine]
        canvas.clear(canvas.screen)
        borders.draw_border(picture.black, canvas.screen, borders.ROUND, 2, True, Mode.SET)
        if canvas.machine.grey:
            borders.draw_bevel(picture, Rect(10, 22, 352, 94), borders.ROUND, 1, True, Mode.SET)
            picture.cover(self._icon, 391, 21)
        else:
            canvas.rule(0, 10, canvas.screen.width)
            now = self._now()
            day = clock_text(f"%*E {now.day:2} %*N", now)
            canvas.write(places.name._replace(x=131), day)
            time = clock_text("%*I:%T %A", now)
            canvas.label(places.name._replace(width=230), time, Align.RIGHT)
        canvas.centre(places.name, self.name)
        lines = [*filter(None, self.lines)] if canvas.machine.grey else self.lines
        for line, y in zip(lines, places.lines[len(lines) > 1], strict=False):
            canvas.centre(places.line._replace(y=y), line)
        share = places.labels._replace(width=places.labels.width // len(self.buttons))
        face = places.button.width - 2 * (not canvas.machine.grey)
        for button in self.buttons:
            key = places.button.moved(share.x + (share.width - face) // 2, 0)
            canvas.centre(share, button.label)
            canvas.button(key, button.name)
            canvas.spot(share._replace(height=key.bottom - share.y), button.code)
            share = share.moved(share.width, 0)
