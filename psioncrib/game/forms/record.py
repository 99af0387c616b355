"""The record and the series, on the LCD."""

from psioncrib.cribbage.cards import labels
from psioncrib.game.desk import Desk
from psioncrib.game.forms.form import Form
from psioncrib.game.record import PARTS, Record
from psioncrib.game.scene import NAMES
from psioncrib.lcd.dialog import Dialog
from psioncrib.lcd.lines import Buttons, Line, Text


def stats(desk: Desk) -> Form:
    record = desk.store.record()
    best = record.best_hand
    lines: list[Line] = [
        *_results(record),
        Text(f"Best hand: {labels(best.cards)} for {best.points}" if best else "Best hand: none"),
        Buttons((("enter", "Averages"), ("esc", "Close"))),
    ]
    return Form(Dialog("Statistics", lines), lambda: "averages")


def averages(desk: Desk) -> Form:
    record = desk.store.record()
    lines = [
        Text(part.title, (*record.average_texts(name), f"{part.published:.2f}"))
        for name, part in PARTS.items()
    ]
    return Form(Dialog("Points a deal", [Text("", (*NAMES, "Par")), *lines]))


def series(desk: Desk) -> Form:
    record = desk.series()
    lines: list[Line] = [
        *_results(record),
        Text("Points ahead", (f"{record.difference:+}", f"{-record.difference:+}")),
        Text(record.skunk_words),
        Buttons((("n", "New series"), ("esc", "Close"))),
    ]
    dialog = Dialog("Series", lines)
    return Form(dialog, lambda: "new series" if dialog.pressed == "n" else None)


def new_series(desk: Desk) -> Form:
    buttons = Buttons((("y", "Start it"), ("esc", "Cancel")))
    dialog = Dialog("Start a new series?", [Text("Your statistics are kept."), buttons])
    return Form(dialog, lambda: desk.new_series() if dialog.pressed == "y" else None)


def _results(record: Record) -> list[Text]:
    rows = [Text(title, tuple(map(str, figures))) for title, figures in record.rows().items()]
    return [Text("", NAMES), *rows]
