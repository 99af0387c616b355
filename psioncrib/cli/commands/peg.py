"""`psioncrib peg`"""

import click
from rich.box import SIMPLE_HEAD
from rich.table import Table
from rich.text import Text

from psioncrib.cli.cribbage_options import rules_option, scores_option
from psioncrib.cli.output import console, json_option, print_json
from psioncrib.cli.reports.cards import advice, bar, in_suits, merged
from psioncrib.cribbage.cards import Card, CardError, labels, names, parse_ranks
from psioncrib.cribbage.coach import effect
from psioncrib.cribbage.position import possible_views, rank_any_starter
from psioncrib.cribbage.rules import Rules
from psioncrib.cribbage.scoring import count
from psioncrib.cribbage.strategy.search import PlayValue
from psioncrib.cribbage.view import View
from psioncrib.game.figures import only_skunk_at_stake, signed


@click.command()
@click.argument("cards", nargs=-1, required=True, metavar="C...")
@click.option("--played", default="", metavar="CARDS", help="All the cards so far, in order.")
@click.option("--mine", default="", metavar="CARDS", help="Yours of those, if a go leaves doubt.")
@click.option("--starter", default="", metavar="C", help="The card turned up.  [default: any]")
@click.option("--discarded", default="", metavar="CARDS", help="The two that you threw.")
@scores_option()
@rules_option
@json_option
def peg(
    cards: tuple[str, ...],
    played: str,
    mine: str,
    starter: str,
    discarded: str,
    scores: tuple[int, int],
    rules: Rules,
    as_json: bool,
) -> None:
    """Rank the cards that you still hold in the play, by the chance of winning the game.

    Who played each card, and so whose box it is, follows from the rules. Suits may be left out:

    \b
      psioncrib peg 4 5 6 --played 9,8 --scores 115,119 --rules standard
    """
    (hand, pile, thrown, turned), assumed = parse_ranks(" ".join(cards), played, discarded, starter)
    if len(thrown) not in (0, 2) or len(turned) > 1:
        raise CardError("give two cards as discarded, and one as the starter")
    view = _reading(View(rules, hand, False, scores, thrown, next(iter(turned), None)), pile, mine)
    plays = rank_any_starter(view)
    if not as_json:
        _report(view, plays, assumed)
        return
    ranked = [
        {"card": str(play.card), "points": round(play.points, 4)}
        | {"win": round(play.chance, 5), "skunks": round(play.skunks, 5)}
        for play in plays
    ]
    print_json(
        {"hand": names(hand), "pile": names(view.pile), "dealer": view.dealer}
        | {"scores": scores, "rules": rules, "plays": ranked}
    )


def _reading(view: View, played: tuple[Card, ...], mine: str) -> View:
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


def _report(view: View, plays: list[PlayValue], assumed: frozenset[Card]) -> None:
    out = console()

    def shown(words: str) -> Text:
        return in_suits(words, out.encoding, assumed)

    place = f"on {labels(view.pile)} ({count(view.pile)})" if view.pile else "to lead"
    box = f"{'your' if view.dealer else 'their'} {view.rules.box_name}"
    board = "you {}, them {}".format(*view.scores)
    out.print(shown(f"{labels(view.hand)} {place}: {box}, {board}, {view.rules} rules"))
    table = Table("Card", "Effect", box=SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    rows, for_skunk = merged(plays, assumed), only_skunk_at_stake(plays)
    for title in ("Peg", "Skunk" if for_skunk else "Win"):
        table.add_column(title, justify="right")
    table.add_column()
    least, most = (pick(play.worth for play in rows) for pick in (min, max))
    for play in rows:
        table.add_row(
            shown(play.card.label),
            effect(view, play.card),
            signed(play.points, ".2f"),
            signed(play.skunks, ".0%") if for_skunk else f"{play.chance:.1%}",
            bar((play.worth - least) / (most - least) if most > least else 1, out.encoding),
            style="bold" if play is rows[0] else None,
        )
    out.print(table)
    out.print("Peg is your pegging from here, less theirs. Bars run from worst to best.")
    for line in advice(view, plays):
        out.print(shown(line))
