"""Presenting a picture in which every row has changed."""

import io
import statistics
from types import SimpleNamespace

from benchmarks.measure import Figure, seconds
from psioncrib.displays.terminal.abilities import Abilities
from psioncrib.displays.terminal.layout import WindowSize, choose
from psioncrib.displays.terminal.presenter import Presenter
from psioncrib.graphics.plane import Mode
from psioncrib.machines import S3A
from tests.game.support import Player


def scroll(display, window):
    """The table under a page of help, moved a pixel at a time so that nothing is seen twice."""
    picture = Player(3).press("f1 enter").paint("s3a").picture
    abilities = Abilities(claims=frozenset([display]))
    layout = choose(display, S3A, window, abilities)
    presenter = Presenter(io.StringIO(), layout, "green", "truecolor", abilities)
    drawable = SimpleNamespace(picture=lambda: picture)

    def step():
        for plane in (picture.black, picture.grey):
            whole = plane.part(plane.bounds)
            plane.scroll(-1, -1)
            plane.copy(whole, S3A.width - 1, -1, Mode.REPLACE)
            plane.copy(whole, 0, S3A.height - 1, Mode.REPLACE)
        presenter.show(drawable, ())

    return layout.scale, 1000 * statistics.median(seconds(step) for _ in range(100))


def figures():
    for display in ("kitty", "sixel"):
        for window in (WindowSize(130, 30, (8, 17)), WindowSize(240, 60, (8, 17))):
            scale, taken = scroll(display, window)
            yield Figure(f"full-screen scroll, {display}, s3a at {scale}x", taken, "ms", at_most=16)
