"""The folder where games, results and settings are kept.

Each game has a file of its own, named by its id: in `saves/` while it lasts and in `games/` once
it is over. So a new game cannot replace an old one, two games at once share no file, and no game
can be in the record twice.

The *record* is the games in `games/`, and to *record* a game is to put it there. A *save* is the
file of a game that is not yet recorded.
"""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from psioncrib.errors import PsioncribError
from psioncrib.game.storage.file_access import FileAccess
from psioncrib.game.storage.finished_games import FinishedGame, FinishedGames
from psioncrib.game.storage.named_file import NamedFile, unused_name
from psioncrib.game.storage.record import GameResult, Record, result_of
from psioncrib.game.storage.saved_game import ID_LENGTH, SavedGame, load_game
from psioncrib.game.storage.settings import Settings, load_settings
from psioncrib.storage import json_files
from psioncrib.storage.atomic import retry_if_locked
from psioncrib.storage.json_files import exists
from psioncrib.storage.locks import Locks


class _SaveFlags(msgspec.Struct):
    """The fields of a save that can be read without replaying it, which is slow."""

    practice: bool = False
    exercise: bool = False
    unrecorded: bool = False


class DataFolder:
    """The player's saves, record and settings. With no `home`, only a `named` file is used.

    Trouble with a file never stops the game: it goes into `problems`, for the player to be told.
    """

    def __init__(self, home: Path | None) -> None:
        self.home = home
        self.named: NamedFile | None = None  # The file of --save or --load, used in place of saves/
        self.last_saved: SavedGame | None = None
        self.files = FileAccess(home)
        self.problems = self.files.problems
        self.games = FinishedGames(self.files)
        self._locks = Locks(home and home / "locks")
        self._locked_id = ""
        self._next_in_match: SavedGame | None = None  # It is held here until it is on disk.

    def keeps(self, game_id: str) -> bool:
        """Return whether a game can be continued from `saves/` after another one is started."""
        working = self.home and not self.named and not self.files.write_failed
        return bool(working and exists(self.save_path(game_id)))

    def settings(self) -> Settings:
        path = self.home and self.home / "settings.json"
        found = self.files.read(path, load_settings) if path and exists(path) else None
        return found or Settings()

    def change_settings(self, changes: Mapping[str, str | int]) -> None:
        """Write only `changes`, so that those made by another running game stand."""
        if self.home is None:
            return
        path, stored = self.home / "settings.json", {}
        with self.files.writing():
            json_files.require_ordinary(path)
            if exists(path):
                load_settings(path)  # This raises for a damaged file, which must stay as it is.
                stored = json_files.load(path, "settings", dict)
            json_files.save(path, "settings", stored | dict(changes))

    def subfolder_of(self, path: Path) -> str | None:
        """Return "saves" or "games" if the file is in that folder, by whatever path."""
        for name in ("saves", "games"):
            with suppress(OSError):
                if self.home and path.resolve().parent.samefile(self.home / name):
                    return name
        return None

    def use_named_file(self, named: NamedFile) -> None:
        """Lock a file of the player's and save to it from now on, or raise if it is not free."""
        named.check()
        subfolder, old = self.subfolder_of(named.path), named.game()
        if subfolder == "games":
            raise PsioncribError(f"{named.path}: part of your record, so it is not written")
        names = [hashlib.sha256(os.fsencode(named.path.resolve())).hexdigest()[:ID_LENGTH]]
        # The named file may be a copy of a game that is in saves/. Finishing the copy finishes
        # that game, so that game is locked too.
        if old and (subfolder or exists(self.save_path(old.id))):
            names.append(old.id)
        if not all(map(self._locks.take, names)):
            raise PsioncribError(f"{named.path}: in use by another game")
        self.named = named

    def saves(self) -> list[Path]:
        """Return the saves of games that are not yet in the record, the latest changed first."""
        if self.named:
            return [self.named.path] if self.read_or_record(self.named.path) else []
        # If the process was killed just after recording a game, that game's save is still here.
        entries = self.files.json_files("saves")
        over = self.games.ids() if entries else ()
        entries = [each for each in entries if each.name[:ID_LENGTH] not in over]
        return [Path(entry) for entry in sorted(entries, key=_modified, reverse=True)]

    def read_or_record(self, path: Path) -> SavedGame | None:
        """Return the game in a save, unless it is damaged. If it is over, record it instead."""
        if self.named:
            save = self.named.game()
            return save if save and save.game().winner is None else None
        save = self.files.read(path, load_game) if exists(path) else None
        if save and save.game().winner is not None:
            self.record_late(save, path)
            return None
        return None if save and self.games.has(save.id) else save

    def unfinished(self) -> Iterator[SavedGame]:
        return filter(None, map(self.read_or_record, self.saves()))

    def claim(self, path: Path) -> SavedGame | None:
        """Lock an unfinished game and return it, or None if it is being played elsewhere."""
        save = self.read_or_record(path)
        if save is None or self.named:
            return save
        if not self._lock(save.id):
            return None
        own = self.save_path(save.id)
        if path.name != own.name:
            # A syncing tool's copy takes the game's own name, and the original gets a spare name.
            with self.files.writing():
                if exists(own):
                    retry_if_locked(partial(own.rename, unused_name(own)))
                retry_if_locked(partial(path.rename, own))
        return self.read_or_record(own)

    def save(self, save: SavedGame, *, create: bool) -> None:
        """Write the game in play, if it has changed. Only `create` adds a file to `saves/`."""
        self._write_results()
        save, last = replace(save, unrecorded=save.id in self.games.unwritten), self.last_saved
        if save == last:
            return
        # The write is flushed to the disk after a move, but not for a mere change of screen.
        moved = last is None or replace(save, screen=last.screen) != last
        if last is None or save.id != last.id:
            self.games.reserve_space()
        self.last_saved = save
        with self.files.writing():
            if self.named:
                if copy := self.named.write(save, durable=moved):
                    self.files.report(f"{self.named.path} held an unfinished game, now {copy.name}")
            elif self.home and not self.games.has(save.id):
                self._lock(save.id)
                if create or exists(self.save_path(save.id)):
                    json_files.save(self.save_path(save.id), "game", save.document(), durable=moved)

    def finish(self, save: SavedGame, result: GameResult) -> None:
        """Add a game to the record."""
        if self.home and not self.games.has(save.id) and not self.named:
            self._next_in_match = save.next_in_match()
            self._write_results()  # Write the next game first, so a crash cannot lose the match.
        self.games.add(replace(save, unrecorded=False), result)
        self._write_results()

    def record_late(self, save: SavedGame, path: Path) -> None:
        """Record a game that ended when the record could not be written, at its file's time."""
        with suppress(OSError):
            ended = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            self.finish(save, result_of(save, ended, self.settings().series))

    def forget(self, path: Path) -> bool:
        """Delete an unfinished game. Return False, and keep it, if it is being played."""
        if self.named or self._locks.holds(path.stem) or not self._locks.take(path.stem):
            return False
        self._delete(path)
        self._locks.drop(path.stem)
        return True

    def finished(self) -> list[FinishedGame]:
        """Return the finished games, oldest first, after recording any that wait in `saves/`."""
        for path, flags in self._save_flags():
            if flags.unrecorded:
                self.read_or_record(path)
        return self.games.all()

    def last_finished(self) -> SavedGame | None:
        return next(filter(None, map(self.games.load, reversed(self.finished()))), None)

    def record(self, games: list[FinishedGame] | None = None) -> Record:
        """Return the statistics. Pass the result of `finished`, if you have it, to save time."""
        games = self.finished() if games is None else games
        undone = {
            path.name[:ID_LENGTH]
            for path, flags in self._save_flags()
            if flags.practice and not flags.exercise
        }
        undone -= {game.id for game in games}
        return Record([game.result for game in games], len(undone))

    def close(self) -> None:
        self._write_results()
        self.games.index.write()
        self._locks.close()
        self._locked_id = ""

    def save_path(self, game_id: str) -> Path:
        return (self.home or Path()) / "saves" / f"{game_id}.json"

    def _save_flags(self) -> Iterator[tuple[Path, _SaveFlags]]:
        for path in map(Path, self.files.json_files("saves")):
            yield path, json_files.load_or_none(path, "game", _SaveFlags) or _SaveFlags()

    def _write_results(self) -> None:
        """Write any finished game, and any next game of a match, that is not on disk yet."""
        for game_id in self.games.write_new():
            if not self.named:
                self._delete(self.save_path(game_id))
        if following := self._next_in_match:
            with self.files.writing():
                if not exists(path := self.save_path(following.id)):
                    json_files.save(path, "game", following.document())
                self._next_in_match = None

    def _delete(self, path: Path) -> None:
        with self.files.writing():
            retry_if_locked(partial(path.unlink, missing_ok=True))

    def _lock(self, game_id: str) -> bool:
        """Take a game's lock in place of the last game's. Return False if it is held elsewhere."""
        if game_id != self._locked_id:
            if not self._locks.take(game_id):
                return False
            self._locks.drop(self._locked_id)
            self._locked_id = game_id
        return True


def _modified(entry: os.DirEntry[str]) -> int:
    try:
        return entry.stat().st_mtime_ns
    except OSError:
        return 0
