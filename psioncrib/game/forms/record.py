"""The record and the series, on the LCD."""

from psioncrib.cribbage.cards import labels
from psioncrib.game.forms.form import Form, asking
from psioncrib.game.scene import NAMES
from psioncrib.game.state import AppState
from psioncrib.game.storage.record import PARTS, Record
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Buttons, Field, Label


def stats(state: AppState) -> Form:
    record = state.folder.record()
    best = record.best_hand
    lines: list[Field] = [
        *_results(record),
        Label(f"Best hand: {labels(best.cards)} for {best.points}" if best else "Best hand: none"),
        Buttons((("enter", "Averages"), ("esc", "Close"))),
    ]
    return Form(Dialog("Statistics", lines), lambda _: "averages")


def averages(state: AppState) -> Form:
    record = state.folder.record()
    lines = [
        Label(part.title, (*record.average_texts(name), f"{part.published:.2f}"))
        for name, part in PARTS.items()
    ]
    return Form(Dialog("Points a deal", [Label("", (*NAMES, "Par")), *lines]))


def series(state: AppState) -> Form:
    record = state.series()
    lines: list[Field] = [
        *_results(record),
        Label("Points ahead", (f"{record.difference:+}", f"{-record.difference:+}")),
        Label(record.skunk_words),
    ]
    dialog = asking("Series", lines, ("n", "New series"), ("esc", "Close"))
    return Form(dialog, lambda key: "new series" if key.folded == ord("n") else None)


def new_series(state: AppState) -> Form:
    buttons = ("y", "Start it"), ("esc", "Cancel")
    dialog = asking("Start a new series?", [Label("Your statistics are kept.")], *buttons)
    return Form(dialog, lambda key: state.new_series() if key.folded == ord("y") else None)


def _results(record: Record) -> list[Label]:
    rows = [Label(title, tuple(map(str, figures))) for title, figures in record.rows().items()]
    return [Label("", NAMES), *rows]
