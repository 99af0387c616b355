"""`psioncrib stats`"""

import click
from rich.box import SIMPLE_HEAD
from rich.table import Column, Table

from psioncrib.cli.card_options import in_suits
from psioncrib.cli.output import console, json_option, print_json, tell
from psioncrib.cribbage.cards import labels, names
from psioncrib.cribbage.rules import Level
from psioncrib.formats.common import counted
from psioncrib.game.scene import NAMES, PSION, YOU
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.record import PARTS, Record
from psioncrib.host.home import home_folder

_SEATS = {YOU: "you", PSION: "psion", None: None}


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Show your record, and your averages beside the published ones."""
    folder = DataFolder(home_folder())
    record = folder.record()
    series = record.series(folder.settings().series)
    for problem in folder.problems:
        tell(problem)
    if as_json:
        print_json(_document(record, series))
    elif record.results:
        _report(record, series)
    else:
        click.echo("No finished games yet: try `psioncrib play`.")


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
        "series": _results(series),
        "levels": {level: _results(record.against(level)) for level in Level},
    }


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
    averages = _table("Points a deal", *NAMES, "Published")
    for name, part in PARTS.items():
        averages.add_row(part.title, *record.average_texts(name), f"{part.published:.2f}")
    out.print(results, "", averages, "")
    if best := record.best_hand:
        *hand, starter = best.cards
        words = f" Best hand: {best.points}, from {labels(hand)} with {starter.label}"
        out.print(in_suits(words, out.encoding))
    out.print(
        f" This series: you {series.wins(YOU)}, Psion {series.wins(PSION)}, "
        f"points {series.difference:+}. {series.skunk_words}."
    )
