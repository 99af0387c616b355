"""Where games, results and settings are kept.

Each game has a file of its own, named by its id: in `saves/` while it lasts and in `games/` once
it is over. So a new game cannot replace an old one, two games at once share no file, and no game
can be in the record twice.
"""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from psioncrib.cribbage.game import Game
from psioncrib.errors import PsioncribError, os_reason
from psioncrib.game import stored
from psioncrib.game.named import NamedFile
from psioncrib.game.record import Record, Result, read_result
from psioncrib.game.save import Save, load_game, read_save
from psioncrib.game.settings import Settings, read_settings

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T")


def home_folder() -> Path:
    if chosen := os.environ.get("PSIONCRIB_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("psioncrib", appauthor=False)


def game_to_review(path: Path | None) -> Game:
    """A named game; or the last that was finished; or, failing that, the last that was played."""
    if path is not None:
        return load_game(path).game()
    store = Store(home_folder())
    if finished := store.finished():
        return load_game(max(finished, key=lambda path: finished[path].finished)).game()
    if saves := store.unfinished():
        return saves[0].game()
    raise PsioncribError(next(iter(store.problems), "no game to review yet: try `psioncrib play`"))


class Store:
    """With no `home`, nothing but a `named` file is read or written.

    Trouble with a file never stops the game: it goes into `problems`, for the player to be told.
    """

    def __init__(self, home: Path | None) -> None:
        self.home = home
        self.named: NamedFile | None = None
        self.problems: list[str] = []
        self.write_failed = False
        self._results: dict[Path, Result] = {}
        self._lock: BaseFileLock | None = None
        self._locked = ""
        self.kept: Save | None = None

    @property
    def keeps_every_game(self) -> bool:
        return bool(self.home and not self.named and not self.write_failed)

    def settings(self) -> Settings:
        path = self.home and self.home / "settings.json"
        found = self._read(path, "settings", read_settings) if path and _exists(path) else None
        return found or Settings()

    def change_settings(self, changes: stored.Document) -> None:
        """Write only what changed, so that another game's changes stand."""
        if self.home is None:
            return
        path = self.home / "settings.json"
        with self._writing():
            document = {}
            if path.exists():
                stored.read(path, "settings", read_settings)  # A damaged file must stay.
                document = stored.read(path, "settings", dict)
            stored.write(path, "settings", document | changes)

    def reserve(self, named: NamedFile) -> None:
        """Save to a file of the player's, unless we must not or cannot write it."""
        named.check()
        if not self._hold(hashlib.sha256(os.fsencode(named.path.resolve())).hexdigest()[:32]):
            raise PsioncribError(f"{named.path}: in use by another game")
        self.named = named

    def unfinished(self) -> list[Save]:
        """The games that could be continued, the latest first."""
        if self.named:
            saves = [self.named.game()]
        else:
            # A kill just after a game is recorded leaves its save behind.
            over = {path.name for path in self._files("games")}
            paths = [path for path in self._files("saves") if path.name not in over]
            paths.sort(key=_modified, reverse=True)
            saves = [self._read(path, "game", read_save) for path in paths]
        return [save for save in saves if save and save.game().winner is None]

    def take(self, save: Save) -> Save | None:
        """Claim an unfinished game, as it is now. None if it is being played elsewhere."""
        if self.named:
            return self.named.game()
        if not self._hold(save.id):
            return None
        return next((found for found in self.unfinished() if found.id == save.id), None)

    def keep(self, save: Save) -> None:
        if save == self.kept:
            return
        # Only a move is worth waiting for the disk.
        moved = self.kept is None or replace(save, screen=self.kept.screen) != self.kept
        self.kept = save
        if self.named:
            with self._writing():
                if spare := self.named.write(save, durable=moved):
                    self._report(f"{self.named.path} held an unfinished game, now {spare.name}")
        elif self.home and not _exists(self.home / "games" / f"{save.id}.json"):
            self._hold(save.id)
            with self._writing():
                path = self.home / "saves" / f"{save.id}.json"
                stored.write(path, "game", save.document(), durable=moved)

    def finish(self, save: Save, result: Result) -> None:
        path = (self.home or Path()) / "games" / f"{save.id}.json"
        if self.home is None or not _exists(path):
            self._results[path] = result
        if self.home is not None:
            with self._writing():
                if not path.exists():
                    stored.write(path, "game", save.document() | {"result": result.document()})
                if not self.named:
                    self._remove(save)
                    self.release()

    def forget(self, save: Save) -> bool:
        """Delete an unfinished game, unless it is being played elsewhere."""
        rival = Store(self.home)  # With a lock of its own, so that we keep ours
        if self.named or not rival._hold(save.id):
            return False
        self._remove(save)
        rival.release()
        return True

    def finished(self) -> dict[Path, Result]:
        for path in self._files("games"):
            if path not in self._results and (result := self._read(path, "game", read_result)):
                self._results[path] = result
        return self._results

    def record(self) -> Record:
        return Record(sorted(self.finished().values(), key=lambda result: result.finished))

    def release(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock, self._locked = None, ""

    def _hold(self, name: str) -> bool:
        """Take a game's lock, which the system frees if we are killed."""
        if self.home is None or name == self._locked:
            return True
        from filelock import FileLock, Timeout

        lock = FileLock(self.home / "locks" / name, timeout=0)
        try:
            lock.acquire()
        except Timeout:
            return False
        except (OSError, NotImplementedError):
            return True  # A folder that cannot hold a lock is no reason not to play.
        self.release()
        self._lock, self._locked = lock, name
        return True

    def _remove(self, save: Save) -> None:
        if self.home:
            with self._writing():
                (self.home / "saves" / f"{save.id}.json").unlink(missing_ok=True)

    def _files(self, folder: str) -> list[Path]:
        try:
            return sorted((self.home / folder).glob("*.json")) if self.home else []
        except OSError:
            return []

    def _read(self, path: Path, kind: str, interpret: Callable[[stored.Document], T]) -> T | None:
        try:
            return stored.read(path, kind, interpret)
        except stored.StoredFileError as error:
            self._report(f"{error}. It has been left as it is")
            return None

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
            return
        except OSError as error:
            reason = f"{error.filename or self.home}: {os_reason(error)}"
        except PsioncribError as error:
            reason = str(error)
        self.write_failed = True
        self._report(f"not saved: {reason}")

    def _report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - Path.exists raises in a folder closed to us


def _modified(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
