"""A summary of each finished game, with its costs, so that `games/` need not be read or rewritten.

All of it can be worked out again. So a part that is damaged is remade, one that cannot be written
is done without, and two games at once can at worst make each other repeat some work.
"""

import json
import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from psioncrib.cribbage.cards import names, parse_card
from psioncrib.errors import PsioncribError
from psioncrib.game.storage import documents
from psioncrib.game.storage.costs import Costs, Spent
from psioncrib.game.storage.files import require_ordinary
from psioncrib.game.storage.record import PARTS, BestHand, GameResult

_PARTS = 64  # Files, so that each game rewrites only a little

_Row = list[Any]  # The file's size and time, the game's id, its result and its costs


@dataclass(slots=True)
class Finished:
    id: str
    file: str  # Its name in `games/`
    result: GameResult
    costs: Costs | None = None


class Index:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._parts: dict[int, dict[str, _Row]] = {}
        self._changes: dict[int, dict[str, _Row]] = {}

    def get(self, entry: os.DirEntry[str]) -> Finished | None:
        """Unless the file is new, or has changed."""
        row = self._part(entry.name).get(entry.name)
        try:
            return _from_row(entry.name, row) if row and row[:2] == _stamp(entry) else None
        except (TypeError, ValueError, LookupError):
            return None

    def add(self, entry: os.DirEntry[str], identity: str, result: GameResult) -> Finished:
        row = [*_stamp(entry), identity, _result_row(result), None]
        old = self._part(entry.name).get(entry.name)
        # A file that has only been copied or touched need not be priced again.
        if old and old[:1] + old[2:4] == row[:1] + row[2:4]:
            row[4] = old[-1]
        self._set(entry.name, row)
        return self.get(entry) or Finished(identity, entry.name, result)

    def put(self, game: Finished) -> None:
        if row := self._part(game.file).get(game.file):
            self._set(game.file, [*row[:4], game.costs])

    def write(self) -> None:
        while self._folder and self._changes:
            number, changes = self._changes.popitem()
            with suppress(OSError, PsioncribError):
                games = self._read(number) | changes  # Another game may have added to it.
                document = {"check": _check(games), "games": games}
                documents.write(self._path(number), "index", document, durable=False, indent=None)

    def _set(self, name: str, row: _Row) -> None:
        self._part(name)[name] = self._changes.setdefault(_number(name), {})[name] = row

    def _part(self, name: str) -> dict[str, _Row]:
        if (number := _number(name)) not in self._parts:
            self._parts[number] = {}
            with suppress(documents.StoredFileError):
                self._parts[number] = self._read(number) if self._folder else {}
        return self._parts[number]

    def _read(self, number: int) -> dict[str, _Row]:
        """Raises an error only for what must not be replaced."""
        require_ordinary(path := self._path(number))
        try:
            return documents.read(path, "index", _checked)
        except documents.NewerFileError:
            raise
        except documents.StoredFileError:
            return {}

    def _path(self, number: int) -> Path:
        return (self._folder or Path()) / f"{number:02}"


def _number(name: str) -> int:
    return zlib.crc32(os.fsencode(name)) % _PARTS


def _stamp(entry: os.DirEntry[str]) -> list[int]:
    try:
        found = entry.stat()
    except OSError:
        return [0, 0]
    return [found.st_size, found.st_mtime_ns]


def _check(games: dict[str, _Row]) -> int:
    return zlib.crc32(json.dumps(games).encode())


def _checked(document: documents.Document) -> dict[str, _Row]:
    """One sum stands in for checking each field, which would take longer than all the rest."""
    games = documents.field(document, "games", dict)
    if _check(games) != documents.field(document, "check", int):
        raise ValueError("the sum is wrong")
    return games


def _result_row(result: GameResult) -> _Row:
    return [
        *(result.finished, result.series, result.level, result.practice, result.scores),
        *(result.best_hand.points, " ".join(names(result.best_hand.cards))),
        *([figures[part] for part in PARTS] for figures in (result.points, result.deals)),
        *(result.hinted, result.exercise, result.match_winner),
    ]


def _from_row(name: str, row: _Row) -> Finished:
    _, _, identity, facts, costs = row
    finished, series, level, practice, scores, best, cards, points, deals, *marks = facts
    hand = BestHand(best, tuple(map(parse_card, cards.split())))
    points, deals = dict(zip(PARTS, points, strict=True)), dict(zip(PARTS, deals, strict=True))
    result = GameResult(finished, series, level, practice, scores, hand, points, deals, *marks)
    return Finished(
        identity, name, result, costs and Costs([*map(Spent._make, costs[0])], costs[1])
    )
