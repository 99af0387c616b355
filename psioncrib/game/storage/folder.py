"""Where games, results and settings are kept.

Each game has a file of its own, named by its id: in `saves/` while it lasts and in `games/` once
it is over. So a new game cannot replace an old one, two games at once share no file, and no game
can be in the record twice.
"""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from psioncrib.errors import PsioncribError
from psioncrib.game.storage.files import Files, exists, require_ordinary
from psioncrib.game.storage.index import Finished
from psioncrib.game.storage.named_file import NamedFile, unused_name
from psioncrib.game.storage.record import GameResult, Record, result_of
from psioncrib.game.storage.results import Results
from psioncrib.game.storage.saved_game import ID_LENGTH, SavedGame, read_save
from psioncrib.game.storage.settings import Settings, read_settings
from psioncrib.storage import documents
from psioncrib.storage.atomic import retry_if_locked
from psioncrib.storage.locks import Locks


class DataFolder:
    """With no `home`, nothing but a `named` file is read or written.

    Trouble with a file never stops the game: it goes into `problems`, for the player to be told.
    """

    def __init__(self, home: Path | None) -> None:
        self.home = home
        self.named: NamedFile | None = None
        self.kept: SavedGame | None = None
        self.files = Files(home)
        self.problems = self.files.problems
        self.results = Results(self.files)
        self._locks = Locks(home and home / "locks")
        self._open_game = ""
        self._following: SavedGame | None = None  # The next game of a match, until it is on disk

    @property
    def keeps_every_game(self) -> bool:
        return bool(self.home and not self.named and not self.files.write_failed)

    def settings(self) -> Settings:
        path = self.home and self.home / "settings.json"
        found = self.files.read(path, "settings", read_settings) if path and exists(path) else None
        return found or Settings()

    def change_settings(self, changes: Mapping[str, str | int]) -> None:
        """Write only what changed, so that another game's changes stand."""
        if self.home is None:
            return
        path = self.home / "settings.json"
        with self.files.writing():
            require_ordinary(path)
            document = documents.read(path, "settings", _sound_settings) if exists(path) else {}
            documents.write(path, "settings", document | dict(changes))

    def room_of(self, path: Path) -> str | None:
        """Which of `saves` and `games` a file is in, by any name, if it is in one."""
        for room in ("saves", "games") if self.home else ():
            with suppress(OSError):
                if self.home and path.resolve().parent.samefile(self.home / room):
                    return room
        return None

    def reserve(self, named: NamedFile) -> None:
        """Save to a file of the player's, unless we must not or cannot write it."""
        named.check()
        path, room, old = named.path.resolve(), self.room_of(named.path), named.game()
        if room == "games":
            raise PsioncribError(f"{named.path}: part of your record, so it is not written")
        names = [hashlib.sha256(os.fsencode(path)).hexdigest()[:ID_LENGTH]]
        # To finish a copy of one of our own games is to finish that game.
        if old and (room or exists(self.save_path(old.id))):
            names.append(old.id)
        if not all(map(self._locks.take, names)):
            raise PsioncribError(f"{named.path}: in use by another game")
        self.named = named

    def saves(self) -> list[Path]:
        """The files of games that could be continued, the latest first. None of ours is read."""
        if self.named:
            return [self.named.path] if self.peek(self.named.path) else []
        # A kill just after a game is recorded leaves its save behind.
        entries = self.files.listed("saves")
        over = self.results.ids() if entries else ()
        entries = [each for each in entries if each.name[:ID_LENGTH] not in over]
        return [Path(entry) for entry in sorted(entries, key=_modified, reverse=True)]

    def peek(self, path: Path) -> SavedGame | None:
        """The game in one of `saves`, unless it is damaged or over."""
        if self.named:
            save = self.named.game()
            return save if save and save.game().winner is None else None
        save = self.files.read(path, "game", read_save) if exists(path) else None
        if save and save.game().winner is not None:
            self.record_late(save, path)
            return None
        return None if save and self.results.has(save.id) else save

    def unfinished(self) -> Iterator[SavedGame]:
        return filter(None, map(self.peek, self.saves()))

    def take(self, path: Path) -> SavedGame | None:
        """Claim an unfinished game, as it is now. None if it is being played elsewhere."""
        save = self.peek(path)
        if save is None or self.named:
            return save
        if not self._open(save.id):
            return None
        own = self.save_path(save.id)
        if path.name != own.name:  # A copy changes places with the original, so both survive.
            with self.files.writing():
                if exists(own):
                    retry_if_locked(partial(own.rename, unused_name(own)))
                retry_if_locked(partial(path.rename, own))
        return self.peek(own)

    def keep(self, save: SavedGame) -> None:
        self._write_results()
        save = replace(save, unrecorded=save.id in self.results.pending)
        if save == self.kept:
            return
        # Only a move is worth waiting for the disk.
        moved = self.kept is None or replace(save, screen=self.kept.screen) != self.kept
        if not self.kept or save.id != self.kept.id:
            self.results.set_room_aside()
        self.kept = save
        if self.named:
            with self.files.writing():
                if spare := self.named.write(save, durable=moved):
                    self.files.report(
                        f"{self.named.path} held an unfinished game, now {spare.name}"
                    )
        elif self.home and not self.results.has(save.id):
            self._open(save.id)
            with self.files.writing():
                documents.write(self.save_path(save.id), "game", save.document(), durable=moved)

    def finish(self, save: SavedGame, result: GameResult) -> None:
        if self.home and not self.results.has(save.id) and not self.named:
            self._following = save.next_in_match()
            self._write_results()  # First, so that a kill cannot lose the match.
        self.results.add(replace(save, unrecorded=False), result)
        self._write_results()

    def record_late(self, save: SavedGame, path: Path) -> None:
        """For a game that ended when the record could not be written. Its file gives the time."""
        with suppress(OSError):
            ended = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            self.finish(save, result_of(save, ended, self.settings().series))

    def forget(self, path: Path) -> bool:
        """Delete an unfinished game, unless it is being played."""
        if self.named or self._locks.holds(path.stem) or not self._locks.take(path.stem):
            return False
        with self.files.writing():
            retry_if_locked(partial(path.unlink, missing_ok=True))
        self._locks.drop(path.stem)
        return True

    def finished(self) -> list[Finished]:
        """The oldest first."""
        for path in map(Path, self.files.listed("saves")):
            # Only the mark is looked for, since to replay every save would be slow.
            if Files(None).read(path, "game", lambda document: document.get("unrecorded")):
                self.peek(path)
        return self.results.all()

    def last_finished(self) -> SavedGame | None:
        return next(filter(None, map(self.results.game, reversed(self.finished()))), None)

    def record(self, finished: list[Finished] | None = None) -> Record:
        """`finished` saves the time of listing them again."""
        games = self.finished() if finished is None else finished
        saves = map(Path, self.files.listed("saves"))
        undone = {
            path.name[:ID_LENGTH] for path in saves if Files(None).read(path, "game", _undone)
        }
        undone -= {game.id for game in games}
        return Record([game.result for game in games], len(undone))

    def close(self) -> None:
        self._write_results()
        self.results.index.write()
        self._locks.close()
        self._open_game = ""

    def _write_results(self) -> None:
        for identity in self.results.write_pending():
            if not self.named:
                with self.files.writing():
                    retry_if_locked(partial(self.save_path(identity).unlink, missing_ok=True))
        if following := self._following:
            with self.files.writing():
                if not exists(path := self.save_path(following.id)):
                    documents.write(path, "game", following.document())
                self._following = None

    def _open(self, identity: str) -> bool:
        """Take a game's lock in place of the last one's."""
        if identity != self._open_game:
            if not self._locks.take(identity):
                return False
            self._locks.drop(self._open_game)
            self._open_game = identity
        return True

    def save_path(self, identity: str) -> Path:
        return (self.home or Path()) / "saves" / f"{identity}.json"


def _sound_settings(document: documents.Document) -> documents.Document:
    read_settings(document)  # A damaged file must stay as it is.
    return document


def _undone(document: documents.Document) -> bool:
    return bool(document.get("practice") and not document.get("exercise"))


def _modified(entry: os.DirEntry[str]) -> int:
    try:
        return entry.stat().st_mtime_ns
    except OSError:
        return 0
