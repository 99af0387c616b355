"""Chooses names for the file tools' outputs, so that none replaces anything of value."""

import os
import stat
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PurePath

import click

from psioncrib.atomic import write_atomically
from psioncrib.cli.inputs import Input, is_batch
from psioncrib.errors import PsioncribError, os_reason

STDOUT = "-"

force_option = click.option(
    "--force", is_flag=True, help="Replace earlier outputs, instead of numbering the new ones."
)


class Destination:
    """What -o means: one named file for one input, and otherwise a folder.

    Names are compared without case, as many disks compare them.
    """

    def __init__(
        self, output: str | None, inputs: Sequence[Input], *, force: bool, in_folder: bool = False
    ) -> None:
        self._inputs = inputs
        self._force = force
        self._taken = {_key(parent) for given in inputs for parent in given.place.parents}
        self._tried: Counter[str] = Counter()
        path = Path(output or ".")
        slash = (output or "").endswith(("/", os.sep))
        if in_folder or slash or is_batch(inputs) or path.is_dir():
            if path.exists() and not path.is_dir():
                raise PsioncribError(f"{path}: not a folder")
            self.folder, self.name = path, ""
        else:
            if self._is_input(path):
                raise PsioncribError(f"{path}: this is the input, so it is not overwritten")
            self.folder, self.name = path.parent, path.name
            self._taken.add(_key(PurePath(self.name)))

    def write_named(self, data: bytes) -> Path:
        """Write the file that the user named, replacing it if it is there."""
        return self._write(self.folder / self.name, data)

    def write_like(self, wish: PurePath, data: bytes, *, max_stem: int = 240) -> Path:
        """Write under a name of our choosing: `wish` if it is free, else with -2, -3 and so on."""
        while True:
            self._tried[_key(wish)] += 1
            number = self._tried[_key(wish)]
            tag = f"-{number}" if number > 1 else ""
            name = wish.with_name(wish.stem[: max_stem - len(tag)] + tag + wish.suffix)
            if _key(name) in self._taken:
                continue
            path = self.folder / name
            if _holds(path, data):
                self._taken.add(_key(name))
                return path
            if not os.path.lexists(path) or self._may_replace(path):
                self._taken.add(_key(name))
                return self._write(path, data)

    def _may_replace(self, path: Path) -> bool:
        return self._force and path.is_file() and not self._is_input(path)

    def _write(self, path: Path, data: bytes) -> Path:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise PsioncribError(
                f"{path.parent}: cannot make the folder: {os_reason(error)}"
            ) from error
        write_atomically(path, data)
        return path

    def _is_input(self, path: Path) -> bool:
        identity = _identity(path)
        return identity is not None and identity in self._identities

    @cached_property
    def _identities(self) -> set[tuple[int, int] | None]:
        # Standard input may be redirected from a file.
        return {_identity(given.path or 0) for given in self._inputs}


def _key(name: PurePath) -> str:
    return str(name).casefold()


def _identity(file: Path | int) -> tuple[int, int] | None:
    """The same for every name and link of one ordinary file."""
    try:
        status = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False
