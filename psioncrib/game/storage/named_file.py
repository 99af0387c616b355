"""A game's file that the player named. Whatever else it comes to hold is never destroyed."""

from itertools import count
from pathlib import Path

from psioncrib.errors import PsioncribError
from psioncrib.game.storage.saved_game import SavedGame, load_game
from psioncrib.storage import documents
from psioncrib.storage.atomic import write_atomically


class NamedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._ours = ("", b"")  # The game that we last wrote there, and its bytes

    def check(self) -> None:
        if self.path.is_dir():
            raise PsioncribError(f"{self.path}: cannot write: it is a folder")
        if not self.path.parent.is_dir():
            raise PsioncribError(f"{self.path}: cannot write: no such folder")
        self.game()

    def game(self) -> SavedGame | None:
        return load_game(self.path) if self._content() else None

    def write(self, save: SavedGame, *, durable: bool) -> Path | None:
        """If the file held some other unfinished game, return where that has been put."""
        spare = None
        content = self._content()
        if (save.id, content) != self._ours and (old := self.game()) and _would_lose(old, save):
            spare = unused_name(self.path)
            write_atomically(spare, content, durable=True)
        self._ours = (save.id, documents.write(self.path, "game", save.document(), durable=durable))
        return spare

    def _content(self) -> bytes:
        if not self.path.is_file():
            return b""
        with self.path.open("rb") as file:
            return file.read(documents.LARGEST + 1)


def unused_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


def _would_lose(old: SavedGame, new: SavedGame) -> bool:
    alike = (old.rules, old.seed, old.start) == (new.rules, new.seed, new.start)
    continued = alike and old.standing == new.standing and old.moves == new.moves[: len(old.moves)]
    return not continued and old.game().winner is None
