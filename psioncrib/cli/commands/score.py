"""`score`: counts a cribbage hand."""

import click
from rich.table import Table

from psioncrib.cli.cribbage_options import rules_option
from psioncrib.cli.output import console, json_option, print_json
from psioncrib.cli.reports.cards import coloured_cards
from psioncrib.cribbage.cards import CardError, labels, names, parse_cards
from psioncrib.cribbage.rules import Rules
from psioncrib.cribbage.scoring import score_hand, total


@click.command()
@click.argument("cards", nargs=-1, required=True, metavar="C C C C STARTER")
@click.option("--box", "--crib", is_flag=True, help="Count the cards as the box.")
@rules_option
@json_option
def score(cards: tuple[str, ...], box: bool, rules: Rules, as_json: bool) -> None:
    """Count a hand, with every scoring combination.

    Cards are 5H, TD, 10d or J♠, separated by spaces or commas. The starter is last.
    """
    five = parse_cards(cards)
    if len(five) != 5:
        raise CardError(f"give five cards (a hand of four, then the starter), not {len(five)}")
    *hand, starter = five
    found = score_hand(hand, starter, box=box, rules=rules)
    if as_json:
        combinations = [
            {"kind": one.kind, "name": one.name, "cards": names(one.cards), "points": one.points}
            for one in found
        ]
        print_json(
            {"hand": names(hand), "starter": str(starter), "box": box, "rules": rules}
            | {"combinations": combinations, "total": total(found)}
        )
        return
    out = console()
    title = rules.box_name.capitalize() if box else "Hand"
    out.print(coloured_cards(f"{title} {labels(hand)}, starter {starter.label}", out.encoding))
    table = Table("", "", "", box=None, show_header=False)
    table.columns[2].justify = "right"
    for one in found:
        shown = coloured_cards(labels(one.cards), out.encoding)
        table.add_row(one.name.capitalize(), shown, str(one.points))
    table.add_row("Total", "", str(total(found)), style="bold")
    out.print(table)
