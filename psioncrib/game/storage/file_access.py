"""Reads and writes files in the data folder, and collects errors for the player to see."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from psioncrib.errors import PsioncribError, os_reason
from psioncrib.storage import json_files

T = TypeVar("T")


class FileAccess:
    """Access to the folder `home` that never raises: each error is added to `problems`."""

    def __init__(self, home: Path | None) -> None:
        self.home = home
        self.problems: list[str] = []
        self.write_failed = False

    def json_files(self, subfolder: str) -> list[os.DirEntry[str]]:
        if self.home:
            with suppress(OSError), os.scandir(self.home / subfolder) as entries:
                return [entry for entry in entries if entry.name.endswith(".json")]
        return []

    def read(self, path: Path, load: Callable[[Path], T]) -> T | None:
        """Return `load(path)`, or report why the file cannot be used and return None."""
        try:
            json_files.require_ordinary(path)
            return load(path)
        except json_files.StoredFileError as error:
            self.report(f"{error}. It has been left as it is")
            return None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Report any failure of the block as "not saved"."""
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
