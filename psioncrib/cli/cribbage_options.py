"""The options that the cribbage commands share.

Those that only the game needs import it late, so that `score` starts without it.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import click

from psioncrib.cribbage.rules import GAME_HOLE, Level, Rules
from psioncrib.cribbage.seeds import LARGEST_SEED

_Command = Callable[..., None]

FILE = click.Path(path_type=Path, readable=False)
_SETTINGS_HELP = {
    "rules": "For new games and positions.",
    "level": "Of the opponent, in new games.",
    "machine": "The 240x80 Series 3, or the 480x160 Series 3a.",
    "display": "How the LCD is drawn.",
    "speed": "Of animations.",
    "counting": "Who counts your hand.",
    "feedback": "After which of your errors the coach speaks up.",
    "pace": "Automatic plays forced cards, and goes on by itself.",
    "cutting": "Who cuts for the first box and the starter, in new games.",
    "deck": "The design of the cards.",
    "background": "The colour of the LCD.",
}

screenshot_option = click.option(
    "--screenshot", type=FILE, metavar="PNG", help="Write the frame after the keys."
)
rules_option = click.option(
    "--rules",
    type=click.Choice(Rules, case_sensitive=False),
    default="psion",
    show_default=True,
    help="Under psion rules, the box's owner leads and a four-card flush in it scores.",
)
LEVEL = click.Choice(Level, case_sensitive=False)
opponent_option = click.option(
    "--level",
    type=LEVEL,
    default="expert",
    show_default=True,
    help="How the opponent is assumed to play.",
)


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


def seed_option(*, help: str) -> Callable[[_Command], _Command]:
    from psioncrib.cli.options import whole_number

    return click.option("--seed", type=whole_number(0, LARGEST_SEED), metavar="N", help=help)


def keys_option(command: _Command) -> _Command:
    from psioncrib.cli.options import parse_keys

    text = "Play these keys with no terminal, such as left,enter*2. Your own games are left alone."
    return click.option("--keys", callback=parse_keys, metavar="KEY,...", help=text)(command)


def setting_options(*names: str) -> Callable[[_Command], _Command]:
    """Return a decorator that adds an option for each of these settings, or else for all."""
    from psioncrib.game.storage.settings import CHOICES

    def decorate(command: _Command) -> _Command:
        for name in reversed(names or tuple(_SETTINGS_HELP)):
            choice = click.Choice(CHOICES[name], case_sensitive=False)
            command = click.option(f"--{name}", type=choice, help=_SETTINGS_HELP[name])(command)
        return command

    return decorate


def given_flags(given: Mapping[str, str | None]) -> dict[str, str]:
    """Return the settings that were given on the command line."""
    return {name: value for name, value in given.items() if value is not None}
