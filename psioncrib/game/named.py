"""A game's file that the player named. Whatever else it comes to hold is never destroyed."""

from itertools import count
from pathlib import Path

from psioncrib.atomic import write_atomically
from psioncrib.errors import PsioncribError
from psioncrib.game import stored
from psioncrib.game.save import Save, load_game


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

    def game(self) -> Save | None:
        return load_game(self.path) if self._content() else None

    def write(self, save: Save, *, durable: bool) -> Path | None:
        """If the file held some other unfinished game, return where that has been put."""
        spare = None
        content = self._content()
        if (save.id, content) != self._ours and (old := self.game()) and _would_lose(old, save):
            stem, suffix = self.path.stem, self.path.suffix
            names = (self.path.with_name(f"{stem}.{number}{suffix}") for number in count(1))
            spare = next(name for name in names if not name.exists())
            write_atomically(spare, content, durable=True)
        self._ours = (save.id, stored.write(self.path, "game", save.document(), durable=durable))
        return spare

    def _content(self) -> bytes:
        if not self.path.is_file():
            return b""
        with self.path.open("rb") as file:
            return file.read(stored.LARGEST + 1)


def _would_lose(old: Save, new: Save) -> bool:
    continued = (old.rules, old.seed, old.moves) == (
        new.rules,
        new.seed,
        new.moves[: len(old.moves)],
    )
    return not continued and old.game().winner is None
