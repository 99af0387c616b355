"""The coach's popups: a hint, feedback on an error, and the review of a game.

The analysis is imported late, because NumPy would delay the first frame.
"""

from typing import TYPE_CHECKING

from psioncrib.cribbage.events import Play, Throw
from psioncrib.game.figures import signed
from psioncrib.game.forms.form import PAGING, Form
from psioncrib.game.forms.walk import game_to_study
from psioncrib.game.forms.widgets import GameDialog, KeyOffer, table
from psioncrib.game.in_play import GameInPlay
from psioncrib.game.scene import YOU
from psioncrib.game.state import AppState
from psioncrib.ui.fields import RefusalError

if TYPE_CHECKING:
    from psioncrib.cribbage.review import Decision


def hint(state: AppState) -> Form:
    """Show the best move and why, and note that the player had help with this move."""
    from psioncrib.cribbage.coach.advice import ranked
    from psioncrib.game.forms.lesson import lesson

    in_play = state.game_outside_training()
    if not in_play.choosing_card:
        raise RefusalError("There is no card to choose")
    if not in_play.forced:
        in_play.mark_hinted()
    view = in_play.game.view(YOU, in_play.level)
    return lesson("Hint:", view, in_play.table())._replace(
        accept=lambda _: in_play.picker.advise(ranked(view)[0].cards),
        hot_keys="x",
        hints=[("Enter", "choose it"), *PAGING[1:]],
    )


def feedback(state: AppState) -> Form:
    """Explain the player's last card or throw, if the feedback setting covers such an error."""
    from psioncrib.cribbage.review import analyse_move

    in_play = state.game_outside_training()
    game, save = in_play.game, in_play.save()
    replay, last = game.replayed(), None
    for number, move in enumerate(game.moves):
        if replay.turn == YOU and isinstance(move, Throw | Play):
            last = number
        replay.apply(move)
    decision = None
    if last is not None:
        decision = analyse_move(game.replayed(game.moves[:last]), game.moves[last], save.level)
    wants_all = state.settings.feedback == "all"
    if not (decision and (decision.error if wants_all else decision.costly)):
        raise RefusalError("That was no error")
    before = GameInPlay.at_decision(save.as_exercise(save.id, decision.number))
    form = comparison("Better:", before, decision)
    return form._replace(hot_keys="ux", hints=[*PAGING[:2], ("U", "undo")])


def comparison(verdict: str, before: GameInPlay, decision: "Decision") -> Form:
    """Compare the player's move with the best one, over the table as it was before the move."""
    from psioncrib.game.forms.lesson import lesson

    assert isinstance(decision.chosen, tuple)
    view = before.game.view(YOU, before.level)
    return lesson(verdict, view, before.table(), decision.chosen)._replace(enter_continues=True)


def review(state: AppState) -> Form:
    """Show how much of the result was due to each player's errors, and how much to luck."""
    from psioncrib.cribbage.review import choice_text, review

    save, notice = game_to_study(state)
    found = review(save.game(), YOU, save.level)
    rows = [
        ("Best moves", f"{found.sound_decisions} of {len(found.decisions)}"),
        ("Your errors", signed(-found.errors)),
        ("Psion's errors", signed(found.gifts)),
        ("Luck", signed(found.luck)),
    ]
    better = ""
    if worst := found.worst:
        rows.append(
            (f"Deal {worst.deal}, {worst.kind} {choice_text(worst.chosen)}", signed(-worst.cost))
        )
        better = f"Better: {choice_text(worst.best)}"
    title = notice or f"Your chance against {save.level.capitalize()}"
    dialog = GameDialog(title, [*table(*rows), KeyOffer("W", "walk through", beside=better)])
    return Form(dialog, lambda key: "walk" if key.folded == ord("w") else None)
