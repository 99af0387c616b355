"""Reads and writes the data folder's files. Trouble is noted for the player, and never raised."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from psioncrib.errors import PsioncribError, os_reason
from psioncrib.storage import documents

T = TypeVar("T")


class Files:
    def __init__(self, home: Path | None) -> None:
        self.home = home
        self.problems: list[str] = []
        self.write_failed = False

    def listed(self, folder: str) -> list[os.DirEntry[str]]:
        if self.home:
            with suppress(OSError), os.scandir(self.home / folder) as entries:
                return [entry for entry in entries if entry.name.endswith(".json")]
        return []

    def read(self, path: Path, kind: str, interpret: Callable[[documents.Document], T]) -> T | None:
        try:
            require_ordinary(path)
            return documents.read(path, kind, interpret)
        except documents.StoredFileError as error:
            self.report(f"{error}. It has been left as it is")
            return None

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
            return
        except OSError as error:
            reason = f"{error.filename or self.home}: {os_reason(error)}"
        except PsioncribError as error:
            reason = str(error)
        self.write_failed = True
        self.report(f"not saved: {reason}")

    def report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)


def exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - Path.exists raises in a folder closed to us


def require_ordinary(path: Path) -> None:
    """To open a pipe or a device could wait for ever."""
    if exists(path) and not path.is_file():
        raise documents.StoredFileError(f"{path}: not an ordinary file")
