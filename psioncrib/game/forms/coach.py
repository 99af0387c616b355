"""The coach on the LCD. It is imported late, as NumPy would hold up the first frame."""

from psioncrib.cribbage.cards import labels
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.widgets import GameDialog, table
from psioncrib.game.in_play import RefusalError
from psioncrib.game.scene import YOU
from psioncrib.game.state import AppState
from psioncrib.ui.fields import Label


def hint(state: AppState) -> Form:
    from psioncrib.cribbage import coach

    in_play = state.at_table()
    if not in_play.choosing:
        raise RefusalError("There is no card to choose")
    cards, reasons = coach.hint(in_play.game.view(YOU))
    advice = f"Hint: {'throw' if len(cards) == 2 else 'play'} {labels(cards)}"
    dialog = GameDialog(advice, [*map(Label, reasons)], position=(0, -1))
    return Form(dialog, lambda _: in_play.advise(cards), about_cards=True)


def review(state: AppState) -> Form:
    from psioncrib.cribbage.review import review, spell

    found = review(state.at_table().game)
    if not found.deals:
        raise RefusalError("Finish a deal first")
    rows = [
        ("Best moves", f"{found.sound} of {len(found.decisions)}"),
        ("Your errors", f"{0 - found.errors:+.1%}"),
        ("Psion's errors", f"{found.gifts:+.1%}"),
        ("Luck", f"{found.luck:+.1%}"),
    ]
    better = []
    if worst := found.worst:
        rows.append(
            (f"Deal {worst.deal}, {worst.kind} {spell(worst.chosen)}", f"{0 - worst.cost:+.1%}")
        )
        better.append(Label(f"Better: {spell(worst.best)}"))
    return Form(GameDialog("What moved your chance", [*table(*rows), *better]))
