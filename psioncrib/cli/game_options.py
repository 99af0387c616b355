"""The options of the commands that open the game."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import click

from psioncrib.cli.options import parse_keys, whole_number
from psioncrib.game.storage.saved_game import LARGEST_SEED
from psioncrib.game.storage.settings import CHOICES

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


_Command = Callable[..., None]

seed_option = partial(click.option, "--seed", type=whole_number(0, LARGEST_SEED), metavar="N")
keys_option = click.option(
    "--keys",
    callback=parse_keys,
    metavar="KEY,...",
    help="Play these keys with no terminal, such as left,enter*2. Your own games are left alone.",
)
screenshot_option = click.option(
    "--screenshot", type=FILE, metavar="PNG", help="Write the frame after the keys."
)


def setting_options(*names: str) -> Callable[[_Command], _Command]:
    """With no names, all of them."""

    def decorate(command: _Command) -> _Command:
        for name in reversed(names or tuple(_SETTINGS_HELP)):
            choice = click.Choice(CHOICES[name], case_sensitive=False)
            command = click.option(f"--{name}", type=choice, help=_SETTINGS_HELP[name])(command)
        return command

    return decorate


def given_flags(given: Mapping[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in given.items() if value is not None}
