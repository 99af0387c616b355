"""A second program for the host: a line that sweeps until a key, and then a dialog."""

import sys

from psioncrib.displays.terminal.session import TerminalUse
from psioncrib.graphics.assets import SystemAssets
from psioncrib.host.live import LiveHost, open_monitor
from psioncrib.keys import Code
from psioncrib.machines import S3
from psioncrib.ui.cell_canvas import CellCanvas
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Button, Buttons, Choice
from psioncrib.ui.pixel_canvas import PixelCanvas


class Toy:
    palette = "amber"

    def __init__(self):
        self.x = 0
        self.dialog = None
        self.canvas = CellCanvas()

    def hints(self):
        return [("Space", "stop")]

    def picture(self):
        self.canvas = PixelCanvas(SystemAssets(S3))
        self.canvas.picture.black.line(self.x, 0, self.x, 80)
        return self._with_dialog().picture

    def cells(self, blocks="half"):
        self.canvas = CellCanvas()
        self.canvas.put(0, 0, f"{'-' * (self.x % 60)}> at {self.x}.")
        return self._with_dialog().cells

    def keys_at(self, x, y):
        return self.canvas.keys_at(x, y)

    def run(self, host):
        """Returns the colour that was chosen, and the key that closed the dialog."""
        while not host.wait(0.1):
            self.x += 1
            host.show(self)
        colour = Choice("Colour", ("Red", "Blue"))
        self.dialog = Dialog(
            "Toy", [colour, Buttons([Button("Yes", ord("y")), Button("No", Code.ESC)])]
        )
        while True:
            host.show(self)
            key = host.wait(None)
            if key.down and (closer := self.dialog.press(key, self.canvas)):
                return colour.options[colour.value], closer.char or Code(closer.code).name

    def _with_dialog(self):
        if self.dialog:
            self.dialog.draw(self.canvas)
        return self.canvas


if __name__ == "__main__":
    with open_monitor(S3, "auto", "Toy", TerminalUse()) as monitor:
        answer = Toy().run(LiveHost(monitor))
    strangers = [name for name in sys.modules if name.startswith(("psioncrib.ga", "psioncrib.cr"))]
    print("answer", *answer, "imported", strangers)
