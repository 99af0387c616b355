"""A scene on the screen of a Series 3 or 3a."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageChops

from psioncrib.game.paint import art, faces
from psioncrib.game.paint.board import ALL_HOLES, HOLES, START, STRIP, Hole, placed
from psioncrib.game.paint.painter import Face, Painter, Plan
from psioncrib.game.scene import Pegs
from psioncrib.lcd.font import Font
from psioncrib.lcd.frame import Frame, Ink, Rect
from psioncrib.lcd.machine import MACHINES, PixelCanvas
from psioncrib.lcd.sprite import Sprite


class Style(NamedTuple):
    plan: Plan
    board: Rect
    unit: int  # The side of a hole
    rows: tuple[int, ...]  # The tops of the holes
    pegs: tuple[Sprite, Sprite]  # Back, front
    held: Rect  # The first of Psion's cards
    icon: tuple[int, int]
    face: Callable[[Frame, Rect, Face, str], None]

    def corner(self, hole: Hole) -> tuple[int, int]:
        along = 3 if hole.column == START else 9 + 4 * hole.column + 3 * (hole.column // 5)
        return along * self.unit, self.rows[hole.row]


STYLES = {
    "s3": Style(
        Plan(
            scores=(Rect(154, 13, 46, 9), Rect(154, 2, 46, 9)),
            badges=(Rect(217, 13, 23, 9), Rect(217, 2, 23, 9)),
            card=Rect(2, 27, 21, 31),
            hand_step=23,
            pile_step=14,
            lift=2,
            tally=Rect(100, 24, 82, 9),
            total=Rect(184, 32, 31, 9),
            starter=217,
            rule=59,
            status=(Rect(1, 61, 238, 9), Rect(1, 71, 238, 9)),
            heading=Rect(66, 4, 168, 9),
            choices=Rect(68, 22, 164, 9),
            note=Rect(1, 62, 238, 9),
        ),
        board=Rect(0, 0, 151, 23),
        unit=1,
        rows=(2, 7, 11, 15, 20),
        pegs=(Sprite.from_art(["###", "#.#", "###"]), Sprite.from_art(["###"] * 3)),
        held=Rect(201, 2, 5, 9),
        icon=(8, 5),
        face=faces.series3,
    ),
    "s3a": Style(
        Plan(
            scores=(Rect(312, 26, 76, 14), Rect(312, 5, 76, 14)),
            badges=(Rect(434, 26, 42, 14), Rect(434, 5, 42, 14)),
            card=Rect(4, 57, 44, 64),
            hand_step=48,
            pile_step=29,
            lift=5,
            tally=Rect(208, 58, 162, 15),
            total=Rect(376, 74, 50, 14),
            starter=432,
            rule=124,
            status=(Rect(4, 129, 472, 14), Rect(4, 145, 472, 14)),
            heading=Rect(176, 24, 244, 14),
            choices=Rect(180, 52, 236, 14),
            note=Rect(4, 129, 472, 14),
        ),
        board=Rect(0, 0, 302, 46),
        unit=2,
        rows=(5, 14, 22, 30, 39),
        pegs=(
            Sprite.from_art([".####.", "##..##", "#....#", "#....#", "##..##", ".####."]),
            Sprite.from_art([".####.", *["######"] * 4, ".####."]),
        ),
        held=Rect(394, 5, 11, 14),
        icon=(80, 38),
        face=faces.series3a,
    ),
}


class PixelPainter(Painter):
    def __init__(self, machine: str, font: Font | None = None) -> None:
        canvas = PixelCanvas(MACHINES[machine], font)
        self.canvas = canvas
        self.frame = canvas.frame
        self._machine = machine
        self._style = STYLES[machine]
        self.plan = self._style.plan

    def board(self, pegs: Sequence[Pegs]) -> None:
        style = self._style
        _bare_board(self._machine).draw(self.frame, 0, 0)
        for hole, front in placed(pegs):
            x, y = style.corner(hole)
            self.frame.fill(Rect(x, y, style.unit, style.unit))
            style.pegs[front].draw(self.frame, x - style.unit, y - style.unit, Ink.PAPER)

    def card(self, place: Rect, face: Face, deck: str) -> None:
        frame, unit = self.frame, self._style.unit
        if frame.grey is not None:
            frame.fill(place.moved(2, 2), Ink.GREY)
        frame.fill(place, Ink.PAPER)
        frame.outline(place, rounded=True)
        self._style.face(frame, place, face, deck)
        if face.current:
            frame.outline(place.inset(1))
            frame.outline(place.inset(1 - unit), rounded=True)
        if face.lit:
            frame.invert(place.inset(1))

    def held(self, count: int) -> None:
        first, unit = self._style.held, self._style.unit
        for index in range(count):
            place = first.moved(2 * unit * index, 0)
            self.frame.fill(place, Ink.PAPER if self.frame.grey is None else Ink.GREY)
            self.frame.outline(place)

    def icon(self) -> None:
        icon = art.icon()
        if self.frame.grey is None:
            dots = ImageChops.logical_and(icon.grey, _dots(icon.grey.size))
            self.frame.stamp(dots, *self._style.icon)
        icon.draw(self.frame, *self._style.icon)


@cache
def _bare_board(machine: str) -> Sprite:
    style = STYLES[machine]
    unit, grey = style.unit, MACHINES[machine].grey
    frame = Frame(style.board.width, style.board.height, grey=grey)
    frame.fill(style.board)
    for hole in ALL_HOLES:
        frame.fill(Rect(*style.corner(hole), unit, unit), Ink.GREY if grey else Ink.PAPER)
    left, middle = style.corner(Hole(0, STRIP))
    right, _ = style.corner(Hole(HOLES - 1, STRIP))
    if grey:
        frame.fill(Rect(left, middle, right + unit - left, unit), Ink.GREY)
    else:
        for x in range(left, right + 1, 2):
            frame.fill(Rect(x, middle, 1, 1), Ink.PAPER)
    # The skunk line, which a peg crosses as it turns from hole 90 to hole 91.
    letter = art.sprite("skunk7" if grey else "tinyS")
    x = right + 4 * unit
    letter.draw(frame, x, middle - (letter.height - unit) // 2, Ink.PAPER)
    for outer, inner in (style.rows[:2], style.rows[3:]):
        frame.fill(Rect(x - unit, (outer + inner + unit) // 2, 6 * unit, 1), Ink.PAPER)
    return Sprite(frame.black, frame.grey or Image.new("1", frame.black.size))


def _dots(size: tuple[int, int]) -> Image.Image:
    """What stands in for grey: one pixel in four, which leaves black lines clear."""
    rows = ["".join(".#"[x % 2 == y % 2 == 0] for x in range(size[0])) for y in range(size[1])]
    return Sprite.from_art(rows).black
