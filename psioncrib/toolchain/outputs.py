"""Chooses names for the file tools' outputs, so that none replaces anything of value."""

import os
import stat
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import count, takewhile
from pathlib import Path, PurePath

from psioncrib.archive.member import Member
from psioncrib.archive.walking import is_batch
from psioncrib.errors import PsioncribError, os_reason
from psioncrib.formats.common import MAX_FILE_SIZE
from psioncrib.formats.objectfile import SIGNATURE
from psioncrib.storage.atomic import write_atomically

STDOUT = "-"
_MAX_STEM = 240  # In characters.

STDIN_FD = 0  # The file descriptor of standard input.
_PNG = b"\x89PNG"


class Destination:
    """Where outputs go, as -o says: one named file for one input, and otherwise a folder.

    `name` is that one file's name, or empty for a folder. `in_folder` makes -o always a folder.
    Names are compared without case, as many disks compare them.
    """

    def __init__(
        self, output: str | None, inputs: Sequence[Member], *, force: bool, in_folder: bool = False
    ) -> None:
        self.force = force
        self._taken = {_key(parent) for member in inputs for parent in member.output_path.parents}
        self._tried: Counter[str] = Counter()
        # Only the inputs that the user named are protected from being overwritten. A file that a
        # search found may be an earlier output, and no command writes the kind of file that it
        # reads. Standard input is included, since it may be redirected from a file.
        named = [member.disk_file or STDIN_FD for member in inputs if not member.found_by_search]
        self._members = {member.output_path.parent for member in inputs if member.parent}
        self._inputs = set(filter(None, map(_identity, named)))
        path = Path(output or ".")
        slash = (output or "").endswith(("/", os.sep))
        if in_folder or slash or is_batch(inputs) or path.is_dir():
            if path.exists() and not path.is_dir():
                raise PsioncribError(f"{path}: not a folder")
            self.folder, self.name = path, ""
        else:
            refuse_replacing(path, *named)
            self.folder, self.name = path.parent, path.name
            self._taken.add(_key(PurePath(self.name)))

    def write_named(self, data: bytes) -> Path:
        """Write the file that the user named, if `check_replaceable` allows it."""
        check_replaceable(self.folder / self.name, data, force=self.force)
        return write_output(self.folder / self.name, data)

    def write_numbered(
        self,
        wanted: PurePath,
        data: bytes,
        is_ours: Callable[[Path], bool] = lambda _: False,
        *,
        max_stem: int = _MAX_STEM,
    ) -> Path:
        """Write under a name of our choosing: `wanted` if it is free, else with -2, -3 and so on.

        --force replaces a file only if `is_ours` knows it for the output of an earlier run.
        """
        self.path_for(wanted)  # This raises if a link leads out of the output folder.
        while True:
            self._tried[_key(wanted)] += 1
            name = _numbered(wanted, self._tried[_key(wanted)], max_stem)
            path = self.folder / name
            if _key(name) in self._taken or _identity(path) in self._inputs:
                continue
            if holds(path, data):
                self._taken.add(_key(name))
                return path
            if not os.path.lexists(path) or (self.force and path.is_file() and is_ours(path)):
                self._taken.add(_key(name))
                return write_output(path, data)

    def reserve(self, wanted: PurePath, is_ours: Callable[[Path], bool]) -> Path:
        """Return a path that is free, or whose file `is_ours` accepts, and write nothing."""
        self.path_for(wanted)  # This raises if a link leads out of the output folder.
        while True:
            self._tried[_key(wanted)] += 1
            name = _numbered(wanted, self._tried[_key(wanted)])
            path = self.folder / name
            if _key(name) not in self._taken and (not os.path.lexists(path) or is_ours(path)):
                self._taken.add(_key(name))
                return path

    def path_for(self, place: PurePath) -> Path:
        """Return a relative path joined to the output folder. Raises if a link leads out of it."""
        path = self.folder / place
        if place.parent in self._members and place.parent.name:
            real = Path(os.path.realpath(path.parent))
            if not real.is_relative_to(os.path.realpath(self.folder)):
                raise PsioncribError(
                    f"{path.parent}: a link leads from here out of the output folder"
                )
        return path


def earlier_versions(path: Path) -> list[Path]:
    """Return the existing files that have this name or a numbered form: NAME, NAME-2 and so on."""
    numbered = (Path(_numbered(path, number)) for number in count(2))
    return [*filter(os.path.lexists, [path]), *takewhile(os.path.lexists, numbered)]


def refuse_replacing(output: Path, *inputs: Path | int | None) -> None:
    """Raise if `output` is one of those files or descriptors, under any name or link."""
    if (identity := _identity(output)) and identity in map(_identity, inputs):
        raise PsioncribError(f"{output}: this is an input, so it is not overwritten")


def check_replaceable(path: Path, data: bytes, *, force: bool) -> None:
    """Raise if writing `data` could destroy something that a person typed.

    Without `force`, only a program may replace a program, and only a PNG a PNG.
    """
    old = content_of(path)
    same_kind = any(old.startswith(start) and data.startswith(start) for start in (SIGNATURE, _PNG))
    check_unused(path, data, force=force or same_kind)


def check_unused(path: Path, data: bytes, *, force: bool) -> None:
    """Raise if a different file is at `path`, unless `force` is given."""
    # A name such as /dev/stdout may lead to a file that the shell has opened for us.
    is_stream = _identity(path) in (None, _identity(1), _identity(2))
    if not (force or is_stream or holds(path, data)) and path.stat().st_size:
        raise PsioncribError(f"{path}: it is already there; add --force to replace it")


def check_png_name(path: Path) -> None:
    """Raise if the name has an extension other than .png."""
    if path.suffix.lower() not in ("", ".png"):
        raise PsioncribError(f"{path}: the picture is a PNG, so give a name that ends in .png")


def check_screenshot(path: Path, *inputs: Path | None) -> None:
    """Raise unless a screenshot can be written there with nothing lost."""
    refuse_replacing(path, *inputs)
    check_png_name(path)
    if not _PNG.startswith(content_of(path)[: len(_PNG)]):
        raise PsioncribError(f"{path}: it is already there and is no PNG, so it is not replaced")


def write_output(path: Path, data: bytes | Iterable[bytes]) -> Path:
    """Write a file atomically, making its folder if need be."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PsioncribError(
            f"{path.parent}: cannot make the folder: {os_reason(error)}"
        ) from error
    write_atomically(path, data)
    return path


def content_of(path: Path) -> bytes:
    """Return an ordinary file's bytes, up to one over the size limit, or else no bytes."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(MAX_FILE_SIZE + 1)
    except OSError:
        return b""


def _numbered(wanted: PurePath, number: int, max_stem: int = _MAX_STEM) -> PurePath:
    tag = f"-{number}" if number > 1 else ""
    return wanted.with_name(wanted.stem[: max_stem - len(tag)] + tag + wanted.suffix)


def _key(name: PurePath) -> str:
    return str(name).casefold()


def _identity(file: Path | int | None) -> tuple[int, int] | None:
    """Return a value that is the same for every name and link of one ordinary file."""
    if file is None:
        return None
    try:
        status = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def holds(path: Path, data: bytes) -> bool:
    """Return whether the file is there and has exactly this content."""
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False
