"""Runs the game: in a terminal, or from a list of keys."""

import importlib
from collections.abc import Iterable

from psioncrib.game.app import App
from psioncrib.game.paint.painter import Painter
from psioncrib.game.paint.pixels import PixelPainter
from psioncrib.game.paint.text import TextPainter
from psioncrib.lcd.canvas import Canvas
from psioncrib.lcd.font import Font
from psioncrib.lcd.frame import Frame
from psioncrib.terminal.cells import Cells
from psioncrib.terminal.events import Click, Key
from psioncrib.terminal.session import Terminal


class Picture:
    """The app's scene, painted in whichever form is asked for. `canvas` is the last painted."""

    def __init__(self, app: App, font: Font | None = None) -> None:
        self._app = app
        self._font = font
        self.canvas: Canvas = TextPainter().canvas

    def frame(self) -> Frame:
        painter = PixelPainter(self._app.desk.settings.machine, self._font)
        self._paint(painter)
        return painter.frame

    def cells(self) -> Cells:
        painter = TextPainter()
        self._paint(painter)
        return painter.cells

    def _paint(self, painter: Painter) -> None:
        painter.paint(self._app.scene())
        self.canvas = painter.canvas


def play_in(terminal: Terminal, app: App, font: Font | None) -> None:
    picture = Picture(app, font)
    while app.desk.running:
        terminal.show(picture, palette=app.desk.settings.background, hints=app.hints())
        # Loaded while the player reads the first frame, and not at Psion's first move.
        importlib.import_module("psioncrib.cribbage.players")
        match terminal.read(None if terminal.too_small else app.pause):
            case None:
                app.tick()
            case Key(name):
                app.press(name, picture.canvas)
            case Click(x, y) if not app.skip():
                for key in picture.canvas.keys_at(x, y):
                    app.press(key, picture.canvas)


def play_keys(keys: Iterable[str], app: App, font: Font | None, *, text: bool) -> Picture:
    """Every animation finishes before the next key. With `text`, pages are as long as in text."""
    app.skip()
    for key in keys:
        if not app.desk.running:
            break
        painter = TextPainter() if text else PixelPainter(app.desk.settings.machine, font)
        app.press(key, painter.canvas)
        app.skip()
    return Picture(app, font)
