"""gIPRINT's message, which goes by itself, and BUSY's, which blinks."""

from collections.abc import Callable

from psioncrib.runtime.core.clock import Alarm
from psioncrib.runtime.popups.layers import CanvasLayer
from psioncrib.runtime.windows.server import WindowServer
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.messages import Corner, draw_message

_LONGEST, _LONGEST_BUSY = 64, 20  # Characters


class _Message:
    """One message, with its timer for going away or blinking."""

    def __init__(self, server: WindowServer, echo: Callable[[str], None]) -> None:
        self._core = server.core
        self._echo = echo
        self._screen = server.screen
        self._alarm: Alarm | None = None
        self.text, self.corner, self.shown, self.blinked = "", Corner.TOP_LEFT, False, False

    def start(self, text: str, corner: Corner) -> None:
        if text and text != self.text:
            self._echo(text)
        self.text, self.corner = text, corner
        self.change(shown=False)

    def change(self, *, shown: bool, blinked: bool = False) -> None:
        if self._alarm:
            self._alarm.cancel()
        self.shown, self.blinked = shown, blinked
        self._screen.changed()

    def show_for(self, seconds: float) -> None:
        self.change(shown=True)
        self._alarm = self._core.clock.after(seconds, lambda: self.start("", self.corner))

    def blink_after(self, seconds: float) -> None:
        def blink() -> None:
            self.change(shown=True, blinked=self.shown and not self.blinked)
            self.blink_after(self._core.machine.busy_blink_seconds)

        self._alarm = self._screen.animate(seconds, blink)


class Messages:
    """The layer that draws a program's gIPRINT and BUSY messages."""

    def __init__(self, server: WindowServer, echo: Callable[[str], None]) -> None:
        """`echo` is given the text of each new message."""
        self._message_seconds = server.core.machine.message_seconds
        self._update_buffer = server.update_buffer
        self._busy, self._information = _Message(server, echo), _Message(server, echo)
        server.screen.in_front.append(CanvasLayer(server, self._draw))

    def inform(self, text: str, corner: Corner = Corner.BOTTOM_RIGHT) -> None:
        """Show a message for a moment. Empty text takes the message away."""
        self._update_buffer.flush_and_hold()
        self._information.start(text[:_LONGEST], corner)
        if text:
            self._information.show_for(self._message_seconds)

    def busy(self, text: str, corner: Corner, delay: float) -> None:
        """Show a blinking message after `delay` seconds. Empty text takes it away."""
        self._update_buffer.flush_and_hold()
        self._busy.start(text[:_LONGEST_BUSY], corner)
        if text:
            self._busy.blink_after(delay)

    def _draw(self, canvas: Canvas) -> None:
        for each in (self._busy, self._information):
            if each.shown:
                draw_message(canvas, each.text, each.corner, blinked=each.blinked)
