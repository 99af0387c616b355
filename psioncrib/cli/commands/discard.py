"""`discard`: ranks the ways to throw two of six cards into the box (the crib)."""

from collections.abc import Sequence

import click
from rich.box import SIMPLE_HEAD
from rich.table import Table

from psioncrib.cli.cribbage_options import opponent_option, rules_option, scores_option
from psioncrib.cli.output import console, json_option, print_json
from psioncrib.cli.reports import advice
from psioncrib.cli.reports.cards import coloured_cards
from psioncrib.cribbage.cards import Card, CardError, labels, names, parse_ranks
from psioncrib.cribbage.coach.advice import analysis_of, rivals
from psioncrib.cribbage.coach.throwing import ThrowAnalysis
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.strategy.throwing import ThrowValue
from psioncrib.cribbage.strategy.values import MoveValue
from psioncrib.cribbage.view import View
from psioncrib.game.figures import figure_text, signed


@click.command()
@click.argument("cards", nargs=-1, required=True, metavar="C C C C C C")
@click.option("--dealer/--pone", help="The box is yours, or his.  [default: pone]")
@click.option("--versus", metavar="C,C", help="Compare the best throw with this one.")
@scores_option()
@opponent_option
@rules_option
@json_option
def discard(
    cards: tuple[str, ...],
    dealer: bool,
    versus: str | None,
    scores: tuple[int, int],
    level: Level,
    rules: Rules,
    as_json: bool,
) -> None:
    """Rank the 15 throws from six cards, by the chance of winning the game, and say why.

    Suits may be left out, as in 5 5 2 3 K 10.
    """
    (hand,), assumed = parse_ranks(" ".join(cards))
    if len(hand) != 6:
        raise CardError(f"give six cards, not {len(hand)}")
    view = View(rules, hand, dealer, scores, opponent=level)
    analysis = analysis_of(view)
    assert isinstance(analysis, ThrowAnalysis)
    rows = sorted(
        advice.merged(analysis.values, assumed), key=lambda row: row.rank_key, reverse=True
    )
    others = rivals(view, rows)
    if versus is not None and (named := _named(versus, rows, assumed)) is not rows[0]:
        others = [named]
    if as_json:
        print_json(
            {"hand": names(view.hand), "dealer": dealer, "scores": scores, "rules": rules}
            | {"level": level, "board": advice.board_document(view)}
            | {"throws": [_entry(analysis, throw) for throw in analysis.values]}
        )
    else:
        _report(analysis, rows, others, assumed)


def _named(text: str, throws: Sequence[ThrowValue], assumed: frozenset[Card]) -> ThrowValue:
    """Return the best throw that has these two cards or ranks."""
    (cards,), any_suit = parse_ranks(text)
    for throw in throws:
        same_ranks = sorted(card.rank for card in cards) == [card.rank for card in throw.cards]
        suited = set(cards) - any_suit
        if same_ranks and (suited <= set(throw.cards) or set(throw.cards) <= assumed):
            return throw
    raise CardError("--versus must be two of the six cards")


def _entry(analysis: ThrowAnalysis, throw: ThrowValue) -> dict[str, object]:
    return {
        "discard": names(throw.cards),
        "keep": names(throw.kept),
        "hand": {"mean": round(throw.hand, 4), "least": throw.least, "most": throw.most},
        "box": round(throw.box, 4),
        "pegging": round(throw.pegging, 4),
        "points": round(throw.points, 4),
        "win": round(throw.chance, 5),
        "skunks": round(throw.skunks, 5),
        "reasons": advice.reasons_document(analysis.view, analysis.values[0], throw),
        "starters": [
            {"rank": Card(rank, 0).pip, "hand": round(hand, 4), "box": round(box, 4)}
            for rank, (hand, box) in analysis.by_starter(throw).items()
        ],
    }


def _report(
    analysis: ThrowAnalysis,
    rows: list[ThrowValue],
    others: list[MoveValue],
    assumed: frozenset[Card],
) -> None:
    out, view, last = console(), analysis.view, advice.last_columns(rows)
    out.print(coloured_cards(f"{labels(view.hand)}: {advice.heading(view)}", out.encoding, assumed))
    table = Table("Throw", "Keep", box=SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for title in ("Hand", "Range", view.rules.box_name.capitalize(), "Peg", "Net", *last):
        table.add_column(title, justify="right")
    with_bars = len(last) == 1  # Two last columns leave no room for the bars.
    for throw, bar in zip(rows, advice.bars(rows, out.encoding), strict=True):
        table.add_row(
            coloured_cards(labels(throw.cards), out.encoding, assumed),
            coloured_cards(labels(throw.kept), out.encoding, assumed),
            f"{throw.hand:.2f}",
            f"{throw.least}-{throw.most}",
            signed(throw.box if view.dealer else -throw.box, ".2f"),
            signed(throw.pegging, ".2f"),
            f"{throw.points:z.2f}",
            *(figure_text(throw, column) for column in last),
            *([bar] if with_bars else []),
            style="bold" if throw is rows[0] else None,
        )
    out.print(table)
    out.print("Peg is your pegging less his.")
    advice.print_advice(out, view, rows, others, assumed)
    out.print(_starters(analysis, [rows[0], *others], assumed, out.encoding))


def _starters(
    analysis: ThrowAnalysis, throws: list[MoveValue], assumed: frozenset[Card], encoding: str
) -> Table:
    """Return each throw's mean hand and box, for each rank of starter."""
    table = Table("Throw", "Starter", box=SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for rank in analysis.by_starter(throws[0]):
        table.add_column(Card(rank, 0).pip, justify="right")
    for throw in throws:
        hands, boxes = zip(*analysis.by_starter(throw).values(), strict=True)
        name = coloured_cards(labels(throw.cards), encoding, assumed)
        table.add_row(name, "Hand", *(f"{hand:.0f}" for hand in hands))
        table.add_row("", analysis.view.rules.box_name.title(), *(f"{box:.0f}" for box in boxes))
    return table
