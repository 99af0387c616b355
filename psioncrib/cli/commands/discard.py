"""`psioncrib discard`"""

import click
from rich.box import SIMPLE_HEAD
from rich.table import Table

from psioncrib.cli.cribbage_options import rules_option, scores_option
from psioncrib.cli.output import console, json_option, print_json
from psioncrib.cli.reports.cards import advice, bar, in_suits, merged
from psioncrib.cribbage.cards import Card, CardError, labels, names, parse_ranks
from psioncrib.cribbage.rules import Rules
from psioncrib.cribbage.strategy.throwing import ThrowValue, rank_throws
from psioncrib.cribbage.view import View
from psioncrib.game.figures import only_skunk_at_stake, signed


@click.command()
@click.argument("cards", nargs=-1, required=True, metavar="C C C C C C")
@click.option("--dealer", is_flag=True, help="The box is yours.")
@scores_option()
@rules_option
@json_option
def discard(
    cards: tuple[str, ...], dealer: bool, scores: tuple[int, int], rules: Rules, as_json: bool
) -> None:
    """Rank the 15 throws from six cards, by the chance of winning the game.

    Suits may be left out, as in 5 5 2 3 K 10.
    """
    (hand,), assumed = parse_ranks(" ".join(cards))
    if len(hand) != 6:
        raise CardError(f"give six cards, not {len(hand)}")
    view = View(rules, hand, dealer, scores)
    throws = rank_throws(view)
    if as_json:
        print_json(
            {"hand": names(view.hand), "dealer": dealer, "scores": scores, "rules": rules}
            | {"throws": [_entry(throw) for throw in throws]}
        )
    else:
        _report(view, throws, assumed)


def _entry(throw: ThrowValue) -> dict[str, object]:
    return {
        "discard": names(throw.cards),
        "keep": names(throw.kept),
        "hand": {"mean": round(throw.hand, 4), "least": throw.least, "most": throw.most},
        "box": round(throw.box, 4),
        "pegging": round(throw.pegging, 4),
        "points": round(throw.points, 4),
        "win": round(throw.chance, 5),
        "skunks": round(throw.skunks, 5),
    }


def _report(view: View, throws: list[ThrowValue], assumed: frozenset[Card]) -> None:
    out, box = console(), view.rules.box_name
    owner = "your" if view.dealer else "their"
    board = "you {}, them {}".format(*view.scores)
    heading = f"{labels(view.hand)}: {owner} {box}, {board}, {view.rules} rules"
    out.print(in_suits(heading, out.encoding, assumed))
    rows = sorted(merged(throws, assumed), key=lambda throw: -throw.worth)
    for_skunk = only_skunk_at_stake(throws)
    table = Table("Throw", "Keep", box=SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for title in ("Hand", "Range", box.capitalize(), "Peg", "Net", "Skunk" if for_skunk else "Win"):
        table.add_column(title, justify="right")
    table.add_column()
    least = min(throw.worth for throw in rows)
    for throw in rows:
        share = (throw.worth - least) / ((rows[0].worth - least) or 1)
        table.add_row(
            in_suits(labels(throw.cards), out.encoding, assumed),
            in_suits(labels(throw.kept), out.encoding, assumed),
            f"{throw.hand:.2f}",
            f"{throw.least}-{throw.most}",
            signed(throw.box if view.dealer else -throw.box, ".2f"),
            signed(throw.pegging, ".2f"),
            f"{throw.points:z.2f}",
            signed(throw.skunks, ".0%") if for_skunk else f"{throw.chance:.1%}",
            bar(share, out.encoding),
            style="bold" if throw is rows[0] else None,
        )
    out.print(table)
    out.print("Peg is your pegging less theirs. Bars run from the worst throw to the best.")
    for line in advice(view, throws):
        out.print(in_suits(line, out.encoding, assumed))
