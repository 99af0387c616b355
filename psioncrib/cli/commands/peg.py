"""`peg`: ranks the cards that a player can play next in the pegging."""

import click
from rich.box import SIMPLE_HEAD
from rich.table import Table

from psioncrib.cli.cribbage_options import opponent_option, rules_option, scores_option
from psioncrib.cli.output import console, json_option, print_json
from psioncrib.cli.reports import advice
from psioncrib.cli.reports.cards import coloured_cards
from psioncrib.cribbage.cards import Card, CardError, labels, names, parse_ranks
from psioncrib.cribbage.coach.advice import ranked, rivals
from psioncrib.cribbage.position import possible_views
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.scoring import count, score_play, total
from psioncrib.cribbage.strategy.values import MoveValue
from psioncrib.cribbage.view import View
from psioncrib.game.figures import figure_text, signed


@click.command()
@click.argument("cards", nargs=-1, required=True, metavar="C...")
@click.option("--played", default="", metavar="CARDS", help="All the cards so far, in order.")
@click.option("--mine", default="", metavar="CARDS", help="Yours of those, if a go leaves doubt.")
@click.option("--starter", default="", metavar="C", help="The card turned up.  [default: any]")
@click.option("--discarded", default="", metavar="CARDS", help="The two that you threw.")
@scores_option()
@opponent_option
@rules_option
@json_option
def peg(
    cards: tuple[str, ...],
    played: str,
    mine: str,
    starter: str,
    discarded: str,
    scores: tuple[int, int],
    level: Level,
    rules: Rules,
    as_json: bool,
) -> None:
    """Rank the cards that you still hold in the play, by the chance of winning, and say why.

    Who played each card, and so whose box it is, follows from the rules. Suits may be left out:

    \b
      psioncrib peg 4 5 6 --played 9,8 --scores 115,119 --rules standard
    """
    (hand, pile, thrown, turned), assumed = parse_ranks(" ".join(cards), played, discarded, starter)
    if len(thrown) not in (0, 2) or len(turned) > 1:
        raise CardError("give two cards as discarded, and one as the starter")
    known = View(rules, hand, False, scores, thrown, next(iter(turned), None), opponent=level)
    view = _position(known, pile, mine)
    plays = list(ranked(view))
    if not as_json:
        _report(view, plays, assumed)
        return
    entries = [
        {"card": str(play.cards[0]), "points": round(play.points, 4)}
        | {"win": round(play.chance, 5), "skunks": round(play.skunks, 5)}
        | {"reasons": advice.reasons_document(view, plays[0], play)}
        for play in plays
    ]
    print_json(
        {"hand": names(hand), "pile": names(view.pile), "dealer": view.dealer}
        | {"scores": scores, "rules": rules, "level": level}
        | {"board": advice.board_document(view), "plays": entries}
    )


def _position(view: View, played: tuple[Card, ...], mine: str) -> View:
    """Return the position after the `played` cards, working out who played each one."""

    def own(reading: View) -> list[Card]:
        return [card for is_mine, card in reading.plays if is_mine]

    wanted = sorted(card.rank for card in parse_ranks(mine)[0][0])
    if len(view.hand) > 4:
        raise CardError(f"give the cards that you still hold, up to four, not {len(view.hand)}")
    if len(view.hand) < 4 and not played:
        raise CardError("give all four of your cards, or else --played with the cards so far")
    found = possible_views(view, played)
    if not found:
        raise CardError("it cannot be your turn after those cards: --played lists both players'")
    found = [each for each in found if not mine or sorted(c.rank for c in own(each)) == wanted]
    if not found:
        raise CardError("--mine must be the cards of --played that you played, and all of them")
    ways = dict.fromkeys(" ".join(card.pip for card in sorted(own(each))) for each in found)
    if len(ways) > 1:
        raise CardError("say which cards you played: --mine '" + "' or '".join(ways) + "'")
    return found[0]


def _report(view: View, plays: list[MoveValue], assumed: frozenset[Card]) -> None:
    out, rows = console(), advice.merged(plays, assumed)
    place = f"on {labels(view.pile)} ({count(view.pile)})" if view.pile else "to lead"
    title = f"{labels(view.hand)} {place}: {advice.heading(view)}"
    out.print(coloured_cards(title, out.encoding, assumed))
    table = Table("Card", "Effect", box=SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    last = advice.last_columns(rows)
    for column in ("Peg", *last):
        table.add_column(column, justify="right")
    for play, bar in zip(rows, advice.bars(rows, out.encoding), strict=True):
        table.add_row(
            coloured_cards(labels(play.cards), out.encoding, assumed),
            _effect((*view.pile, *play.cards)),
            signed(play.points, ".2f"),
            *(figure_text(play, column) for column in last),
            bar,
            style="bold" if play is rows[0] else None,
        )
    out.print(table)
    out.print("Peg is your pegging from here, less his.")
    advice.print_advice(out, view, rows, rivals(view, rows), assumed)


def _effect(pile: tuple[Card, ...]) -> str:
    if found := score_play(pile):
        return f"Scores {total(found)}: {', '.join(one.name for one in found)}"
    return f"Makes {count(pile)}"
