"""The pages of a hint or a lesson: the reasons, the board, every choice, and each starter.

A *lesson* is the same pages, shown after a move has been made. This module imports NumPy, so the
popups that use it import it only when they are opened.
"""

from collections.abc import Sequence
from dataclasses import replace

from psioncrib.cribbage.cards import Card, labels
from psioncrib.cribbage.coach.advice import analysis_of, explain, ranked, rivals, stake, value_of
from psioncrib.cribbage.coach.board import board_advice
from psioncrib.cribbage.coach.throwing import ThrowAnalysis
from psioncrib.cribbage.strategy.throwing import ThrowValue
from psioncrib.cribbage.strategy.values import MoveValue
from psioncrib.cribbage.view import View
from psioncrib.game.figures import deciding_columns, figure_text, signed
from psioncrib.game.forms.form import PAGING, Form
from psioncrib.game.forms.pages import PagedDialog, Section, table_section, text_section
from psioncrib.game.scene import Backdrop, BoardScene, Table


def lesson(verdict: str, view: View, table: Table, chosen: Sequence[Card] = ()) -> Form:
    """Show the best move and why, over `table`. A move that was `chosen` is compared with it.

    `verdict` starts the title, as in "Hint:" or "Better:".
    """
    values = ranked(view)
    best = values[0]
    made = value_of(view, chosen) if chosen else None
    if made and stake(view, best, made) is None:
        best = made
    others = rivals(view, [best, *(each for each in values if each is not best)])
    title = f"{verdict} {'play' if view.starter else 'throw'} {labels(best.cards)}"
    if made and made is not best:
        others, title = [made], f"{verdict} {labels(best.cards)}, not {labels(made.cards)}"
    first = others[0] if others else None
    reasons = ["There is no other choice."] if view.forced else _texts(view, best, first)
    sections = [text_section(title, reasons)]
    for other in others[1:]:
        sections.append(text_section(f"Why not {labels(other.cards)}?", _texts(view, best, other)))
    advice = [reason.text for reason in board_advice(analysis_of(view))]
    sections.append(text_section("The board", advice, under_board=True))
    if not view.forced:
        sections.append(_choices(view, values, made))
    if first and isinstance(analysis := analysis_of(view), ThrowAnalysis):
        sections += _starters(analysis, [best, first])
    pages = PagedDialog(*sections)

    def backdrop() -> Backdrop:
        if pages.under_board:
            return BoardScene(table)
        return replace(table, cursor=None, thrown=None, lit=frozenset(best.cards))

    return Form(pages, shows_cards=True, backdrop=backdrop, hints=PAGING)


def _texts(view: View, best: MoveValue, other: MoveValue | None) -> list[str]:
    return [reason.text for reason in explain(view, best, other)]


def _choices(view: View, values: Sequence[MoveValue], made: MoveValue | None) -> Section:
    """Return the list of every move, with the values that put them in order."""
    deciding = deciding_columns(values)
    columns = ["Points", "Win", "Skunk"] if "Skunk" in deciding else ["Points", "Win"]
    in_parts = view.starter is None and deciding in ([], ["Win"])
    rows = []
    for number, value in enumerate(values, 1):
        figures = [figure_text(value, column) for column in columns]
        if in_parts and isinstance(value, ThrowValue):
            box = value.box if view.dealer else -value.box
            figures[:1] = f"{value.hand:.1f}", signed(box, ".1f"), signed(value.pegging, ".1f")
        rows.append((f"{number}. {labels(value.cards)}{'•' if value is made else ''}", *figures))
    if in_parts:
        columns[:1] = "Hand", view.rules.box_name.capitalize(), "Peg"
    return table_section(["Play" if view.starter else "Throw", *columns], rows)


def _starters(analysis: ThrowAnalysis, throws: Sequence[MoveValue]) -> list[Section]:
    """Return each throw's mean hand and box for each rank of starter, a few ranks to a page."""
    worths = [analysis.by_starter(throw) for throw in throws]
    ranks, sections = [*worths[0]], []
    for start in range(0, len(ranks), 5):
        shown, rows = ranks[start : start + 5], []
        for throw, worth in zip(throws, worths, strict=True):
            hands, boxes = ([f"{worth[rank][part]:.0f}" for rank in shown] for part in (0, 1))
            rows += [(f"{labels(throw.cards)}: hand", *hands)]
            rows += [(f"  {analysis.view.rules.box_name}", *boxes)]
        sections.append(table_section(["Starter", *(Card(rank, 0).pip for rank in shown)], rows))
    return sections
