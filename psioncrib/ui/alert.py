"""The screen of OPL's ALERT keyword, which also reports an error that is not handled."""

from collections.abc import Callable, Sequence
from datetime import datetime

from psioncrib.formats.dtext import Align
from psioncrib.graphics.clock_text import clock_text
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.dialog import Dialog, text_room
from psioncrib.ui.fields import Button, Buttons, TextLine
from psioncrib.ui.pixel_canvas import PixelCanvas

ALERT_KEYS = (Code.ESC, Code.ENTER, Code.SPACE)  # The keys of ALERT's three buttons, in order
_LONGEST_LINE = 93  # A line of the message is cut to this many characters.


def alert_lines(lines: Sequence[str]) -> list[str]:
    return [line[:_LONGEST_LINE] for line in lines]


def alert_buttons(labels: Sequence[str]) -> list[Button]:
    """Return the buttons for ALERT's labels, from left to right."""
    escape, *others = map(Button, labels or ["Continue"], ALERT_KEYS)
    return [escape, *reversed(others)]


class Alert:
    """A popup that fills the screen, with one or two lines of text and up to three buttons."""

    def __init__(
        self,
        name: str,
        icon: Picture,
        lines: Sequence[str],
        labels: Sequence[str],
        now: Callable[[], datetime],
    ) -> None:
        self.name, self.lines = name, alert_lines(lines)
        self._icon, self._now = icon, now
        self.buttons = alert_buttons(labels)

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
        message = [TextLine(line, Align.CENTRE) for line in ("", *lines, "")]
        Dialog(self.name, [*message, buttons]).draw(canvas)

    def _paint(self, canvas: PixelCanvas) -> None:
        picture, layout = canvas.picture, canvas.style.alert
        title, lines = Rect(*layout.name), self.lines
        canvas.clear(canvas.screen)
        canvas.border(canvas.screen, layout.border)
        if layout.panel:
            panel = Rect(*layout.panel)
            if layout.panel_border:
                canvas.border(panel, layout.panel_border)
            else:
                picture.fill(panel.moved(2, 2), Ink.GREY)
                picture.fill(panel, Ink.PAPER)
                picture.outline(panel)
            picture.cover(self._icon, *layout.icon)
            lines = [line for line in lines if line]
        else:
            canvas.rule(0, 10, canvas.screen.width)
            now = self._now()
            canvas.write(title._replace(x=131), clock_text(f"%*E {now.day:2} %*N", now))
            canvas.label(title._replace(width=230), clock_text("%*I:%T %A", now), Align.RIGHT)
        canvas.centre(title, self.name)
        for line, y in zip(lines, layout.line_tops[len(lines) > 1], strict=False):
            canvas.centre(Rect(*layout.line)._replace(y=y), line)

        # Each button is a label, above a picture of its key.
        strip, first_face = Rect(*layout.labels), Rect(*layout.button)
        label_area = strip._replace(width=strip.width // len(self.buttons))
        face_width = first_face.width if canvas.style.bevelled else first_face.width - 2
        for button in self.buttons:
            face = first_face.moved(label_area.x + (label_area.width - face_width) // 2, 0)
            if button is self.buttons[-1]:  # The last label also has what the division left over.
                label_area = label_area._replace(width=strip.right - label_area.x)
            canvas.centre(label_area, button.label)
            canvas.button(face, button.name)
            canvas.click_area(label_area._replace(height=face.bottom - label_area.y), button.code)
            label_area = label_area.moved(label_area.width, 0)
