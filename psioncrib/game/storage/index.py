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

from psioncrib.cribbage.cards import names, parse_card
from psioncrib.errors import PsioncribError
from psioncrib.game.storage.costs import Costs, Spent
from psioncrib.game.storage.files import require_ordinary
from psioncrib.game.storage.record import BestHand, GameResult
from psioncrib.storage import documents

_PARTS = 64  # Files, so that each game rewrites only a little

# Four fields with tabs between: the file's time, its size, and in JSON its result and its costs.
# As text, rows take a tenth of the room, and can be checked and written again without being read.
_Row = str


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
        row = self._part(entry.name).get(entry.name, "")
        try:
            return _from_row(entry.name, row) if row.startswith(_stamp(entry)) else None
        except (TypeError, ValueError, LookupError):
            return None

    def add(self, entry: os.DirEntry[str], identity: str, result: GameResult) -> Finished:
        row = f"{_stamp(entry)}{_result_text(identity, result)}\t"
        # A file that has only been copied or touched need not be priced again.
        old, same = self._part(entry.name).get(entry.name, ""), row.partition("\t")[2]
        self._set(entry.name, row + (old.partition(f"\t{same}")[2] or "null"))
        return self.get(entry) or Finished(identity, entry.name, result)

    def put(self, game: Finished) -> None:
        if row := self._part(game.file).get(game.file):
            self._set(game.file, "\t".join([row.rpartition("\t")[0], _text(game.costs)]))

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


def _stamp(entry: os.DirEntry[str]) -> str:
    try:
        found = os.stat(entry)  # noqa: PTH116 - the entry's own method would keep what it found
    except OSError:
        return "\t\t"
    return f"{found.st_mtime_ns}\t{found.st_size}\t"


def _check(games: dict[str, _Row]) -> int:
    return zlib.crc32("\n".join([*games, *games.values()]).encode(errors="replace"))


def _checked(document: documents.Document) -> dict[str, _Row]:
    """One sum stands in for checking each field, which would take longer than all the rest."""
    games = documents.field(document, "games", dict)
    if set(map(type, games.values())) - {str} or _check(games) != document.get("check"):
        raise ValueError("the sum is wrong")
    return games


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _result_text(identity: str, result: GameResult) -> str:
    points, cards = result.best_hand
    return _text([identity, points, names(cards), *result[:5], *result[6:]])


def _from_row(name: str, row: _Row) -> Finished:
    _, _, result, priced = row.split("\t")
    (identity, points, cards, *facts), costs = json.loads(f"[{result},{priced}]")
    facts.insert(5, BestHand(points, tuple(map(parse_card, cards))))
    costs = costs and Costs(tuple(map(Spent._make, costs[0])), costs[1], costs[2])
    return Finished(identity, name, GameResult._make(facts), costs)
