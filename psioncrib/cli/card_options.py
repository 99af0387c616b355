"""The options and arguments that the cribbage commands share."""

import re
from collections.abc import Iterable
from functools import partial

import click

from psioncrib.cribbage.cards import Card, CardError, parse_cards
from psioncrib.cribbage.rules import GAME_HOLE, Level, Rules

rules_option = click.option(
    "--rules",
    type=click.Choice(Rules, case_sensitive=False),
    default="psion",
    show_default=True,
    help="Under psion rules, the box's owner leads and a four-card flush in it scores.",
)
LEVEL = click.Choice(Level, case_sensitive=False)


def _scores(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r" *([0-9]{1,3}) *, *([0-9]{1,3}) *", text)
    if not found or max(map(int, found.groups())) >= GAME_HOLE:
        raise click.BadParameter(f"give two scores from 0 to {GAME_HOLE - 1}, such as 95,102")
    return int(found[1]), int(found[2])


scores_option = partial(
    click.option,
    "--scores",
    default="0,0",
    metavar="ME,THEM",
    callback=_scores,
    help="The scores on the board.  [default: 0,0]",
)


def read_cards(words: Iterable[str], size: int, wanted: str) -> tuple[Card, ...]:
    cards = parse_cards(words)
    if len(cards) != size:
        raise CardError(f"give {wanted}, not {len(cards)}")
    return cards
