"""`review`: compares each decision of a game with the best."""

from dataclasses import asdict
from pathlib import Path

import click
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Table

from psioncrib.cli.cribbage_options import given_flags, setting_options
from psioncrib.cli.options import rom_option
from psioncrib.cli.output import console, json_option, print_json
from psioncrib.cli.reports.cards import coloured_cards
from psioncrib.cribbage import review as reviewing
from psioncrib.cribbage.cards import labels, names
from psioncrib.cribbage.game import Game
from psioncrib.cribbage.review import Decision, Review
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import counted
from psioncrib.game.figures import signed
from psioncrib.game.narration import WINS
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.saved_game import SavedGame, load_game
from psioncrib.storage.home import home_folder


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--all", "everything", is_flag=True, help="List the best moves too.")
@click.option("--table", is_flag=True, help="Walk through it at the table, with the cards face up.")
@setting_options("machine", "display")
@rom_option
@json_option
def review(
    file: Path | None, everything: bool, table: bool, as_json: bool, **given: str | None
) -> None:
    """Compare each decision of a game with the best, and separate luck from skill.

    FILE is a saved game. Without it, your last finished game is reviewed.
    """
    if table and (everything or as_json):
        raise click.UsageError("--table prints nothing, so it cannot go with --all or --json.")
    flags = given_flags(given)
    if flags and not table:
        raise click.UsageError(f"--{next(iter(flags))} goes only with --table.")
    save = _game(file, DataFolder(home_folder()))
    if table:
        _walk_through(save, flags)
        return
    game = save.game()
    found = reviewing.review(game, 0, save.level)
    if as_json:
        print_json(_document(game, found) | {"level": save.level})
        return
    out = console()
    result = "Unfinished" if game.winner is None else WINS[game.winner]
    scores = "you {}, Psion {}".format(*game.scores)
    out.print(f"{result}: {scores} ({game.rules} rules, seed {game.seed})", style="bold")
    if save.practice:
        out.print("It is practice, so it is not in your record.")
    elif save.hinted:
        out.print(f"You had a hint for {counted(len(save.hinted), 'move')}.")
    if not found.deals:
        out.print("No deal has been finished, so there is nothing to review yet.")
        return
    out.print(_deals(game, found))
    if listed := [one for one in found.decisions if everything or one.error]:
        out.print(_decisions(out, listed))
    opponent = save.level.capitalize()
    out.print(f"Percentages are your chance of winning against {opponent}, and changes in it.")
    out.print(
        f"{found.sound_decisions} of your {len(found.decisions)} decisions were best, or as good."
    )
    skill = found.gifts - found.errors
    out.print(
        f"Skill {signed(skill)}: your errors {signed(-found.errors)}, Psion's {signed(found.gifts)}"
    )
    out.print(f"Luck  {signed(found.luck)}")


def _game(path: Path | None, folder: DataFolder) -> SavedGame:
    """Return the named game, or else the last one finished, or else the last one played."""
    if path is not None:
        return load_game(path)
    if save := folder.last_finished() or next(folder.unfinished(), None):
        return save
    raise PsioncribError(next(iter(folder.problems), "no game to review yet: try `psioncrib play`"))


def _walk_through(save: SavedGame, flags: dict[str, str]) -> None:
    from psioncrib.cli.game_run import run_game
    from psioncrib.game.startup import Startup
    from psioncrib.game.state import AppState

    def begin(state: AppState) -> str:
        state.to_review = save
        return "walk"

    run_game(Startup(flags, begin))


def _document(game: Game, found: Review) -> dict[str, object]:
    return {
        "rules": game.rules,
        "seed": game.seed,
        "scores": game.scores,
        "finished": game.winner is not None,
        "errors": found.errors,
        "gifts": found.gifts,
        "luck": found.luck,
        "deals": [asdict(deal) | {"luck": deal.luck} for deal in found.deals],
        "decisions": [
            {"deal": one.deal, "kind": one.kind, "held": names(one.held), "pile": names(one.pile)}
            | {"starter": one.starter and str(one.starter)}
            | {"chosen": _plain(one.chosen), "best": _plain(one.best)}
            | {"cost": one.cost, "points": one.points, "error": one.error}
            for one in found.decisions
        ],
    }


def _plain(choice: reviewing.Choice) -> object:
    return choice if isinstance(choice, int) else names(choice)


def _deals(game: Game, found: Review) -> Table:
    table = Table("Deal", game.rules.box_name.capitalize(), box=SIMPLE_HEAD, pad_edge=False)
    for title in ("Score", "Your errors", "Psion's", "Luck", "Chance"):
        table.add_column(title, justify="right")
    first = found.deals[0].before
    name, scores = "Cut" if game.start.dealer is None else "Start", game.start.scores
    score = "{}-{}".format(*scores) if any(scores) else ""
    table.add_row(name, "", score, "", "", signed(first - found.start), f"{first:.1%}")
    for deal in found.deals:
        table.add_row(
            str(deal.number),
            "You" if deal.dealer else "Psion",
            "{}-{}".format(*deal.scores),
            *(signed(change) if change else "" for change in (-deal.errors, deal.gifts)),
            signed(deal.luck),
            f"{deal.after:.1%}",
        )
    return table


def _decisions(out: Console, decisions: list[Decision]) -> Table:
    table = Table(
        "Deal", "Position", "Yours", "Best", box=SIMPLE_HEAD, pad_edge=False, collapse_padding=True
    )
    table.add_column("Points", justify="right")
    table.add_column("Chance", justify="right")
    for one in decisions:
        verb = "Lead" if one.kind == "play" and not one.pile else one.kind.capitalize()
        position = f"{verb} {labels(one.held)}" + (f" on {labels(one.pile)}" if one.pile else "")
        if one.kind == "count" and one.starter:
            position += f" with {one.starter.label}"
        cells = (position, reviewing.choice_text(one.chosen), reviewing.choice_text(one.best))
        chance = f"skunk {signed(-one.skunks, '.0%')}" if one.skunk_error else signed(-one.cost)
        costs = (signed(-one.points, ".1f"), chance) if one.chosen != one.best else ()
        table.add_row(
            str(one.deal), *(coloured_cards(cell, out.encoding) for cell in cells), *costs
        )
    return table
