"""The forms that show the statistics and the series."""

from psioncrib.cribbage.cards import labels
from psioncrib.formats.dtext import Align
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.widgets import GameDialog, KeyOffer, buttons, table
from psioncrib.game.scene import NAMES
from psioncrib.game.state import AppState
from psioncrib.game.storage.record import PARTS, Record
from psioncrib.ui.fields import TextLine


def stats(state: AppState) -> Form:
    record = state.folder.record()
    best = record.best_hand
    lines = [
        *table(("Statistics", *NAMES), *_results(record), rule_under=0),
        TextLine(
            f"Best hand: {labels(best.cards)} for {best.points}" if best else "Best hand: none"
        ),
        TextLine(f"Hinted {len(record.hinted().results)}, left as practice {record.undone}"),
        KeyOffer("Enter", "averages"),
    ]
    return Form(GameDialog("", lines), lambda _: "averages")


def averages(state: AppState) -> Form:
    record = state.folder.record()
    rows = [
        (part.title, *record.average_texts(name), f"{part.published:.2f}")
        for name, part in PARTS.items()
    ]
    return Form(GameDialog("", table(("Points a deal", *NAMES, "Par"), *rows, rule_under=0)))


def series(state: AppState) -> Form:
    record = state.series()
    ahead = "Points ahead", f"{record.difference:+}", f"{-record.difference:+}"
    lines = [
        *table(("This series", *NAMES), *_results(record), ahead, rule_under=0),
        TextLine(record.skunk_words),
        KeyOffer("N", "a new series"),
    ]
    return Form(GameDialog("", lines), lambda key: "new series" if key.folded == ord("n") else None)


def new_series(state: AppState) -> Form:
    lines = [
        TextLine("Your statistics are kept.", Align.CENTRE),
        buttons(y="Start it", esc="Cancel"),
    ]
    dialog = GameDialog("Start a new series?", lines)
    return Form(dialog, lambda key: state.new_series() if key.folded == ord("y") else None)


def _results(record: Record) -> list[tuple[str, ...]]:
    return [(title, *map(str, figures)) for title, figures in record.rows().items()]
