import itertools
from datetime import datetime

from psioncrib.game.app import App
from psioncrib.game.forms.pages import PagedDialog
from psioncrib.game.paint.pixels import PixelPainter
from psioncrib.game.paint.text import TextPainter
from psioncrib.game.state import AppState
from psioncrib.game.storage.folder import DataFolder
from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.plane import Mode, Plane
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Key
from psioncrib.machines import MACHINES
from psioncrib.ui.dialog import Dialog

SCREENS = ("s3", "s3a", "text")


class Watched(Plane):
    """Notes drawing that falls off the screen."""

    def __init__(self, plane):
        super().__init__(plane.width, plane.height)
        self.clipped = []

    def fill(self, area, mode=Mode.SET):
        area = Rect(*area)
        if area.width > 0 and area.height > 0 and not self.bounds.encloses(area):
            self.clipped.append(area)
        super().fill(area, mode)

    def copy(self, source, x, y, mode=Mode.SET):
        # A window's clear margin may lie off the screen.
        if any(source.rows) and not self.bounds.inset(-1).encloses(source.bounds.moved(x, y)):
            self.clipped.append((x, y))
        super().copy(source, x, y, mode)


class WillingDisplay:
    name = identity = "text"

    def set_display(self, _):
        return None

    set_machine = set_display


def painter_for(screen):
    if screen == "text":
        return TextPainter()
    painter = PixelPainter(SystemAssets(MACHINES[screen]))
    painter.picture.black = Watched(painter.picture.black)
    return painter


def watch_text(painter):
    """Returns a list that fills with each window's texts and their places. A card has no text."""
    canvas, layers = painter.canvas, [[]]
    write, panel, clear, card = canvas.write, canvas.panel, canvas.clear, painter.card

    def note_text(row, text, *, bold=False, lit=False):
        if text.strip():
            layers[-1].append((text, row._replace(width=canvas.measure(text, bold=bold))))
        write(row, text, bold=bold, lit=lit)

    def note_card(place, face, deck):
        layers[-1].append(("", place))
        card(place, face, deck)

    def new_window(draw):
        return lambda *args, **options: (layers.append([]), draw(*args, **options))

    canvas.write, canvas.panel, canvas.clear = note_text, new_window(panel), new_window(clear)
    painter.card = note_card
    return layers


def overprinted(layer):
    """Returns the pairs of texts, or of a text and a card, whose places overlap."""
    boxes = [(text, x, y, x + width, y + height) for text, (x, y, width, height) in layer]
    return [
        (a[0], b[0])
        for a, b in itertools.combinations(boxes, 2)
        if a[2] < b[4] and b[2] < a[4] and a[1] < b[3] and b[1] < a[3] and (a[0] or b[0])
    ]


class Player:
    """Sits at an app with no terminal. With a `seed`, the game starts at the first decision."""

    def __init__(self, seed=None, home=None, screen="text", *, live=False, start=(), **settings):
        self.screen = screen
        self.time = 0.0
        self.folder = DataFolder(home)
        settings = self.folder.settings().changed(settings)
        seeds, display = itertools.count(1).__next__, WillingDisplay() if live else None
        self.state = AppState(
            self.folder, settings, seeds, datetime.now, display, clock=lambda: self.time
        )
        if seed is not None:
            self.state.start(seed, cut=False, **dict(start))
        self.app = App(self.state)

    @property
    def game(self):
        return self.state.in_play.game

    @property
    def table(self):
        return self.app.scene().base

    @property
    def dialog(self):
        popup = self.app.scene().popup
        return (
            popup.dialog(painter_for(self.screen).canvas)
            if isinstance(popup, PagedDialog)
            else popup
        )

    def press(self, keys, *, skip=True):
        for key in map(Key.named, keys.split()) if isinstance(keys, str) else keys:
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
        return self.until(lambda player: player.state.in_play.over)

    def beats(self):
        """Lets an animation run, a table at a time."""
        while self.app.pause is not None:
            yield self.table
            self.app.tick()

    def paint(self, screen=None):
        """Fails if anything is cut short, falls off the screen or is printed over other text."""
        painter, scene = painter_for(screen or self.screen), self.app.scene()
        layers = watch_text(painter)
        painter.paint(scene)
        surface = painter.cells if isinstance(painter, TextPainter) else painter.picture.black
        popup = scene.popup
        if isinstance(popup, PagedDialog):
            popup = popup.dialog(painter.canvas)
            window = popup.window(painter.canvas)
            assert [text for text, place in layers[0] if text and place.overlap(window)] == []
        if isinstance(popup, Dialog):
            assert not popup.too_tall(painter.canvas) and not popup.too_wide(painter.canvas)
        assert not painter.canvas.shortened and not surface.clipped, (
            painter.canvas.shortened,
            surface.clipped,
        )
        for layer in layers:
            assert overprinted(layer) == []
        return painter

    def pages(self, screen=None):
        """Turns through a hint or lesson, painting each page, and returns each as text."""
        self.screen, was, found = screen or self.screen, self.screen, []
        for _ in self.app.form.popup.pages(painter_for(self.screen).canvas):
            self.paint()
            found.append(self.text())
            self.press("right")
        self.screen = was
        return found

    def text(self):
        return self.paint("text").cells.text()

    def click(self, words):
        """On the first character of some words, on the text screen."""
        row, column = divmod(self.text().index(words), 81)
        return self.press(self.paint("text").canvas.keys_at(column, row))
