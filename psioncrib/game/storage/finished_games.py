"""The finished games in `games/`: writing them, listing them, and analysing them.

The *record* is the statistics over these games. A game's *costs* are the result of its analysis:
the chance of winning that the player's decisions gave up. The *index* is a cache of costs and of
the files' summaries.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from psioncrib.errors import PsioncribError
from psioncrib.game.storage.costs import GameCosts, analyse_in_steps
from psioncrib.game.storage.file_access import FileAccess
from psioncrib.game.storage.index import Index
from psioncrib.game.storage.record import GameResult
from psioncrib.game.storage.saved_game import ID_LENGTH, SavedGame, load_game
from psioncrib.storage import json_files

_SPARE_BYTES = 16_000  # The file `spare` reserves room for a folder, a game and its temporary copy.
_LATEST = 3  # The player is kept waiting for the analysis of this many games.
_RECENT = 20  # This many of the latest games are analysed in order, before a sample of older ones.


class _Summary(msgspec.Struct, gc=False):
    """The part of a finished game's file that the record needs."""

    id: str
    result: GameResult


class _CachedSummary(msgspec.Struct, array_like=True):
    """A file's summary, as the index stores it."""

    stamp: str  # The file's time and size when it was read
    summary: _Summary


@dataclass(slots=True)
class FinishedGame:
    """A game in the record: its result and analysis, without its moves."""

    id: str
    file_name: str
    result: GameResult
    costs: GameCosts | None = None  # None until the game has been analysed

    @property
    def costs_key(self) -> str:
        return f"analysis/{self.id}/{self.result.finished}"


class FinishedGames:
    """The games in `games/`, and those of this run that could not be written there yet."""

    def __init__(self, files: FileAccess) -> None:
        self._files = files
        # Its errors are not reported until the player asks for the record.
        self._quiet = FileAccess(None)
        self.index = Index(files.home and files.home / "index.sqlite3")
        self._by_file: dict[str, FinishedGame | None] = {}  # None marks a damaged file.
        self._this_run: dict[str, tuple[SavedGame, FinishedGame]] = {}  # By id
        self.unwritten: set[str] = set()  # The ids of games that are not on disk yet

    def has(self, game_id: str) -> bool:
        return self._files.home is not None and json_files.exists(self._path(f"{game_id}.json"))

    def ids(self) -> set[str]:
        """Return the ids in the files' names. A syncing tool's copy starts with its id too."""
        return {entry.name[:ID_LENGTH] for entry in self._files.json_files("games")}

    def add(self, save: SavedGame, result: GameResult) -> None:
        if not self.has(save.id):
            self._this_run[save.id] = save, FinishedGame(save.id, f"{save.id}.json", result)
            if self._files.home:
                self.unwritten.add(save.id)

    def write_new(self) -> set[str]:
        """Try to write each unwritten game, and return the ids of those that are now on disk."""
        waiting = set(self.unwritten)
        for game_id in waiting:
            with self._files.writing():
                self._write(*self._this_run[game_id])
                self.unwritten.remove(game_id)
        return waiting - self.unwritten

    def reserve_space(self) -> None:
        """Write `spare`, which is deleted to make room for a result if the disk fills up."""
        if (home := self._files.home) and not json_files.exists(home / "spare"):
            filling = {"filling": os.urandom(_SPARE_BYTES // 2).hex()}
            with suppress(OSError, PsioncribError):
                json_files.save(home / "spare", "spare room", filling, durable=False)

    def all(self, *, quietly: bool = False) -> list[FinishedGame]:
        """Return the games, oldest first. A game is listed once, however many copies it has."""
        entries = self._files.json_files("games")
        by_id = {game_id: game for game_id, (_, game) in self._this_run.items()}
        # An original has a shorter name than its copies, so it comes last and replaces them.
        for entry in sorted(entries, key=lambda each: (len(each.name), each.name), reverse=True):
            if game := self._read(entry):
                by_id[game.id] = game
        self.index.write()
        if not quietly:
            for problem in self._quiet.problems:
                self._files.report(problem)
        return sorted(by_id.values(), key=lambda game: game.result.finished)

    def load(self, game: FinishedGame, *, quietly: bool = False) -> SavedGame | None:
        if game.id in self._this_run:
            return self._this_run[game.id][0]
        files = FileAccess(None) if quietly else self._files
        return files.read(self.path_of(game), load_game)

    def path_of(self, game: FinishedGame) -> Path:
        return self._path(game.file_name)

    def set_costs(self, game: FinishedGame, costs: GameCosts) -> None:
        game.costs = costs
        self.index.put(game.costs_key, costs)

    def analyse_latest(self, games: Sequence[FinishedGame]) -> None:
        """Analyse the last few of `games` now, if that has not been done."""
        for game in unanalysed(without_practice(games)[-_LATEST:]):
            steps = analyse_in_steps(self.load(game, quietly=True))
            self.set_costs(game, next(filter(None, steps)))
        self.index.write()

    def analyse_in_background(self) -> Iterator[bool]:
        """Read and analyse every game in small steps. Yield True as each game's analysis ends.

        The other steps yield False.
        """
        for entry in self._files.json_files("games"):
            self._read(entry)
            yield False
        for game in unanalysed(self.all(quietly=True)):
            if game.costs is None:  # `analyse_latest` may have run since the list was made.
                for costs in analyse_in_steps(self.load(game, quietly=True)):
                    if costs:
                        self.set_costs(game, costs)
                        self.index.write()
                    yield costs is not None

    def _read(self, entry: os.DirEntry[str]) -> FinishedGame | None:
        if entry.name not in self._by_file:
            game = None
            if summary := self._summary(entry):
                game = FinishedGame(summary.id, entry.name, summary.result)
                game.costs = self.index.get(game.costs_key, GameCosts)
            self._by_file[entry.name] = game
        return self._by_file[entry.name]

    def _summary(self, entry: os.DirEntry[str]) -> _Summary | None:
        """Return a file's summary: from the index, unless the file's time or size has changed."""
        key, stamp = f"summary/{entry.name}", ""
        with suppress(OSError):
            stamp = f"{entry.stat().st_mtime_ns} {entry.stat().st_size}"
        cached = self.index.get(key, _CachedSummary)
        if cached and cached.stamp == stamp:
            return cached.summary
        load = partial(json_files.load, kind="game", model=_Summary)
        if summary := self._quiet.read(Path(entry), load):
            self.index.put(key, _CachedSummary(stamp, summary))
        return summary

    def _write(self, save: SavedGame, game: FinishedGame) -> None:
        if self.has(game.id):
            return
        path, document = self.path_of(game), save.document() | {"result": game.result}
        try:
            json_files.save(path, "game", document)
        except (OSError, PsioncribError):
            (path.parents[1] / "spare").unlink(missing_ok=True)
            json_files.save(path, "game", document)

    def _path(self, file_name: str) -> Path:
        return (self._files.home or Path()) / "games" / file_name


def without_practice(games: Sequence[FinishedGame]) -> list[FinishedGame]:
    return [game for game in games if not game.result.practice]


def unanalysed(games: Sequence[FinishedGame]) -> list[FinishedGame]:
    """Return the games that lack costs: recent ones first, then an ever finer sample of the rest.

    In that order, the progress plot soon has its overall shape. `age & -age` is the largest power
    of two that divides the age.
    """
    by_age = enumerate(reversed(without_practice(games)))
    waiting = [(age, game) for age, game in by_age if game.costs is None]
    waiting.sort(key=lambda each: (min(each[0], _RECENT), -(each[0] & -each[0])))
    return [game for _, game in waiting]
