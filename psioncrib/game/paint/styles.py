"""The layout of the card table on each model of handheld. The game runs only on these models."""

from collections.abc import Callable
from typing import NamedTuple

from psioncrib.game.paint import faces
from psioncrib.game.paint.board import START, Hole
from psioncrib.game.paint.layout import CardFace, GraphLayout, Scoreboard, TableLayout
from psioncrib.graphics.fonts import Font
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.rect import Rect


class TableStyle(NamedTuple):
    """The positions and artwork of the table on one machine. All sizes are in pixels."""

    layout: TableLayout
    graph_layout: GraphLayout
    board: Rect
    unit: int  # The side of a hole, in pixels
    rows: tuple[int, ...]  # The top of each row of holes
    pegs: tuple[Picture, Picture]  # The back peg, and the front peg
    held: Rect  # The place of the first small card that stands for the computer's hand
    held_step: tuple[int, int]  # From there to the next
    icon: tuple[int, int]
    face: Callable[[Picture, Rect, CardFace, str, Font], None]  # Draws a card of a deck

    def corner(self, hole: Hole) -> tuple[int, int]:
        """Return the top left pixel of a hole."""
        along = 3 if hole.column == START else 9 + 4 * hole.column + 3 * (hole.column // 5)
        return along * self.unit, self.rows[hole.row]


STYLES = {
    "s3": TableStyle(
        TableLayout(
            scoreboard=Scoreboard(
                scores=(Rect(152, 13, 49, 9), Rect(152, 2, 49, 9)),
                badges=(Rect(217, 13, 23, 9), Rect(217, 2, 23, 9)),
            ),
            card=Rect(2, 27, 21, 31),
            hand_step=23,
            pile=117,
            pile_step=14,
            lift=2,
            tally=Rect(100, 24, 82, 9),
            total=Rect(184, 32, 31, 9),
            starter=217,
            rule=60,
            status=(Rect(1, 61, 238, 9), Rect(1, 71, 238, 9)),
            lowered=(61, 0),
            aside=None,
            choices=Rect(60, 0, 180, 61),
            note=Rect(1, 61, 238, 9),
        ),
        GraphLayout(
            title=Rect(1, 0, 238, 9),
            rule=9,
            hands=Rect(1, 11, 150, 10),
            laid=10,
            graph=Rect(40, 62, 110, 18),
            options=Rect(152, 11, 88, 10),
            line=10,
            foot=Rect(1, 71, 238, 9),
            strip=Rect(50, 11, 90, 18),
            figures=Rect(1, 11, 238, 10),
            plot_step=20,
        ),
        board=Rect(0, 0, 151, 23),
        unit=1,
        rows=(2, 7, 11, 15, 20),
        pegs=(Picture.from_art(["###", "#.#", "###"]), Picture.from_art(["###"] * 3)),
        held=Rect(205, 10, 9, 1),
        held_step=(0, -2),  # These cards lie flat, or one would look like the digit 1.
        icon=(6, 5),
        face=faces.small,
    ),
    "s3a": TableStyle(
        TableLayout(
            scoreboard=Scoreboard(
                scores=(Rect(312, 26, 76, 14), Rect(312, 5, 76, 14)),
                badges=(Rect(434, 26, 42, 14), Rect(434, 5, 42, 14)),
            ),
            card=Rect(4, 57, 44, 64),
            hand_step=48,
            pile=239,
            pile_step=29,
            lift=5,
            tally=Rect(208, 58, 162, 15),
            total=Rect(376, 74, 50, 14),
            starter=432,
            rule=126,
            status=(Rect(4, 129, 472, 14), Rect(4, 145, 472, 14)),
            lowered=(96, 1),
            aside=Scoreboard(
                scores=(Rect(404, 61, 72, 14), Rect(404, 5, 72, 14)),
                badges=(Rect(434, 44, 42, 14), Rect(434, 22, 42, 14)),
            ),
            choices=Rect(170, 0, 260, 124),
            note=Rect(4, 129, 472, 14),
        ),
        GraphLayout(
            title=Rect(4, 1, 472, 14),
            rule=17,
            hands=Rect(4, 20, 276, 20),
            laid=19,
            graph=Rect(58, 121, 220, 38),
            options=Rect(284, 20, 194, 15),
            line=14,
            foot=Rect(4, 145, 472, 14),
            strip=Rect(76, 21, 240, 37),
            figures=Rect(90, 26, 300, 18),
            plot_step=42,
        ),
        board=Rect(0, 0, 302, 46),
        unit=2,
        rows=(5, 14, 22, 30, 39),
        pegs=(
            Picture.from_art([".####.", "##..##", "#....#", "#....#", "##..##", ".####."]),
            Picture.from_art([".####.", *["######"] * 4, ".####."]),
        ),
        held=Rect(394, 5, 11, 14),
        held_step=(4, 0),
        icon=(56, 14),
        face=faces.large,
    ),
}
