"""The dialogs of training: choosing what to practise, the verdict on an answer, and the summary."""

from dataclasses import replace

from psioncrib.cribbage.cards import labels
from psioncrib.cribbage.scoring import total
from psioncrib.game.forms.coach import comparison
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.pages import PagedDialog, text_section
from psioncrib.game.forms.widgets import GameDialog, buttons, table
from psioncrib.game.narration import tally
from psioncrib.game.state import AppState
from psioncrib.game.training import DRILLS, DrillOptions, TrainingSession, is_right
from psioncrib.keys import Code, Key
from psioncrib.ui.fields import Choice, RefusalError

_TITLES = {name: name.capitalize() for name in DRILLS} | {"errors": "Your own errors"}
_MINUTES = (1, 2, 5, 10, 20)
_HINTS = [("Enter", "next"), ("←→", "more"), ("Esc", "stop")]


def choose(state: AppState) -> Form:
    """Ask which drill to practise, and for how many minutes."""
    drill, offered, seed = state.drill_options
    lengths = sorted({*_MINUTES, offered})
    drills = Choice("Practise", [*_TITLES.values()], DRILLS.index(drill))
    minutes = Choice("Minutes", [*map(str, lengths)], lengths.index(offered))
    return Form(
        GameDialog("Train", [drills, minutes]),
        lambda _: state.train(DrillOptions(DRILLS[drills.value], lengths[minutes.value], seed)),
    )


def verdict(state: AppState) -> Form:
    """Show whether the last answer was right, and why."""
    session = state.session
    if not (session and session.answered):
        raise RefusalError("Nothing has been answered")
    decision = session.marked[-1]
    if decision.kind == "count":
        form = _counted(session)
    else:
        words = "Right:"
        if decision.error:
            words = "Close:" if is_right(decision) else "Better:"
        form = comparison(words, session.in_play, decision)
    return form._replace(
        accept=lambda _: session.go_on(), cancel=session.stop, hot_keys="x", hints=_HINTS
    )


def _counted(session: TrainingSession) -> Form:
    decision, found = session.marked[-1], session.in_play.game.next_count()
    worth = total(found) or "nothing"
    title = f"Right: {worth}" if is_right(decision) else f"It holds {worth}, not {decision.chosen}"
    calls = table(
        *((f"{one.name.capitalize()} {labels(one.cards)}", str(one.points)) for one in found)
    )
    pages = PagedDialog(text_section(title, calls))
    if len(calls) > 4:
        summary = table(*((name, str(points)) for name, points in tally(found)))
        pages = PagedDialog(text_section(title, summary), text_section("In full", calls))
    shown = replace(session.table(), claim=None, total=total(found))
    return Form(pages, shows_cards=True, backdrop=lambda: shown, enter_continues=True)


def training_summary(state: AppState) -> Form:
    """Show the summary of a training session that has ended."""
    session = state.session
    if not (session and session.ended):
        raise RefusalError("No training has ended")
    marked = session.marked
    cost = f"{sum(one.cost for one in marked) / len(marked):.2%}" if marked else "-"
    rows = table(
        ("Right", f"{session.right} of {len(marked)}"),
        ("Cost per decision", cost),
        ("Errors to come back", str(session.outstanding)),
    )
    choices = buttons(enter="Again", esc="Done", x="Exit")

    def leave() -> None:
        state.session = None

    def accept(key: Key) -> str | None:
        leave()
        return "train" if key.code == Code.ENTER else "exit"

    dialog = GameDialog(f"Training: {_TITLES[session.options.drill].lower()}", [*rows, choices])
    return Form(dialog, accept, leave, enter_decides=True)
