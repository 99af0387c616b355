"""The positions that the player has missed or learned in training.

A *position* is a saved game that stops just before a decision. It is *missed* if the player answers
wrongly, and *learned* once put right. Each session has a file of its own in `training/`, so two
sessions at once share nothing.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import msgspec

from psioncrib.cribbage.game import Phase
from psioncrib.game.scene import YOU
from psioncrib.game.storage.file_access import FileAccess
from psioncrib.game.storage.finished_games import FinishedGame, FinishedGames
from psioncrib.game.storage.saved_game import SavedGame, checked
from psioncrib.storage import json_files

# Training replays the player's errors from this many games, worst first, and then from older ones.
_BATCH = 10


def position_name(position: SavedGame) -> str:
    """Return "GAME/MOVE" for a position: its game's id, and the number of moves made."""
    return f"{position.id}/{len(position.moves)}"


class SessionAnswers(msgspec.Struct):
    """What one training session stores."""

    began: str  # ISO time, in UTC
    learned: list[str]  # The names of positions that were put right
    missed: dict[str, json_files.Document]  # Saved games, by position name

    def miss(self, position: SavedGame) -> None:
        self.missed[position_name(position)] = position.document()

    def learn(self, position: SavedGame) -> None:
        self.missed.pop(position_name(position), None)
        self.learned.append(position_name(position))


class TrainingLog:
    """The answers of every training session."""

    def __init__(self, files: FileAccess) -> None:
        self._files = files
        self._this_run: dict[str, SessionAnswers] = {}  # By session id

    def save(self, session_id: str, answers: SessionAnswers) -> None:
        self._this_run[session_id] = answers
        if home := self._files.home:
            with self._files.writing():
                json_files.save(home / "training" / f"{session_id}.json", "training", answers)

    def due(self, finished: FinishedGames, games: Sequence[FinishedGame]) -> Iterator[SavedGame]:
        """Yield the errors that have not been put right: from training, then from real games."""
        learned: set[str] = set()
        missed: dict[str, json_files.Document] = {}
        for answers in self._sessions():
            learned.update(answers.learned)
            for name in answers.learned:
                missed.pop(name, None)
            missed |= answers.missed
        for name, document in reversed(missed.items()):
            try:
                yield _read_position(document)
            except (ValueError, msgspec.ValidationError) as error:
                self._files.report(f"a position in training/ is damaged ({name[:40]}): {error}")
        not_due = learned | missed.keys()
        for end in range(len(games), 0, -_BATCH):
            errors = [
                (cost, move, game)
                for game in games[max(end - _BATCH, 0) : end]
                if game.costs
                for move, cost in game.costs.errors.items()
                if f"{game.id}/{move}" not in not_due
            ]
            for _, move, game in sorted(errors, key=lambda error: -error[0]):
                if save := finished.load(game):
                    yield save.as_exercise(save.id, move)

    def _sessions(self) -> list[SessionAnswers]:
        """Return every session's answers, oldest first."""
        found = dict(self._this_run)
        load = partial(json_files.load, kind="training", model=SessionAnswers)
        for path in map(Path, self._files.json_files("training")):
            if path.stem not in found and (answers := self._files.read(path, load)):
                found[path.stem] = answers
        return sorted(found.values(), key=lambda answers: answers.began)


def _read_position(document: json_files.Document) -> SavedGame:
    position = checked(msgspec.convert(document, SavedGame))
    game = position.game()
    if game.turn != YOU or game.phase in (Phase.CUT, Phase.OVER) or game.view(YOU).forced:
        raise ValueError("there is nothing to decide")
    return position
