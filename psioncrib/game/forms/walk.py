"""The *walk* through a game: its finished deals, a move at a time, with every card face up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from psioncrib.cribbage.cards import labels
from psioncrib.cribbage.events import Count, Throw
from psioncrib.cribbage.rules import Rules
from psioncrib.cribbage.scoring import count, total
from psioncrib.game.figures import deciding_columns, figure_text
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.pages import PagedPopup
from psioncrib.game.in_play import GO_ON
from psioncrib.game.narration import tally
from psioncrib.game.paint.graphs import visible_rows
from psioncrib.game.scene import OWNERS, PSION, YOU, Pegs, Table, WalkScene
from psioncrib.game.state import AppState
from psioncrib.game.storage.saved_game import SavedGame
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields import RefusalError

if TYPE_CHECKING:
    from psioncrib.cribbage.walk import WalkStep

_HINTS = [
    *(("←→", "move"), ("E", "next error"), ("H", "why"), ("R", "retry"), ("Esc", "back")),
    *(("↑↓", "list"), ("PgUp PgDn", "deal")),
]


def game_to_study(state: AppState) -> tuple[SavedGame, str]:
    """Return the game to review, and a notice if that is not the one at the table.

    If the game at the table has no finished deal, the last finished game is used.
    """
    from psioncrib.cribbage.walk import finished_deals

    save = (
        state.game_outside_training().save() if state.in_play or state.session else state.to_review
    )
    if save and finished_deals(save.game()):
        return save, ""
    if (state.in_play or not state.to_review) and (last := state.folder.last_finished()):
        return last, "Your last finished game"
    raise RefusalError("Finish a deal first")


def walk(state: AppState) -> Form:
    """Step through the finished deals. H explains a move, and R plays on from it."""
    from psioncrib.cribbage.walk import walk_steps  # NumPy would delay the first frame.

    save, notice = game_to_study(state)
    state.notice = notice or state.notice
    steps = list(walk_steps(save.game(), save.level))
    popup = WalkPopup(steps, save.rules)
    if save.game().winner is None:
        popup.go_to(popup.deals[-1])

    def accept(key: Key) -> Form | None:
        if key.folded == ord("h"):
            return _why(steps[popup.at])
        state.retry(save, steps[popup.at].number)
        return None

    return Form(popup, accept, backdrop=popup.scene, hot_keys="x", hints=_HINTS, stays_open_for="h")


def _why(step: "WalkStep") -> Form:
    """Show the coach's explanation of a move, over the table as its player saw it."""
    from psioncrib.game.forms.lesson import lesson

    if not (step.options and step.decision):
        raise RefusalError("There was no card to choose")
    view, verdict = step.view, "Better:" if step.decision.chosen != step.decision.best else "Best:"
    table = Table(
        view.rules.box_name,
        tuple(Pegs(0, score) for score in step.scores),
        step.dealer,
        hand=view.hand,
        starter=view.starter,
        pile=step.pile,
        total=count(view.pile) if view.starter else None,
    )
    return lesson("As Psion:" if step.seat == PSION else verdict, view, table, step.cards)


class WalkPopup(PagedPopup):
    """The move that the walk has reached, and the keys that go to another."""

    def __init__(self, steps: Sequence["WalkStep"], rules: Rules) -> None:
        super().__init__(len(steps))
        self._steps = steps
        self._box = rules.box_name
        self._scrolled = 0
        self.deals = [n for n, one in enumerate(steps) if not n or one.deal > steps[n - 1].deal]
        self._errors = [
            number
            for number, one in enumerate(steps)
            if one.seat == YOU and one.decision and one.decision.error
        ]

    @property
    def place(self) -> list[int]:
        return [self.at, self._scrolled]

    def go_to(self, first: int, second: int = 0) -> None:
        """Go to move `first`, with its list of choices scrolled by `second` rows."""
        self.at = min(max(first, 0), self.count - 1)
        self._scrolled = max(min(second, len(self._steps[self.at].options)), 0)

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        at = self.at
        moves: dict[int, int] = {
            **dict.fromkeys((Code.RIGHT, *GO_ON), at + 1),
            **{Code.LEFT: at - 1, Code.HOME: 0, Code.END: self.count},
            Code.PAGEUP: max((first for first in self.deals if first < at), default=0),
            Code.PAGEDOWN: min((first for first in self.deals if first > at), default=self.count),
        }
        if key.code in moves:
            self.go_to(moves[key.code])
        elif key.code == Code.UP:
            self.go_to(at, self._scrolled - 1)
        elif key.code == Code.DOWN:
            step = self._steps[at]
            _, further = visible_rows(canvas, len(step.options), _chosen(step), self._scrolled)
            if further:
                self.go_to(at, self._scrolled + 1)
        elif key.folded == ord("e"):
            if not self._errors:
                raise RefusalError("You made no error")
            self.go_to(next((error for error in self._errors if error > at), self._errors[0]))
        return key if key.folded in (Code.ESC, ord("r"), ord("h")) else None

    def scene(self) -> WalkScene:
        step = self._steps[self.at]
        box = f"{OWNERS[step.dealer]} {self._box}"
        heading, options = _choices(step) if step.options else _no_choices(step)
        return WalkScene(
            title=self._title(step),
            score_texts=[
                "Deal {}, {}: you {}, Psion {}".format(step.deal, box, *step.scores),
                "Deal {}: {}-{}".format(step.deal, *step.scores),
            ],
            hands=step.hands,
            pile=step.pile,
            box_name=self._box.capitalize(),
            owner=f"{box.capitalize()}:",
            box=step.box,
            starter=step.starter,
            lit=frozenset(step.cards),
            heading=heading,
            options=options,
            chosen=_chosen(step),
            scrolled=self._scrolled,
            chances=[each.chance for each in self._steps],
            errors=frozenset(self._errors),
            at=self.at,
        )

    def _title(self, step: "WalkStep") -> str:
        seat, move, decision = step.seat, step.move, step.decision
        if isinstance(move, Count):
            shown = self._box if step.cards == step.box else "hand"
            return f"{OWNERS[seat].capitalize()} {shown} holds {total(step.combinations)}"
        verb = "play" if step.pile else "lead"
        if isinstance(move, Throw):
            verb = "throw"
        who = f"Psion {verb}s" if seat == PSION else f"You {verb}"
        words = f"{who} {labels(sorted(step.cards))}"
        if step.pile:
            words += f" ({count([*step.view.pile, *step.cards])})"
        if decision is None:
            return words
        if decision.error:
            return f"{words}: {'costly' if decision.costly else 'a slip'}"
        return f"{words}: {'best' if decision.chosen == decision.best else 'sound'}"


def _chosen(step: "WalkStep") -> int | None:
    taken = (n for n, value in enumerate(step.options) if set(value.cards) == set(step.cards))
    return next(taken, None)


_List = tuple[Sequence[str], list[Sequence[str]]]


def _choices(step: "WalkStep") -> _List:
    """Return each choice, valued for the player who had it. The last column sets their order."""
    last, *others = deciding_columns(step.options) or ["Win"]
    middle = next(each for each in [*others, "Points", "Win"] if each != last)
    titles = {"Win": "You win" if step.seat == YOU else "He wins"}
    heading = (
        "Throw" if isinstance(step.move, Throw) else "Play",
        *(titles.get(column, column) for column in (middle, last)),
    )
    return heading, [
        (labels(value.cards), figure_text(value, middle), figure_text(value, last))
        for value in step.options
    ]


def _no_choices(step: "WalkStep") -> _List:
    if not isinstance(step.move, Count):
        return ("No choice", "", ""), []
    rows: list[Sequence[str]] = [(name, "", str(n)) for name, n in tally(step.combinations)]
    if (decision := step.decision) and decision.chosen != decision.best:
        rows += [("You said", "", str(decision.chosen)), ("It cost", "", f"{decision.cost:.1%}")]
    return ("The count", "", str(total(step.combinations))), rows
