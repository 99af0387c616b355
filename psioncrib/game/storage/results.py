"""The finished games in `games/`, which add up to the record."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from psioncrib.errors import PsioncribError
from psioncrib.game.storage.costs import Costs
from psioncrib.game.storage.files import Files, exists
from psioncrib.game.storage.index import Finished, Index
from psioncrib.game.storage.record import GameResult, read_result
from psioncrib.game.storage.saved_game import ID_LENGTH, SavedGame, read_save
from psioncrib.storage import documents

_SPARE = 16_000  # Bytes: room for a folder, a game and its draft


class Results:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._reader = Files(None)  # Its problems wait until the player asks for the record.
        self.index = Index(files.home and files.home / "index")
        self._read: dict[str, Finished | None] = {}  # By file name
        self._ours: dict[str, tuple[SavedGame, Finished]] = {}  # By id
        self.pending: dict[str, SavedGame] = {}  # Not on disk yet

    def has(self, identity: str) -> bool:
        return self._files.home is not None and exists(self._path(identity))

    def ids(self) -> set[str]:
        """Going by the files' names alone. A syncing tool's copies begin as the originals do."""
        return {entry.name[:ID_LENGTH] for entry in self._files.listed("games")}

    def add(self, save: SavedGame, result: GameResult) -> None:
        if not self.has(save.id):
            self._ours[save.id] = save, Finished(save.id, f"{save.id}.json", result)
            if self._files.home:
                self.pending[save.id] = save

    def write_pending(self) -> list[str]:
        """Returns the ids of the games that have now reached the disk."""
        written = []
        for identity, save in list(self.pending.items()):
            with self._files.writing():
                result = self._ours[identity][1].result
                self._write(identity, save.document() | {"result": result.document()})
                del self.pending[identity]
                written.append(identity)
        return written

    def set_room_aside(self) -> None:
        """So that a game can be recorded even if the disk has filled up since it began."""
        if (home := self._files.home) and not exists(home / "spare"):
            filling = {"filling": os.urandom(_SPARE // 2).hex()}
            with suppress(OSError, PsioncribError):
                documents.write(home / "spare", "spare room", filling, durable=False)

    def all(self, *, quietly: bool = False) -> list[Finished]:
        """The oldest first. Each game once, however many copies there are of its file."""
        entries = self._files.listed("games")
        deque(self.reading(entries), maxlen=0)
        for problem in () if quietly else self._reader.problems:
            self._files.report(problem)
        found: dict[str, Finished] = {}
        for entry in entries:
            if game := self._read[entry.name]:
                rival = found.setdefault(game.id, game)
                # The original has the shortest name.
                if rival is not game and (len(game.file), game.file) < (
                    len(rival.file),
                    rival.file,
                ):
                    found[game.id] = game
        found = {identity: game for identity, (_, game) in self._ours.items()} | found
        return sorted(found.values(), key=lambda game: game.result.finished)

    def reading(self, entries: list[os.DirEntry[str]] | None = None) -> Iterator[None]:
        """Get to know the files, with a pause after each that is new."""
        for entry in self._files.listed("games") if entries is None else entries:
            if entry.name not in self._read:
                self._read[entry.name] = self.index.get(entry) or self._read_file(entry)
                yield
        self.index.write()

    def game(self, finished: Finished, *, quietly: bool = False) -> SavedGame | None:
        if finished.id in self._ours:
            return self._ours[finished.id][0]
        files = Files(None) if quietly else self._files
        return files.read(self.file_of(finished), "game", read_save)

    def file_of(self, finished: Finished) -> Path:
        return self._path(finished.id).with_name(finished.file)

    def set_costs(self, finished: Finished, costs: Costs) -> None:
        finished.costs = costs
        self.index.put(finished)

    def _read_file(self, entry: os.DirEntry[str]) -> Finished | None:
        identified = self._reader.read(Path(entry), "game", _identified)
        return identified and self.index.add(entry, *identified)

    def _write(self, identity: str, document: documents.Document) -> None:
        if self.has(identity):
            return
        path = self._path(identity)
        try:
            documents.write(path, "game", document)
        except (OSError, PsioncribError):
            (path.parents[1] / "spare").unlink(missing_ok=True)
            documents.write(path, "game", document)

    def _path(self, identity: str) -> Path:
        return (self._files.home or Path()) / "games" / f"{identity}.json"


def _identified(document: documents.Document) -> tuple[str, GameResult]:
    return documents.field(document, "id", str), read_result(document)
