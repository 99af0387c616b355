"""`engine`: answers cribbage requests, one line of JSON each."""

import json
import sys

import click

from psioncrib.cli.cribbage_options import LEVEL, rules_option
from psioncrib.cli.output import print_json
from psioncrib.cribbage.players import make_player
from psioncrib.cribbage.protocol import MAX_MESSAGE, answer
from psioncrib.cribbage.rules import Level, Rules


@click.command()
@rules_option
@click.option("--level", type=LEVEL, default="club", show_default=True)
@click.option("--seed", type=int, default=0, help="Varies the beginner's mistakes.")
def engine(rules: Rules, level: Level, seed: int) -> None:
    """Answer one JSON request a line from standard input.

    \b
    {"op":"discard","hand":["5H","5D","2C","3S","KD","TC"],"dealer":true,"scores":[0,0]}
    {"op":"score","hand":["5H","5D","5C","JS"],"starter":"5S","box":false}
    {"op":"peg","pile":["4C","6D","5H"]}

    The fourth op, play, adds "discarded", "starter" and "plays" to what discard takes.
    """
    player = make_player(level, seed)
    while line := sys.stdin.buffer.readline(MAX_MESSAGE + 1):
        if len(line) > MAX_MESSAGE:
            print_json({"error": f"the request is over the limit of {MAX_MESSAGE:,} bytes"})
            while line and not line.endswith(b"\n"):
                line = sys.stdin.buffer.readline(MAX_MESSAGE)
            continue
        if not line.strip():
            continue
        try:
            request = json.loads(line)
        except (ValueError, RecursionError):
            print_json({"error": "the request is not valid JSON"})
        else:
            print_json(answer(request, player, rules))
