"""The finished games in `games/`, which add up to the record."""

import os
from contextlib import suppress
from pathlib import Path

from psioncrib.errors import PsioncribError
from psioncrib.game.storage import documents
from psioncrib.game.storage.files import Files, exists
from psioncrib.game.storage.record import GameResult, read_result
from psioncrib.game.storage.saved_game import ID_LENGTH, SavedGame

_SPARE = 16_000  # Bytes: room for a folder, a game and its draft


class Results:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._read: dict[str, tuple[str, GameResult] | None] = {}  # By file name
        self._ours: dict[str, GameResult] = {}  # By id
        self.pending: dict[str, SavedGame] = {}  # Not on disk yet

    def has(self, identity: str) -> bool:
        return self._files.home is not None and exists(self._path(identity))

    def ids(self) -> set[str]:
        """Going by the files' names alone. A syncing tool's copies begin as the originals do."""
        return {entry.name[:ID_LENGTH] for entry in self._files.listed("games")}

    def add(self, save: SavedGame, result: GameResult) -> None:
        if not self.has(save.id):
            self._ours[save.id] = result
            if self._files.home:
                self.pending[save.id] = save

    def write_pending(self) -> list[str]:
        """Returns the ids of the games that have now reached the disk."""
        written = []
        for identity, save in list(self.pending.items()):
            with self._files.writing():
                self._write(identity, save.document() | {"result": self._ours[identity].document()})
                del self.pending[identity]
                written.append(identity)
        return written

    def set_room_aside(self) -> None:
        """So that a game can be recorded even if the disk has filled up since it began."""
        if (home := self._files.home) and not exists(home / "spare"):
            filling = {"filling": os.urandom(_SPARE // 2).hex()}
            with suppress(OSError, PsioncribError):
                documents.write(home / "spare", "spare room", filling, durable=False)

    def by_file(self) -> dict[Path, GameResult]:
        """Each game once, however many copies there are of its file."""
        found = {identity: (self._path(identity), one) for identity, one in self._ours.items()}
        # The original has the shortest name.
        for entry in sorted(self._files.listed("games"), key=lambda e: (len(e.name), e.name)):
            if entry.name not in self._read:
                self._read[entry.name] = self._files.read(Path(entry), "game", _identified)
            if known := self._read[entry.name]:
                found.setdefault(known[0], (Path(entry), known[1]))
        return dict(found.values())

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
