"""Makes the README's animations from the programs' own frames: `python docs/make_gif.py`."""

from datetime import datetime
from pathlib import Path

from PIL import Image, ImageOps

import psioncrib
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
STEP = 0.1  # Seconds between Skunk's frames
RUNS = [("", 19), ("left", 11), ("", 13), ("right", 16), ("", 10)]  # Each key, and its steps
DOCS = Path(__file__).parent


def game_frames():
    app = App(AppState(DataFolder(None), Settings(), lambda: SEED, datetime.now))
    screen = GameScreen(app)
    for key in [*KEYS, None]:
        while app.pause is not None:
            if app.pause:
                yield enlarged(screen.picture()), app.pause
            app.tick()
        yield enlarged(screen.picture()), READING
        if key:
            app.press(Key.named(key), screen.canvas)


def enlarged(frame):
    image = to_image(frame, PALETTES["green"])
    image = image.crop((-MARGIN, -MARGIN, image.width + MARGIN, image.height + MARGIN))
    return image.resize((image.width * SCALE, image.height * SCALE), Image.Resampling.NEAREST)


def tinted(image):
    paper, grey, black = PALETTES["green"]
    image = ImageOps.colorize(image, black, paper, grey, midpoint=128)
    return ImageOps.expand(image, MARGIN * SCALE, black)


def skunk_frames():
    """A run is exact, so each frame is the end of a run that is a little longer than the last."""
    source = (DOCS.parent / "examples" / "SKUNK.OPL").read_text()
    keys = ["wait:8", "enter"]
    for direction, steps in RUNS:
        keys += [f"hold:{direction}"] * bool(direction)
        for _ in range(steps):
            keys.append(f"wait:{STEP}")
            yield tinted(psioncrib.run(source, ",".join(keys)).picture), STEP
        keys += [f"release:{direction}"] * bool(direction)


def save(name, frames):
    (first, *rest), pauses = zip(*frames, strict=True)
    durations = [round(1000 * pause) for pause in pauses]
    first.save(DOCS / name, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    save("game.gif", game_frames())
    save("skunk.gif", skunk_frames())
