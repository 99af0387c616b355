"""The coach on the LCD. It is imported late, as NumPy would hold up the first frame."""

from psioncrib.cribbage.cards import labels
from psioncrib.game.forms.form import Form
from psioncrib.game.in_play import RefusalError
from psioncrib.game.scene import YOU
from psioncrib.game.state import AppState
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Label


def hint(state: AppState) -> Form:
    from psioncrib.cribbage import coach

    in_play = state.at_table()
    if not in_play.choosing:
        raise RefusalError("There is no card to choose")
    cards, reasons = coach.hint(in_play.game.view(YOU))
    advice = f"Hint: {'throw' if len(cards) == 2 else 'play'} {labels(cards)}"
    return Form(Dialog(advice, [*map(Label, reasons)]), lambda _: in_play.advise(cards))


def review(state: AppState) -> Form:
    from psioncrib.cribbage.review import review, spell

    found = review(state.at_table().game)
    if not found.deals:
        raise RefusalError("Finish a deal first")
    lines = [
        Label("Best moves", (f"{found.sound} of {len(found.decisions)}",)),
        Label("Your errors", (f"{0 - found.errors:+.1%}",)),
        Label("Psion's errors", (f"{found.gifts:+.1%}",)),
        Label("Luck", (f"{found.luck:+.1%}",), rule=found.worst is not None),
    ]
    if worst := found.worst:
        slip = f"Deal {worst.deal}, {worst.kind} {spell(worst.chosen)}"
        lines += [Label(slip, (f"{0 - worst.cost:+.1%}",)), Label(f"Better: {spell(worst.best)}")]
    return Form(Dialog("What moved your chance", lines))
