"""`play`: the cribbage game."""

from pathlib import Path

import click
from click.core import ParameterSource

from psioncrib.cli.cribbage_options import (
    FILE,
    given_flags,
    keys_option,
    scores_option,
    screenshot_option,
    seed_option,
    setting_options,
)
from psioncrib.cli.game_run import run_game
from psioncrib.cli.options import record_option, rom_option
from psioncrib.cribbage.best_of import LENGTHS
from psioncrib.cribbage.game import Start
from psioncrib.game.scene import PSION, YOU
from psioncrib.game.startup import Startup
from psioncrib.game.state import AppState
from psioncrib.game.storage.saved_game import load_game
from psioncrib.host.script import Script


def _odd(_context: click.Context, _option: click.Parameter, games: int | None) -> int | None:
    if games is not None and games not in LENGTHS:
        raise click.BadParameter(f"give an odd number from {LENGTHS[0]} to {LENGTHS[-1]}")
    return games


@click.command()
@setting_options()
@seed_option(help="Start the game that has this seed.")
@scores_option(help="Start a practice game from this place on the board.")
@click.option(
    "--dealer/--pone", default=None, help="In practice, the first box is yours, or Psion's."
)
@click.option("--best-of", type=int, callback=_odd, metavar="N", help="Start a match. N is odd.")
@click.option("--save", type=FILE, metavar="FILE", help="Save to FILE after every move.")
@click.option("--load", type=FILE, metavar="FILE", help="Go on with the game in FILE.")
@click.option("--font", "font_file", type=FILE, metavar="FON", help="Use a Series 3 font.")
@rom_option
@click.option("--keep", is_flag=True, help="Keep --rom and the other settings given here.")
@keys_option
@screenshot_option
@record_option
def play(
    seed: int | None,
    scores: tuple[int, int],
    dealer: bool | None,
    best_of: int | None,
    save: Path | None,
    load: Path | None,
    font_file: Path | None,
    keep: bool,
    keys: Script | None,
    screenshot: Path | None,
    record: Path | None,
    **given: str | None,
) -> None:
    """Play the 1994 Psion game. It is saved after every move.

    Left and right choose a card, and Enter throws or plays it. F1 is help, Tab is the menu, and
    X exits. Flags last for one run; what you choose in the menu is kept.
    """
    placed = click.get_current_context().get_parameter_source("scores") != ParameterSource.DEFAULT
    starts = {
        "--seed": seed is not None,
        "--scores": placed,
        "--dealer" if dealer else "--pone": dealer is not None,
        "--best-of": best_of,
    }
    starter = next((flag for flag, given in starts.items() if given), None)
    if starter and load:
        raise click.UsageError(f"{starter} starts a new game, so it cannot go with --load.")
    practice = placed or dealer is not None
    if practice and best_of:
        raise click.UsageError("A match starts level and with a cut, so it takes no position.")
    if keep and (keys is not None or screenshot):
        raise click.UsageError("--keys and --screenshot leave your settings alone, so omit --keep.")
    position = Start({True: YOU, False: PSION, None: None}[dealer], scores) if practice else None

    def begin(state: AppState) -> None:
        if starter:
            state.start(seed, cut=seed is None, position=position, best_of=best_of)

    start = Startup(given_flags(given), begin, load, load_game(load) if load else None, font_file)
    run_game(start, keys, screenshot, save, record=record, keep=keep)
