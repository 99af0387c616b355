"""The game's main loop, which takes keys from a host (terminal, window or script) and draws."""

import importlib
from collections.abc import Sequence

from psioncrib.game.app import App
from psioncrib.game.paint.painter import Painter
from psioncrib.game.paint.pixels import PixelPainter
from psioncrib.game.paint.text import TextPainter
from psioncrib.game.scene import RecordScene
from psioncrib.graphics.cells import Cells
from psioncrib.graphics.fonts import Font
from psioncrib.graphics.picture import Picture
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.program import Hints, Host

_IDLE = 0.25  # Background work begins once the player has paused for this many seconds.
_SLICE = 0.005  # The work then alternates with waiting for a key, this many seconds of each.


class GameScreen:
    """The game's screen, painted as pixels or as characters on request."""

    def __init__(self, app: App, font: Font | None = None, *, text: bool = False) -> None:
        """`text` is True if characters will be asked for, which changes the length of a page."""
        self.app = app
        self._font = font
        self._text = text
        self._painted: Canvas | None = None

    @property
    def palette(self) -> str:
        return self.app.state.settings.background

    @property
    def canvas(self) -> Canvas:
        """A blank text or pixel canvas, whichever the display uses, for measuring text."""
        return TextPainter().canvas if self._text else self._pixel_painter().canvas

    def hints(self) -> Hints:
        return self.app.hints()

    def picture(self) -> Picture:
        painter = self._pixel_painter()
        self._paint(painter, text=False)
        return painter.picture

    def cells(self, blocks: str = "half") -> Cells:
        painter = TextPainter()
        self._paint(painter, text=True)
        return painter.cells

    def keys_at(self, x: int, y: int) -> Sequence[Key]:
        if self.app.pause is not None:
            return [Key(Code.SPACE)]  # A click only skips the animation.
        if self.app.holds_back_enter and not self.app.form:
            return [Key(Code.ENTER)]  # A click to go on must not pick the card that is now there.
        return self._painted.keys_at(x, y) if self._painted else ()

    def _pixel_painter(self) -> PixelPainter:
        return PixelPainter(self.app.state.assets(), self._font)

    def _paint(self, painter: Painter, *, text: bool) -> None:
        painter.paint(self.app.scene())
        self._painted, self._text = painter.canvas, text


def play(screen: GameScreen, host: Host) -> None:
    """Run the game until the player exits."""
    app = screen.app
    host.show(screen)
    if host.display:
        host.spend(0)
        # NumPy is loaded while the player reads the first frame, and not at the computer's first
        # move.
        importlib.import_module("psioncrib.cribbage.players")
    while app.state.running:
        due = app.auto_advance_delay if app.pause is None else app.pause
        key = _work_until_key(screen, host) if due is None and host.display else None
        if key := key or _next_press(host, due):
            app.press(key, screen.canvas)
        else:
            app.tick()
        host.show(screen)


def _work_until_key(screen: GameScreen, host: Host) -> Key | None:
    """Do background work until a key comes, and return it. Return None if the work ends."""
    app, rest = screen.app, _IDLE
    while steps := app.state.background_work:
        if key := _next_press(host, rest):
            return key
        until, rest = host.now() + _SLICE, _SLICE
        for progressed in steps:
            if progressed and isinstance(app.scene().base, RecordScene):
                host.show(screen)
            if host.now() >= until:
                break
        else:
            app.state.background_work = None
    return None


def _next_press(host: Host, timeout: float | None) -> Key | None:
    deadline = None if timeout is None else host.now() + timeout
    while (key := host.wait(timeout)) and not key.down:
        timeout = None if deadline is None else max(deadline - host.now(), 0)
    return key
