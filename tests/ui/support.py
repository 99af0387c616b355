"""Dialogs and menus without their lettering, as `tests/samples/look/` holds the real machines'.

Each picture there is the machine's own screen, with the glyphs that it drew taken out. The JSON
beside it says what was built, which keys were pressed, and where each of those texts stood.
"""

import json
from pathlib import Path

from PIL import Image

from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.png import to_image
from psioncrib.keys import Key
from psioncrib.machines import MACHINES
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Button, Buttons, Choice, TextLine
from psioncrib.ui.menu import Menu, MenuCard, Option
from psioncrib.ui.pixel_canvas import PixelCanvas

LOOK = Path(__file__).parents[1] / "samples" / "look"
FIELDS = {
    "dTEXT": TextLine.from_flags,
    "dCHOICE": Choice,
    "dBUTTONS": lambda *buttons: Buttons([Button(*each) for each in buttons]),
}


class Unlettered(PixelCanvas):
    """Notes where text would go."""

    def __init__(self, machine):
        super().__init__(SystemAssets(MACHINES[machine]))
        self.texts = []

    def stamp_text(self, font, style, text, x, y, *, lit):
        self.texts.append([text, x, y])


def build(case):
    if "cards" in case:
        menu = Menu([MenuCard(title, [Option(*o) for o in rest]) for title, *rest in case["cards"]])
        menu.go_to(*case["at"])
        return menu
    fields = [FIELDS[kind](*arguments) for kind, *arguments in case["fields"]]
    return Dialog(case["title"], fields, position=tuple(case["position"]))


def drawn(popup, canvas, keys=()):
    for name in keys:
        popup.press(Key.named(name), canvas)
    popup.draw(canvas)
    return canvas


def recorded(name):
    """Each case, and its picture's bytes."""
    cases = [json.loads(line) for line in (LOOK / f"{name}.jsonl").read_text().splitlines()]
    strip = Image.open(LOOK / f"{name}.png").convert("L").tobytes()
    size = len(strip) // len(cases)
    return [(case, strip[n * size : (n + 1) * size]) for n, case in enumerate(cases)]


def pixels(canvas):
    return to_image(canvas.picture).tobytes()
