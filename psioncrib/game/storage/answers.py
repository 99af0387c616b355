"""What training has shown: the errors that have been put right, and the new ones made.

Each session has a file of its own in `training/`, so two at once share nothing.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from psioncrib.cribbage.game import Phase
from psioncrib.game.scene import YOU
from psioncrib.game.storage.files import Files
from psioncrib.game.storage.index import Finished
from psioncrib.game.storage.results import Results
from psioncrib.game.storage.saved_game import SavedGame, read_save
from psioncrib.storage import documents

_TOGETHER = 10  # Games whose errors are asked worst first, before those of older ones


def name_of(position: SavedGame) -> str:
    """A position is a game that stops just short of a decision."""
    return f"{position.id}/{len(position.moves)}"


@dataclass
class Answers:
    """Of one session."""

    id: str
    began: str  # ISO time, in UTC
    learned: list[str] = field(default_factory=list)  # The names of positions
    missed: dict[str, documents.Document] = field(default_factory=dict)  # By name

    def miss(self, position: SavedGame) -> None:
        self.missed[name_of(position)] = json.loads(json.dumps(position.document()))  # As read

    def learn(self, position: SavedGame) -> None:
        self.missed.pop(name_of(position), None)
        self.learned.append(name_of(position))


class Lessons:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._ours: dict[str, Answers] = {}

    def keep(self, answers: Answers) -> None:
        self._ours[answers.id] = answers
        if home := self._files.home:
            document = {name: getattr(answers, name) for name in ("began", "learned", "missed")}
            with self._files.writing():
                documents.write(home / "training" / f"{answers.id}.json", "training", document)

    def due(self, results: Results, games: Sequence[Finished]) -> Iterator[SavedGame]:
        """The errors that have yet to be put right: those of training, then those of play."""
        learned: set[str] = set()
        missed: dict[str, documents.Document] = {}
        for answers in self._sessions():
            learned.update(answers.learned)
            for name in answers.learned:
                missed.pop(name, None)
            missed |= answers.missed
        for name, document in reversed(missed.items()):
            try:
                yield _read_position(document)
            except ValueError as error:
                self._files.report(f"a position in training/ is damaged ({name[:40]}): {error}")
        for end in range(len(games), 0, -_TOGETHER):
            errors = [
                (cost, move, game)
                for game in games[max(end - _TOGETHER, 0) : end]
                if game.costs
                for move, cost in zip(game.costs.errors, game.costs.losses, strict=False)
                if (name := f"{game.id}/{move}") not in learned and name not in missed
            ]
            for _, move, game in sorted(errors, key=lambda error: -error[0]):
                if save := results.game(game):
                    yield save.as_exercise(save.id, move)

    def _sessions(self) -> list[Answers]:
        """The oldest first."""
        found = dict(self._ours)
        for path in map(Path, self._files.listed("training")):
            if path.stem not in found and (answers := self._files.read(path, "training", _read)):
                found[path.stem] = answers
        return sorted(found.values(), key=lambda answers: answers.began)


def _read_position(document: documents.Document) -> SavedGame:
    position = read_save(document)
    game = position.game()
    if game.turn != YOU or game.phase in (Phase.CUT, Phase.OVER) or game.view(YOU).forced:
        raise ValueError("there is nothing to decide")
    return position


def _read(document: documents.Document) -> Answers:
    missed = documents.field(document, "missed", dict)
    return Answers(
        "",
        documents.field(document, "began", str),
        documents.items(document, "learned", str),
        {name: documents.field(missed, name, dict) for name in missed},
    )
