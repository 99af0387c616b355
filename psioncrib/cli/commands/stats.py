"""`stats`: the player's record, averages and progress.

The *record* is the results of finished games. A game's *costs* are the chance of winning that the
player's decisions gave up, compared with the best moves.
"""

import click
from rich.box import SIMPLE_HEAD
from rich.table import Column, Table

from psioncrib.cli.output import console, json_option, print_json, tell
from psioncrib.cli.progress import progress
from psioncrib.cli.reports.cards import coloured_cards
from psioncrib.cli.workers import cores, in_workers
from psioncrib.cribbage.cards import labels, names
from psioncrib.cribbage.rules import Level
from psioncrib.displays.terminal.charset import Charset
from psioncrib.formats.common import counted
from psioncrib.game.paint.bars import bar_rows, bar_width, scaled, spaced
from psioncrib.game.scene import NAMES, PSION, YOU
from psioncrib.game.storage.costs import (
    SKILLS,
    CostTotal,
    GameCosts,
    add_up,
    analyse_file,
    by_skill,
    in_stretches,
)
from psioncrib.game.storage.finished_games import (
    FinishedGame,
    FinishedGames,
    unanalysed,
    without_practice,
)
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.record import PARTS, Record
from psioncrib.storage.home import home_folder

_SEATS = {YOU: "you", PSION: "psion", None: None}
_PLOT_WIDTH = 60  # In characters.


@click.command()
@click.option(
    "--price", is_flag=True, help="First work out the costs of every game that lacks them."
)
@json_option
def stats(price: bool, as_json: bool) -> None:
    """Show your record, your averages beside the published ones, and your progress."""
    folder = DataFolder(home_folder())
    finished = folder.finished()
    games = without_practice(finished)
    if price:
        _analyse_all(folder.games, unanalysed(games))
    folder.games.analyse_latest(games)
    record = folder.record(finished)
    series = record.series(folder.settings().series)
    costs = [game.costs for game in games if game.costs]
    for problem in folder.problems:
        tell(problem)
    if as_json:
        print_json(_document(record, series) | {"progress": _progress(costs, len(games))})
    elif record.results:
        _report(record, series)
        _plot(costs, len(games))
    else:
        practice = len(record.practice)
        aside = f", but for {counted(practice, 'practice game')}" if practice else ""
        click.echo(f"No finished games yet{aside}: try `psioncrib play`.")


def _analyse_all(stored: FinishedGames, games: list[FinishedGame]) -> None:
    """Analyse the games on every core. What is done is kept, even if the rest is interrupted."""
    paths = [stored.path_of(game) for game in games]
    with (
        in_workers(analyse_file, paths, min(cores(), len(paths) or 1), at_once=4) as analysed,
        progress(len(games), "games") as bar,
    ):
        for game, costs in zip(games, analysed, strict=True):
            stored.set_costs(game, costs)
            stored.index.write()
            bar.advance()


def _results(record: Record) -> dict[str, object]:
    return {
        "games": len(record.results),
        "wins": record.wins(YOU),
        "losses": record.wins(PSION),
        "skunks": {_SEATS[seat]: record.skunks(seat) for seat in (YOU, PSION)},
        "double_skunks": {_SEATS[seat]: record.skunks(seat, double=True) for seat in (YOU, PSION)},
        "points_difference": record.difference,
        "skunk_holder": _SEATS[record.skunk_holder],
    }


def _document(record: Record, series: Record) -> dict[str, object]:
    best = record.best_hand
    return _results(record) | {
        "best_hand": best and {"points": best.points, "cards": names(best.cards)},
        "averages": {
            name: {_SEATS[seat]: record.average(name, seat) for seat in (YOU, PSION)}
            | {"published": part.published}
            for name, part in PARTS.items()
        },
        "hinted": {"games": len(record.hinted().results), "wins": record.hinted().wins(YOU)},
        "practice": {"games": record.exercises + record.undone, "undone": record.undone},
        "matches": {_SEATS[seat]: record.matches(seat) for seat in (YOU, PSION)},
        "series": _results(series),
        "levels": {level: _results(record.against(level)) for level in Level},
    }


def _progress(costs: list[GameCosts], games: int) -> dict[str, object]:
    def entry(total: CostTotal) -> dict[str, object]:
        points = total.points / total.decisions if total.decisions else None
        figures = {"cost": total.mean, "points": points} | total.level_means
        return {"decisions": total.decisions, **figures}

    document: dict[str, object] = {"priced": len(costs), "unpriced": games - len(costs)}
    for kind, totals in by_skill(costs).items():
        stretches = [entry(stretch) for stretch in in_stretches(totals)]
        document[SKILLS[kind].lower()] = entry(add_up(totals)) | {"stretches": stretches}
    return document


def _plot(costs: list[GameCosts], games: int) -> None:
    out = console()
    charset = Charset(unicode=out.encoding.startswith("utf"))
    out.print(
        f"\n Chance of winning lost per decision: {counted(len(costs), 'game')}, oldest first"
    )
    for kind, totals in by_skill(costs).items():
        whole = add_up(totals)
        if whole.decisions:
            shares, most = scaled([bar.mean for bar in in_stretches(totals)])
            rows = bar_rows(spaced(shares, bar_width(_PLOT_WIDTH, len(shares))), 3)
            over = counted(whole.decisions, "decision")
            out.print(f"\n {SKILLS[kind]}: {whole.mean_text} on average, over {over}")
            club, expert = (f"{mean:.2%}" for mean in whole.level_means.values())
            out.print(f" In the same positions, Club loses {club} and Expert {expert}")
            for scale, row in zip((f"{most:.2%}", "", "0"), rows, strict=True):
                out.print(f" {scale:>7} {row}".translate(charset).rstrip())
    if waiting := games - len(costs):
        out.print(
            f"\n Still to be analysed: {counted(waiting, 'game')}. "
            "That is done as you play, or by --price."
        )


def _table(*titles: str) -> Table:
    columns = (Column(title, justify="right") for title in titles[1:])
    return Table(Column(titles[0], min_width=18), *columns, box=SIMPLE_HEAD, show_edge=False)


def _report(record: Record, series: Record) -> None:
    out = console()
    results = _table(counted(len(record.results), "game"), *NAMES)
    for title, figures in record.rows().items():
        results.add_row(title, *map(str, figures))
    for level in Level:
        if (games := record.against(level)).results:
            results.add_row(f"Won at {level} level", str(games.wins(YOU)), str(games.wins(PSION)))
    if (hinted := record.hinted()).results:
        results.add_row("Won in hinted games", str(hinted.wins(YOU)), str(hinted.wins(PSION)))
    if any(matches := [record.matches(seat) for seat in (YOU, PSION)]):
        results.add_row("Matches won", *map(str, matches))
    averages = _table("Points a deal", *NAMES, "Published")
    for name, part in PARTS.items():
        averages.add_row(part.title, *record.average_texts(name), f"{part.published:.2f}")
    out.print(results, "", averages, "")
    if best := record.best_hand:
        *hand, starter = best.cards
        words = f" Best hand: {best.points}, from {labels(hand)} with {starter.label}"
        out.print(coloured_cards(words, out.encoding))
    out.print(
        f" This series: you {series.wins(YOU)}, Psion {series.wins(PSION)}, "
        f"points {series.difference:+}. {series.skunk_words}."
    )
    if hinted.results or record.undone or record.exercises:
        out.print(
            f" Hinted: {counted(len(hinted.results), 'game')}. Not counted: {record.undone} left "
            f"as practice, {record.exercises} begun as practice."
        )
