"""The places of things on a screen, and the ways in which a card can be shown.

A *seat* is a player's number: 0 for the person, and 1 for Psion, the computer. The *pile* is the
cards played towards 31.
"""

from typing import NamedTuple

from psioncrib.cribbage.cards import Card
from psioncrib.graphics.rect import Rect


class Scoreboard(NamedTuple):
    """The places of the two scores, and of the "BOX" label that marks the dealer, by seat."""

    scores: tuple[Rect, Rect]
    badges: tuple[Rect, Rect]


class TableLayout(NamedTuple):
    """The places of the table's parts on one kind of screen, in its pixels or characters."""

    scoreboard: Scoreboard
    card: Rect  # The hand's first card
    hand_step: int  # From one card's left edge to the next
    # The pile's left edge. A gap keeps its first card from looking like part of the hand.
    pile: int
    pile_step: int
    lift: int  # How far the current card, and Psion's cards in the pile, are raised
    tally: Rect  # The first line of a hand's points. The pile lies here too.
    total: Rect  # The "Total" label. Its number goes underneath.
    starter: int  # The starter's left edge
    rule: int  # The y of the line above the status rows
    status: tuple[Rect, Rect]  # The rows for announcements and for the prompt
    # The cards move down to make room for the coach's advice. These are then their y and their
    # `lift`.
    lowered: tuple[int, int]
    aside: Scoreboard | None  # The scores beside the coach's advice, if there is room
    choices: Rect  # The opening screen's dialog
    note: Rect  # The opening screen's note


class CardFace(NamedTuple):
    """How to show one card."""

    card: Card | None  # None is face down
    current: bool = False  # True if the cursor is on it
    lit: bool = False  # True if it is highlighted
    covered: bool = False  # True if only its left edge or its top will show


class GraphLayout(NamedTuple):
    """Places on the screens that have graphs."""

    title: Rect
    rule: int  # The y of the line under the title
    hands: Rect  # The first row of cards, with its player's name at the left
    laid: int  # The height of a row of cards that have been played
    graph: Rect
    options: Rect  # The heading of the list of a move's choices
    line: int  # The height of a row of text
    foot: Rect  # The bottom row of text
    strip: Rect  # The first plot of progress. There is one each for throws, pegging and counts.
    figures: Rect  # The first row of a table of the player's statistics
    plot_step: int  # From one plot's top to the next
