"""`psioncrib discard`"""

import re

import click
from rich.box import SIMPLE_HEAD
from rich.table import Table
from rich.text import Text

from psioncrib.cli.card_options import in_suits, read_cards, rules_option
from psioncrib.cli.output import console, json_option, print_json
from psioncrib.cribbage.cards import labels, names
from psioncrib.cribbage.rules import GAME_HOLE, Rules
from psioncrib.cribbage.strategy.throwing import ThrowValue, rank_throws
from psioncrib.cribbage.view import View

_BAR = 10  # Characters


def _scores(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r" *([0-9]{1,3}) *, *([0-9]{1,3}) *", text)
    if not found or max(map(int, found.groups())) >= GAME_HOLE:
        raise click.BadParameter(f"give two scores from 0 to {GAME_HOLE - 1}, such as 95,102")
    return int(found[1]), int(found[2])


@click.command()
@click.argument("cards", nargs=-1, required=True, metavar="C C C C C C")
@click.option("--dealer", is_flag=True, help="The box is yours.")
@click.option("--scores", default="0,0", metavar="ME,THEM", callback=_scores, help="The board.")
@rules_option
@json_option
def discard(
    cards: tuple[str, ...], dealer: bool, scores: tuple[int, int], rules: Rules, as_json: bool
) -> None:
    """Rank the 15 throws from six cards, by the chance of winning the game."""
    view = View(rules, read_cards(cards, 6, "six cards"), dealer, scores)
    throws = rank_throws(view)
    if as_json:
        print_json(
            {"hand": names(view.hand), "dealer": dealer, "scores": scores, "rules": rules}
            | {"throws": [_entry(throw) for throw in throws]}
        )
    else:
        _report(view, throws)


def _entry(throw: ThrowValue) -> dict[str, object]:
    return {
        "discard": names(throw.cards),
        "keep": names(throw.kept),
        "hand": {"mean": round(throw.hand, 4), "least": throw.least, "most": throw.most},
        "box": round(throw.box, 4),
        "pegging": round(throw.pegging, 4),
        "points": round(throw.points, 4),
        "win": round(throw.chance, 5),
    }


def _report(view: View, throws: list[ThrowValue]) -> None:
    out, box = console(), view.rules.box_name
    owner = "your" if view.dealer else "their"
    board = "you {}, them {}".format(*view.scores)
    heading = f"{labels(view.hand)}: {owner} {box}, {board}, {view.rules} rules"
    out.print(in_suits(heading, out.encoding))
    table = Table("Throw", "Keep", box=SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for title in ("Hand", "Range", box.capitalize(), "Peg", "Net", "Win"):
        table.add_column(title, justify="right")
    table.add_column()
    least = min(throw.worth for throw in throws)
    for throw in throws:
        share = (throw.worth - least) / ((throws[0].worth - least) or 1)
        table.add_row(
            in_suits(labels(throw.cards), out.encoding),
            in_suits(labels(throw.kept), out.encoding),
            f"{throw.hand:.2f}",
            f"{throw.least}-{throw.most}",
            f"{throw.box if view.dealer else -throw.box:+.2f}",
            f"{throw.pegging:+.2f}",
            f"{throw.points:.2f}",
            f"{throw.chance:.1%}",
            _bar(share, out.encoding),
            style="bold" if throw is throws[0] else None,
        )
    out.print(table)
    out.print("Peg is your pegging less theirs. Bars run from the worst throw to the best.")


def _bar(share: float, encoding: str) -> Text:
    whole, eighths = divmod(max(round(share * _BAR * 8), 1), 8)
    bar = "█" * whole + " ▏▎▍▌▋▊▉"[eighths] if encoding.startswith("utf") else "#" * whole
    return Text(bar.rstrip(), "green")
