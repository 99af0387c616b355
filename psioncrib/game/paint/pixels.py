"""Draws the game in pixels, for the screen of a Series 3 or 3a."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from psioncrib.cribbage.cards import Card
from psioncrib.game.paint import art
from psioncrib.game.paint.board import ALL_HOLES, HOLES, STRIP, Hole, placed
from psioncrib.game.paint.graphs import column_of
from psioncrib.game.paint.layout import CardFace
from psioncrib.game.paint.painter import Painter
from psioncrib.game.paint.styles import STYLES
from psioncrib.game.scene import Pegs
from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.fonts import Font, FontSet
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.machines import Machine
from psioncrib.ui.pixel_canvas import PixelCanvas


class PixelPainter(Painter):
    """Paints the game's screen into `picture`."""

    def __init__(self, assets: SystemAssets, font: Font | None = None) -> None:
        machine, canvas = assets.machine, PixelCanvas(assets, font)
        self.canvas = canvas
        self.picture = canvas.picture
        self._machine = machine
        self._style = STYLES[machine.name]
        self.layout, self.graph_layout = self._style.layout, self._style.graph_layout

    def board(self, pegs: Sequence[Pegs]) -> None:
        style = self._style
        self.picture.draw(_bare_board(self._machine), 0, 0)
        for hole, front in placed(pegs):
            x, y = style.corner(hole)
            self.picture.fill(Rect(x, y, style.unit, style.unit))
            self.picture.draw(style.pegs[front], x - style.unit, y - style.unit, Ink.PAPER)

    def card(self, place: Rect, face: CardFace, deck: str) -> None:
        picture, unit = self.picture, self._style.unit
        if picture.grey is not None:
            picture.fill(place.moved(2, 2).overlap(picture.bounds) or place, Ink.GREY)
        card = _card(self._machine, face, deck)
        showing = min(card.height, picture.height - place.y)
        picture.cover(card.part(card.bounds._replace(height=showing)), place.x, place.y)
        if face.current and unit > 1 and showing == card.height:
            picture.outline(place.inset(1 - unit), rounded=True)

    def held(self, count: int) -> None:
        place = self._style.held
        for _ in range(count):
            self.picture.fill(place, Ink.GREY)
            self.picture.outline(place)
            place = place.moved(*self._style.held_step)

    def icon(self) -> None:
        """Draw the game's icon, doubled in size on the Series 3a."""
        icon = art.icon().doubled() if self._style.unit > 1 else art.icon()
        self.picture.draw(icon, *self._style.icon)

    def tile(self, row: Rect, card: Card, *, lit: bool) -> int:
        canvas, unit = self.canvas, self._style.unit
        # With no room for a border on the Series 3, only a highlighted card has one.
        edge = 2 * unit - 1
        place = Rect(row.x, row.y, canvas.measure(card.label) + 2 * edge + 1, row.height - 1)
        if lit:
            canvas.highlight(place, rounded=True)
        elif unit > 1:
            self.picture.outline(place, rounded=True)
        canvas.write(place.moved(edge + 1, 0), card.label, lit=lit)
        return place.width + (2 if unit > 1 else -1)

    def graph(self, area: Rect, shares: Sequence[float], at: int, marked: frozenset[int]) -> None:
        picture, unit, count = self.picture, self._style.unit, len(shares)
        height = area.height - 2 * unit  # The marks go underneath.
        points = [
            (area.x + column_of(n, area.width, count), area.y + round((1 - share) * (height - 1)))
            for n, share in enumerate(shares)
        ]
        if picture.grey:
            for (left, first), (right, second) in pairwise(points):
                for x in range(left, right):
                    top = first + (second - first) * (x - left) // (right - left)
                    picture.fill(Rect(x, top, 1, area.y + height - top), Ink.GREY)
        for x in range(area.x, area.right, 3):
            picture.fill(Rect(x, area.y + height // 2, 1, 1))
        for start, end in pairwise(points):
            picture.black.line(*start, *end)
        for move in marked:
            picture.fill(Rect(points[move][0], area.bottom - unit, unit, unit))
        picture.fill(Rect(points[at][0], area.y, 1, area.height))

    def bars(self, area: Rect, shares: Sequence[float | None], width: int) -> None:
        for number, share in enumerate(shares):
            if share is not None:
                height = max(round(share * area.height), 1)
                bar = Rect(area.x + number * width, area.bottom - height, width - 1, height)
                self.picture.fill(bar, Ink.GREY)
                self.picture.outline(bar)


@lru_cache(maxsize=64)
def _card(machine: Machine, face: CardFace, deck: str) -> Picture:
    style = STYLES[machine.name]
    picture = Picture.blank(*style.layout.card[2:], grey=machine.grey)
    place = picture.bounds
    picture.outline(place, rounded=True)
    style.face(picture, place, face, deck, FontSet(machine).font())
    if face.current:
        picture.outline(place.inset(1))
    if face.lit:
        picture.black.fill(place.inset(1), Mode.INVERT)
    return picture


@cache
def _bare_board(machine: Machine) -> Picture:
    style = STYLES[machine.name]
    unit, grey = style.unit, machine.grey
    picture = Picture.blank(style.board.width, style.board.height, grey=grey)
    picture.fill(style.board)
    for hole in ALL_HOLES:
        picture.fill(Rect(*style.corner(hole), unit, unit), Ink.GREY if grey else Ink.PAPER)
    left, middle = style.corner(Hole(0, STRIP))
    right, _ = style.corner(Hole(HOLES - 1, STRIP))
    if grey:
        picture.fill(Rect(left, middle, right + unit - left, unit), Ink.GREY)
    else:
        for x in range(left, right + 1, 2):
            picture.fill(Rect(x, middle, 1, 1), Ink.PAPER)
    # The skunk line, which a peg crosses as it turns from hole 90 to hole 91.
    letter = art.sprite("skunk7" if grey else "tinyS")
    x = right + 4 * unit
    picture.draw(letter, x, middle - (letter.height - unit) // 2, Ink.PAPER)
    for outer, inner in (style.rows[:2], style.rows[3:]):
        picture.fill(Rect(x - unit, (outer + inner + unit) // 2, 6 * unit, 1), Ink.PAPER)
    return picture
