"""`train`: timed practice at throws, counting and pegging."""

from pathlib import Path

import click

from psioncrib.cli.cribbage_options import (
    given_flags,
    keys_option,
    screenshot_option,
    seed_option,
    setting_options,
)
from psioncrib.cli.game_run import run_game
from psioncrib.cli.options import rom_option, whole_number
from psioncrib.game.startup import Startup
from psioncrib.game.state import AppState
from psioncrib.game.training import DRILLS, MINUTES, DrillOptions
from psioncrib.host.script import Script


@click.command()
@click.argument(
    "drill", required=False, type=click.Choice(DRILLS, case_sensitive=False), metavar="[DRILL]"
)
@click.option(
    "--minutes",
    type=whole_number(1, 60),
    default=MINUTES,
    show_default=True,
    metavar="N",
    help="How long it lasts, up to an hour.",
)
@setting_options("rules", "machine", "display")
@rom_option
@seed_option(help="Ask the same positions each time.")
@keys_option
@screenshot_option
def train(
    drill: str | None,
    minutes: int,
    seed: int | None,
    keys: Script | None,
    screenshot: Path | None,
    **given: str | None,
) -> None:
    """Practise throws, counting, pegging or your own past errors, at the table.

    DRILL is throws, counting, pegging or errors. Without it, you choose on the screen. Each answer
    is marked and explained, and one that is wrong comes back until you get it right.
    """

    def begin(state: AppState) -> str | None:
        state.drill_options = DrillOptions(drill or DRILLS[0], minutes, seed)
        if drill is None:
            return "train"
        state.train(state.drill_options)
        return None

    run_game(Startup(given_flags(given), begin), keys, screenshot)
