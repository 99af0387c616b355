"""The coach's forms. The analysis is imported late, because NumPy would delay the first frame."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from psioncrib.cribbage.cards import Card, labels
from psioncrib.cribbage.events import Play, Throw
from psioncrib.cribbage.view import View
from psioncrib.game.figures import only_skunk_at_stake, signed
from psioncrib.game.forms.form import PAGING, Form
from psioncrib.game.forms.pages import Page, PagedDialog, table_pages, text_page
from psioncrib.game.forms.walk import game_to_study
from psioncrib.game.forms.widgets import GameDialog, KeyOffer, table
from psioncrib.game.in_play import GameInPlay
from psioncrib.game.scene import YOU, Table
from psioncrib.game.state import AppState
from psioncrib.ui.fields import RefusalError

if TYPE_CHECKING:
    from psioncrib.cribbage.review import Decision


def hint(state: AppState) -> Form:
    from psioncrib.cribbage import coach

    in_play = state.game_outside_training()
    if not in_play.choosing:
        raise RefusalError("There is no card to choose")
    if not in_play.forced:
        in_play.mark_hinted()
    view = in_play.game.view(YOU)
    cards, reasons = coach.hint(view)
    pages = PagedDialog(text_page(f"Hint: {_move_words(cards)}", reasons), *_further_pages(view))
    return Form(
        pages,
        lambda _: in_play.picker.advise(cards),
        shows_cards=True,
        backdrop=partial(_with_lit, in_play, cards),
        hot_keys="x",
        hints=[("Enter", "choose it"), *PAGING[1:]],
    )


def feedback(state: AppState) -> Form:
    """Explain the player's last card or throw, if it cost enough."""
    from psioncrib.cribbage.review import analyse_move

    game, save = state.game_outside_training().game, state.game_outside_training().save()
    replay, last = game.replayed(), None
    for number, move in enumerate(game.moves):
        last = number if replay.turn == YOU and isinstance(move, Throw | Play) else last
        replay.apply(move)
    decision = (
        None if last is None else analyse_move(game.replayed(game.moves[:last]), game.moves[last])
    )
    least = state.settings.feedback
    if not (decision and (decision.error if least == "all" else decision.costly)):
        raise RefusalError("That was no error")
    before = GameInPlay.at_decision(save.as_exercise(save.id, decision.number))
    return lesson("Better:", before, decision)._replace(
        hot_keys="ux", hints=[*PAGING[:2], ("U", "undo")]
    )


def lesson(verdict: str, before: GameInPlay, decision: "Decision") -> Form:
    """Show the best move and the reasons, over the cards as they lay, with its cards lit."""
    from psioncrib.cribbage import coach
    from psioncrib.cribbage.feedback import why_better

    view, best, chosen = before.game.view(YOU), decision.best, decision.chosen
    assert isinstance(best, tuple) and isinstance(chosen, tuple)
    title = f"{verdict} {_move_words(best)}"
    if chosen == best:
        first = text_page(title, coach.hint(view).reasons)
    else:
        first = text_page(
            f"{verdict} {labels(best)}, not {labels(chosen)}", why_better(view, chosen)
        )
    pages, cards = (
        PagedDialog(first, *_further_pages(view, chosen)),
        partial(_with_lit, before, best),
    )
    return Form(pages, shows_cards=True, backdrop=cards, enter_continues=True, hints=PAGING)


def _with_lit(in_play: GameInPlay, cards: tuple[Card, ...]) -> Table:
    return replace(in_play.table(), cursor=None, thrown=None, lit=frozenset(cards))


def _move_words(cards: tuple[Card, ...]) -> str:
    return f"{'throw' if len(cards) == 2 else 'play'} {labels(cards)}"


def _further_pages(view: View, chosen: tuple[Card, ...] = ()) -> list[Page]:
    """Return the page about the board, and then the pages that list every choice."""
    from psioncrib.cribbage.coach import on_or_off
    from psioncrib.cribbage.review import ranked
    from psioncrib.cribbage.strategy.throwing import ThrowValue

    board = text_page("You {}, Psion {}".format(*view.scores), on_or_off(view))
    if view.forced:
        return [board]
    values = ranked(view)
    for_skunk = only_skunk_at_stake(values)
    heading = ["Play", "Points"]
    rows = []
    for rank, value in enumerate(values, 1):
        figures = [signed(value.points, ".1f")]
        if isinstance(value, ThrowValue):
            box = value.box if view.dealer else -value.box
            figures = [f"{value.hand:.1f}", signed(box, ".1f"), signed(value.pegging, ".1f")]
        mark = "•" if set(value.cards) == set(chosen) else ""
        stake = signed(value.skunks, ".0%") if for_skunk else f"{value.chance:.1%}"
        rows.append((f"{rank}. {labels(value.cards)}{mark}", *figures, stake))
    if view.starter is None:
        heading = ["Throw", "Hand", view.rules.box_name.capitalize(), "Peg"]
    return [board, *table_pages([*heading, "Skunk" if for_skunk else "Win"], rows)]


def review(state: AppState) -> Form:
    from psioncrib.cribbage.review import choice_text, review

    save, instead = game_to_study(state)
    found = review(save.game())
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
    title = instead or "What moved your chance"
    dialog = GameDialog(title, [*table(*rows), KeyOffer("W", "walk through", beside=better)])
    return Form(dialog, lambda key: "walk" if key.folded == ord("w") else None)
