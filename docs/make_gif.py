"""Makes the README's animation from the game's own frames: `python docs/make_gif.py`."""

from pathlib import Path

from PIL import Image

from psioncrib.game.app import App
from psioncrib.game.desk import Desk
from psioncrib.game.loop import Picture
from psioncrib.game.settings import Settings
from psioncrib.game.store import Store
from psioncrib.terminal.palette import to_image

SEED, SCALE, MARGIN = 29, 3, 3
KEYS = ["enter", "enter", "h", *["enter"] * 9]
READING = 1.1  # Seconds for each screen that waits for a key


def frames():
    app = App(Desk(Store(None), Settings(), lambda: SEED))
    picture = Picture(app)
    for key in [*KEYS, None]:
        while app.pause is not None:
            if app.pause:
                yield picture.frame(), app.pause
            app.tick()
        yield picture.frame(), READING
        if key:
            app.press(key, picture.canvas)


def enlarged(frame):
    image = to_image(frame, "green")
    image = image.crop((-MARGIN, -MARGIN, image.width + MARGIN, image.height + MARGIN))
    return image.resize((image.width * SCALE, image.height * SCALE), Image.Resampling.NEAREST)


if __name__ == "__main__":
    shown, pauses = zip(*frames(), strict=True)
    first, *rest = map(enlarged, shown)
    durations = [round(1000 * pause) for pause in pauses]
    path = Path(__file__).with_name("game.gif")
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
