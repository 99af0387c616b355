"""A small program on the terminal package, and the picture that it shows.

Run as `python -m tests.displays.demo [blessed]`. Each event is shown as a caption.
"""

import sys
from dataclasses import dataclass

from psioncrib.displays.monitor import Click
from psioncrib.displays.terminal.environment import Environment
from psioncrib.displays.terminal.session import TerminalUse, open_terminal
from psioncrib.errors import PsioncribError
from psioncrib.graphics.cells import Cell, Cells
from psioncrib.graphics.fonts import FontSet
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key
from psioncrib.machines import S3, S3A, Machine

HINTS = [("←→", "Move"), ("Enter", "Choose"), ("F1", "Help"), ("q", "Quit")]


@dataclass
class Card:
    """A test card with a caption, and a square that `step` moves along."""

    machine: Machine = S3
    caption: str = "ready"
    step: int = 0

    def picture(self):
        width, height = self.machine.size
        frame = Picture.blank(width, height, grey=self.machine == S3A)
        font = FontSet(self.machine).font()
        frame.outline(Rect(0, 0, width, height))
        frame.fill(Rect(3, 3, width // 2, 17))
        frame.stamp(font.render("Test card ♣♠♥♦"), 6, 5, Ink.PAPER)
        frame.fill(Rect(width // 2 + 8, 3, 61, 17), Ink.GREY)
        frame.stamp(font.render("Grey"), width // 2 + 11, 5)
        frame.stamp(font.render("The quick brown fox jumps over the lazy dog"), 5, 23)
        frame.fill(Rect(5 + 7 * self.step % (width - 20), 41, 9, 9))
        frame.stamp(font.render(self.caption[:40]), 5, height - font.height - 3)
        return frame

    def cells(self, blocks="half"):
        cells = Cells(80, 20)
        cells.fill(Rect(0, 0, 40, 3), Cell(paper=Ink.BLACK))
        cells.write(2, 1, "Test card ♣♠♡♢", Ink.PAPER, Ink.BLACK, bold=True)
        cells.write(44, 1, " Grey ", paper=Ink.GREY)
        for y, line in enumerate(["╭──╮ ┏━━┓ ╔══╗", "│  │ ┃  ┃ ║░░║", "╰──╯ ┗━━┛ ╚══╝"], 5):
            cells.write(2, y, line)
        cells.write(2 + self.step % 70, 10, "■", Ink.GREY)
        cells.write(0, 19, self.caption[-79:])
        cells.write(79, 19, "$")
        return cells


def main(port_name=""):
    card, port = Card(), None
    if port_name == "blessed":
        from psioncrib.displays.terminal.input.windows import BlessedPort

        port = BlessedPort()
    with open_terminal(
        Environment.of_process(), card.machine, "auto", TerminalUse(""), port=port
    ) as terminal:
        while True:
            terminal.show(card, palette="green", hints=[*HINTS, ("Using", terminal.name)])
            match terminal.read():
                case Key(char="q"):
                    return
                case Key(char="!"):
                    raise RuntimeError("a fault in the program")
                case Key(code) as key:
                    card.caption += f" {key.char or Code(code).name.lower()}"
                case Click(x, y):
                    card.caption += f" click:{x},{y}"


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except PsioncribError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
