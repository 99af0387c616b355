"""`match`: plays two computer players against each other: built-in ones, or other programs."""

import re
from functools import cache, partial

import click
from rich.box import SIMPLE_HEAD
from rich.table import Table

from psioncrib.cli.cribbage_options import rules_option
from psioncrib.cli.options import whole_number
from psioncrib.cli.output import console, json_option, print_json
from psioncrib.cli.progress import progress
from psioncrib.cli.workers import MOST_WORKERS, cores, for_worker, in_workers
from psioncrib.cribbage.match import PARTS, MatchStatistics, Outcome, play_pair
from psioncrib.cribbage.outside_engine import EngineError, OutsideEngine
from psioncrib.cribbage.players import Player, make_player
from psioncrib.cribbage.rules import GAME_HOLE, Level, Rules
from psioncrib.printable import printable

_LEVELS = {level.value: level for level in Level}


def _starts(_context: click.Context, _option: click.Parameter, text: str) -> tuple[range, ...]:
    """Parse --scores as a range of starting scores for each of the two players."""
    parts = [re.fullmatch(r" *([0-9]{1,3})(?:-([0-9]{1,3}))? *", each) for each in text.split(",")]
    starts = [
        range(int(part[1]), int(part[2] or part[1]) + 1) if part else range(0) for part in parts
    ]
    if len(starts) > 2 or not all(each and each[-1] < GAME_HOLE for each in starts):
        raise click.BadParameter(f"give scores below {GAME_HOLE}, such as 95,102 or 108-119")
    return starts[0], starts[-1]


@click.command()
@click.argument("first", default="expert")
@click.argument("second", default="club")
@click.option(
    "--games",
    "-n",
    type=whole_number(1, 1_000_000),
    metavar="N",
    default=200,
    show_default=True,
    help="How many, rounded up to an even number.",
)
@rules_option
@click.option(
    "--scores",
    "starts",
    default="0,0",
    metavar="A,B",
    callback=_starts,
    help="Where the two seats start. Either may be a range, and 108-119 alone is for both.",
)
@click.option(
    "--seed",
    type=whole_number(0),
    default=1,
    show_default=True,
    metavar="N",
    help="The seed of the first pair of games.",
)
@click.option(
    "--jobs",
    type=whole_number(1, MOST_WORKERS),
    metavar="N",
    help="Processes.  [default: one a core]",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=10,
    metavar="S",
    show_default=True,
    help="Seconds that an outside engine may take over a move.",
)
@json_option
def match(
    first: str,
    second: str,
    games: int,
    rules: Rules,
    starts: tuple[range, ...],
    seed: int,
    jobs: int | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Play FIRST against SECOND, on the same deals with seats swapped.

    Each is beginner, club, expert, or a command in quotes that speaks the protocol of
    `psioncrib engine`. The default is expert against club.
    """
    players = first, second
    seeds = range(seed, seed + (games + 1) // 2)
    work = partial(_play_pair, players, rules, starts, timeout)
    pairs = []
    with (
        in_workers(work, seeds, min(jobs or cores(), len(seeds))) as played,
        progress(len(seeds), "pairs of games") as bar,
    ):
        for pair in played:
            pairs.append(pair)
            bar.advance()
    statistics = MatchStatistics(pairs)
    if as_json:
        print_json(
            {"players": players, "rules": rules, "seed": seed, "games": len(statistics.games)}
            | {
                "wins": [statistics.wins(0), statistics.wins(1)],
                "skunks": [statistics.skunks(0), statistics.skunks(1)],
            }
            | {"win_rate": statistics.win_rate._asdict(), "points": statistics.margin._asdict()}
            | {"first_dealer_wins": statistics.first_dealer_wins}
            | {"per_deal": [statistics.per_deal(0), statistics.per_deal(1)]}
        )
    else:
        _report([printable(name) for name in players], rules, statistics)


def _play_pair(
    names: tuple[str, str], rules: Rules, starts: tuple[range, ...], timeout: float, seed: int
) -> list[Outcome]:
    players: list[Player] = []
    for seat, name in enumerate(names):
        level = _LEVELS.get(name.lower())
        players.append(make_player(level, seed) if level else _engine(seat, name, timeout))
    try:
        return play_pair(players, rules, seed, starts)
    except EngineError as error:
        raise EngineError(f"{error} (seed {seed})") from error


@cache
def _engine(_seat: int, command: str, timeout: float) -> OutsideEngine:
    """Start an outside program once per worker process and player. `_seat` is only a cache key."""
    return for_worker(lambda: OutsideEngine(command, timeout), OutsideEngine.close)


def _report(names: list[str], rules: Rules, statistics: MatchStatistics) -> None:
    out = console()
    out.print(f"{names[0]} against {names[1]}: {len(statistics.games):,} games, {rules} rules")
    table = Table("", box=SIMPLE_HEAD, pad_edge=False)
    for name in names:
        table.add_column(name, justify="right", max_width=24, overflow="fold")
    table.add_row("Games won", *(f"{statistics.wins(player):,}" for player in (0, 1)))
    table.add_row("  by a skunk", *(f"{statistics.skunks(player):,}" for player in (0, 1)))
    table.add_row("Points a deal")
    means = statistics.per_deal(0), statistics.per_deal(1)
    for part in PARTS:
        title = part.replace("_", "'s ").replace("box", rules.box_name)
        table.add_row(
            f"  {title}", *("-" if mean[part] is None else f"{mean[part]:.2f}" for mean in means)
        )
    out.print(table)
    out.print("Win rate  {:.1%}  (95% interval {:.1%} to {:.1%})".format(*statistics.win_rate))
    out.print(
        "Points    {:+.2f} a game  (95% interval {:+.2f} to {:+.2f})".format(*statistics.margin)
    )
    out.print(f"The first dealer won {statistics.first_dealer_wins:.1%}.")
