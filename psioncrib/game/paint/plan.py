"""What a painter is told: the places on its screen, and how to show a card."""

from typing import NamedTuple

from psioncrib.cribbage.cards import Card
from psioncrib.graphics.rect import Rect


class Scoreboard(NamedTuple):
    """Pairs are by seat."""

    scores: tuple[Rect, Rect]
    badges: tuple[Rect, Rect]


class Plan(NamedTuple):
    """Places on one kind of screen."""

    scoreboard: Scoreboard
    card: Rect  # The first of the hand
    hand_step: int
    pile: int  # Where it starts: well clear of the hand, lest a lead pass for a fifth card
    pile_step: int
    lift: int  # Of the current card, and of Psion's in the pile
    tally: Rect  # Its first line; the pile lies here too
    total: Rect
    starter: int
    rule: int
    status: tuple[Rect, Rect]
    lowered: tuple[int, int]  # The top of the cards and their lift, under a dialog about them
    aside: Scoreboard | None  # Beside such a dialog, if there is room
    choices: Rect  # This and the next are on the opening screen
    note: Rect


class Face(NamedTuple):
    card: Card | None  # None is face down
    current: bool = False
    lit: bool = False
    covered: bool = False  # Only its left edge or its top will show


class StudyPlan(NamedTuple):
    """Places on the screens that have graphs."""

    title: Rect
    rule: int
    hands: Rect  # The first of four rows, from its name to the end of its cards
    graph: Rect
    options: Rect  # The heading of the list
    line: int  # The height of a row of text
    foot: Rect
    strip: Rect  # The first of the three plots
    between: int  # From one plot's top to the next
