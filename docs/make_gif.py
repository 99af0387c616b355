"""Makes the README's animation from the game's own frames: `python docs/make_gif.py`."""

from datetime import datetime
from pathlib import Path

from PIL import Image

from psioncrib.game.app import App
from psioncrib.game.program import GameScreen
from psioncrib.game.state import AppState
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.settings import Settings
from psioncrib.graphics.palette import PALETTES
from psioncrib.graphics.png import to_image
from psioncrib.keys import Key

SEED, SCALE, MARGIN = 29, 3, 3
KEYS = ["enter", "enter", "h", "right", "right", *["enter"] * 12, "w", "right", "e"]
READING = 1.1  # Seconds for each screen that waits for a key


def frames():
    app = App(AppState(DataFolder(None), Settings(), lambda: SEED, datetime.now))
    screen = GameScreen(app)
    for key in [*KEYS, None]:
        while app.pause is not None:
            if app.pause:
                yield screen.picture(), app.pause
            app.tick()
        yield screen.picture(), READING
        if key:
            app.press(Key.named(key), screen.canvas)


def enlarged(frame):
    image = to_image(frame, PALETTES["green"])
    image = image.crop((-MARGIN, -MARGIN, image.width + MARGIN, image.height + MARGIN))
    return image.resize((image.width * SCALE, image.height * SCALE), Image.Resampling.NEAREST)


if __name__ == "__main__":
    shown, pauses = zip(*frames(), strict=True)
    first, *rest = map(enlarged, shown)
    durations = [round(1000 * pause) for pause in pauses]
    path = Path(__file__).with_name("game.gif")
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
