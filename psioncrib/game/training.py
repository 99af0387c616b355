"""A training session: positions one after another, until the time is up.

A *position* is a game that stops just before a decision. A *drill* is the kind of position that is
asked. A position is *missed* if the player answers it wrongly.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from psioncrib.cribbage.cards import labels
from psioncrib.cribbage.events import Count
from psioncrib.cribbage.game import Phase
from psioncrib.cribbage.rules import Rules
from psioncrib.game.in_play import GameInPlay
from psioncrib.game.scene import YOU, Announcement, Table
from psioncrib.game.storage.saved_game import SavedGame, derived_id, move_text, new_id
from psioncrib.game.storage.training_log import SessionAnswers, TrainingLog, position_name
from psioncrib.keys import Code, Key
from psioncrib.ui.fields import RefusalError

if TYPE_CHECKING:
    from psioncrib.cribbage.review import Decision

# The drills that make up new positions, and the phase of the game that each asks about
FRESH = {"throws": Phase.THROW, "counting": Phase.SHOW, "pegging": Phase.PLAY}
DRILLS = (*FRESH, "errors")
MINUTES = 5
_BETWEEN = 3  # A missed position comes back after this many others.


class DrillOptions(NamedTuple):
    """What to practise, and for how long. With no `seed`, the positions are random."""

    drill: str = DRILLS[0]
    minutes: int = MINUTES
    seed: int | None = None


def fresh_positions(drill: str, rules: Rules, seed: int) -> Iterator[SavedGame]:
    """Yield made-up positions for a drill, without end."""
    from psioncrib.cribbage.drills import LEVEL, position  # NumPy would hold up the first frame.

    for number in count():
        game_id = derived_id(seed, f"{drill} {rules} {number}")
        game = position(FRESH[drill], rules, int(game_id, 16))
        moves = tuple(map(move_text, game.moves))
        yield SavedGame(game_id, rules, game.seed, LEVEL, True, moves, start=game.start)


def is_right(decision: "Decision") -> bool:
    """Return whether an answer passes. A count must be exact, but a card need only be close."""
    return decision.chosen == decision.best if decision.kind == "count" else not decision.costly


class TrainingSession:
    """Asks positions one at a time, marks the answers, and asks missed ones again."""

    def __init__(
        self,
        options: DrillOptions,
        positions: Iterator[SavedGame],
        log: TrainingLog,
        began: datetime,
        clock: Callable[[], float],
    ) -> None:
        self.options = options
        self.marked: list[Decision] = []
        self.answered = False  # True once the position on the table has been answered
        self.ended = False
        self._positions = positions
        self._log, self._id = log, new_id()
        self._answers = SessionAnswers(began.astimezone(UTC).isoformat("T", "microseconds"), [], {})
        # Pairs of a number and a missed position, which is asked again after that many answers
        self._again: list[tuple[int, SavedGame]] = []
        self._clock = clock
        first = next(positions, None)
        if first is None:
            raise RefusalError("You have no errors to put right")
        self._ask(first)
        self._deadline = clock() + 60 * options.minutes

    @property
    def right(self) -> int:
        return sum(map(is_right, self.marked))

    @property
    def outstanding(self) -> int:
        """The number of positions missed in this session and not yet put right."""
        return len(self._answers.missed)

    def table(self) -> Table:
        minutes = ceil(max(self._deadline - self._clock(), 0) / 60)
        left = f"{minutes} min left" if minutes else "Time is up"
        tally = f"{self.right} of {len(self.marked)} right. " if self.marked else "Esc stops. "
        view = self.in_play.game.view(YOU)
        # List the cards played before the count last returned to zero, which the player would have
        # seen in a real game.
        gone = labels(card for _, card in view.plays[: len(view.plays) - len(view.pile)])
        calls = [Announcement(f"Gone: {gone}", gone)] if gone and self.in_play.choosing_card else []
        return replace(self.in_play.table(), calls=tuple(calls), caption=tally + left)

    def press(self, key: Key) -> None:
        from psioncrib.cribbage.review import analyse_move

        if key.code == Code.ESC and not self.in_play.picker.thrown:
            self.stop()
            return
        if key.code in (Code.BACKSPACE, Code.DELETE) and self.in_play.choosing_card:
            self.in_play.picker.take_back()
            return
        move = self.in_play.decide(key)
        if move == Count():
            raise RefusalError("Type a count first")
        if move and (decision := analyse_move(self.in_play.game, move, self.in_play.level)):
            self._mark(decision)

    def stop(self) -> None:
        self.ended = True

    def go_on(self) -> None:
        waiting = self._again and self._again[0][0] <= len(self.marked)
        if self._clock() >= self._deadline:
            self.ended = True
        elif not waiting and (position := next(self._positions, None)):
            self._ask(position)
        elif self._again:
            self._ask(self._again.pop(0)[1])
        else:
            self.ended = True

    def _ask(self, position: SavedGame) -> None:
        self._position = position
        self.in_play = GameInPlay.at_decision(position)
        self.answered = False

    def _mark(self, decision: "Decision") -> None:
        self.marked.append(decision)
        self.answered, position = True, self._position
        self.in_play.picker.take_back()  # Otherwise the prompt would still ask for a second card.
        if not is_right(decision):
            self._answers.miss(position)
            self._again.append((len(self.marked) + _BETWEEN, position))
        elif self.options.drill not in FRESH or position_name(position) in self._answers.missed:
            self._answers.learn(position)
        else:
            return
        self._log.save(self._id, self._answers)
