import itertools
from dataclasses import replace

from psioncrib.game.app import App
from psioncrib.game.desk import Desk
from psioncrib.game.paint.pixels import PixelPainter
from psioncrib.game.paint.text import TextPainter
from psioncrib.game.store import Store

SCREENS = ("s3", "s3a", "text")


def painter_for(screen):
    return TextPainter() if screen == "text" else PixelPainter(screen)


class Player:
    """Sits at an app with no terminal. With a `seed`, the game starts at the first throw."""

    def __init__(self, seed=None, home=None, screen="text", **settings):
        self.screen = screen
        self.store = Store(home)
        settings = replace(self.store.settings(), **settings)
        self.desk = Desk(self.store, settings, itertools.count(1).__next__)
        if seed is not None:
            self.desk.start(seed, cut=False)
        self.app = App(self.desk)

    @property
    def game(self):
        return self.desk.sitting.game

    @property
    def table(self):
        return self.app.scene().base

    def press(self, keys, *, skip=True):
        for key in keys.split():
            self.app.press(key, painter_for(self.screen).canvas)
            if skip:
                self.app.skip()
        return self

    def until(self, condition):
        for _ in range(500):
            if condition(self):
                return self
            self.press("enter")
        raise AssertionError("the game is stuck")

    def finish(self):
        return self.until(lambda player: player.desk.sitting.over)

    def beats(self):
        """Lets an animation run, a table at a time."""
        while self.app.pause is not None:
            yield self.table
            self.app.tick()

    def paint(self, screen=None):
        """Fails if anything is cut short or falls off the screen."""
        painter = painter_for(screen or self.screen)
        painter.paint(self.app.scene())
        surface = painter.cells if isinstance(painter, TextPainter) else painter.frame
        assert not painter.canvas.cut and not surface.clipped
        return painter

    def text(self):
        return self.paint("text").cells.text()

    def click(self, words):
        """On the first character of some words, on the text screen."""
        row, column = divmod(self.text().index(words), 81)
        return self.press(" ".join(self.paint("text").canvas.keys_at(column, row)))
