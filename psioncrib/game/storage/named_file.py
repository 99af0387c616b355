"""A save file that the player named."""

from itertools import count
from pathlib import Path

from psioncrib.errors import PsioncribError
from psioncrib.game.storage.saved_game import SavedGame, load_game
from psioncrib.storage import json_files
from psioncrib.storage.atomic import write_atomically


class NamedFile:
    """The file of --save or --load. Another unfinished game in it is copied before a write."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._written = ("", b"")  # The id and bytes of the game that we last wrote there

    def check(self) -> None:
        """Raise an error if the file cannot be written, or holds something other than a game."""
        if self.path.is_dir():
            raise PsioncribError(f"{self.path}: cannot write: it is a folder")
        if not self.path.parent.is_dir():
            raise PsioncribError(f"{self.path}: cannot write: no such folder")
        self.game()

    def game(self) -> SavedGame | None:
        return load_game(self.path) if self._content() else None

    def write(self, save: SavedGame, *, durable: bool) -> Path | None:
        """Write the game. If the file held another unfinished one, return where that was copied."""
        backup = None
        content = self._content()
        old = None if (save.id, content) == self._written else self.game()
        if old and _would_lose(old, save):
            backup = unused_name(self.path)
            write_atomically(backup, content, durable=True)
        written = json_files.save(self.path, "game", save.document(), durable=durable)
        self._written = save.id, written
        return backup

    def _content(self) -> bytes:
        if not self.path.is_file():
            return b""
        with self.path.open("rb") as file:
            return file.read(json_files.LARGEST + 1)


def unused_name(path: Path) -> Path:
    """Return the first of `NAME.1.EXT`, `NAME.2.EXT` and so on that does not exist."""
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


def _would_lose(old: SavedGame, new: SavedGame) -> bool:
    """Return whether `old` is unfinished, and `new` is not a continuation of it."""
    same = (old.rules, old.seed, old.start, old.match) == (
        new.rules,
        new.seed,
        new.start,
        new.match,
    )
    continued = same and old.moves == new.moves[: len(old.moves)]
    return not continued and old.game().winner is None
