"""The coach on the LCD. It is imported late, as NumPy would hold up the first frame."""

from psioncrib.cribbage.cards import labels
from psioncrib.game.desk import Desk
from psioncrib.game.forms.form import Form
from psioncrib.game.scene import YOU
from psioncrib.game.sitting import RefusalError
from psioncrib.lcd.dialog import Dialog
from psioncrib.lcd.lines import Text


def hint(desk: Desk) -> Form:
    from psioncrib.cribbage import coach

    sitting = desk.at_table()
    if not sitting.choosing:
        raise RefusalError("There is no card to choose")
    cards, reasons = coach.hint(sitting.game.view(YOU))
    advice = f"Hint: {'throw' if len(cards) == 2 else 'play'} {labels(cards)}"
    return Form(Dialog(advice, [*map(Text, reasons)]), lambda: sitting.advise(cards))


def review(desk: Desk) -> Form:
    from psioncrib.cribbage.review import review, spell

    found = review(desk.at_table().game)
    if not found.deals:
        raise RefusalError("Finish a deal first")
    lines = [
        Text("Best moves", (f"{found.sound} of {len(found.decisions)}",)),
        Text("Your errors", (f"{0 - found.errors:+.1%}",)),
        Text("Psion's errors", (f"{found.gifts:+.1%}",)),
        Text("Luck", (f"{found.luck:+.1%}",), rule=found.worst is not None),
    ]
    if worst := found.worst:
        slip = f"Deal {worst.deal}, {worst.kind} {spell(worst.chosen)}"
        lines += [Text(slip, (f"{0 - worst.cost:+.1%}",)), Text(f"Better: {spell(worst.best)}")]
    return Form(Dialog("What moved your chance", lines))
