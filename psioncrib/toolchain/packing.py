"""Makes the image of a pack (a Psion memory card) from a folder on disk."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.formats.containers.new_packs import (
    Node,
    PackFullError,
    build_flash_pack,
    build_ram_pack,
)
from psioncrib.runtime.files.folder import name_on_drive
from psioncrib.storage.attributes import is_hidden, is_link

BUILDERS = {"ram": build_ram_pack, "flash": build_flash_pack}
SIZES = {f"{size}K": size << 10 for size in (128, 256, 512)}
SIZES |= {f"{size}M": size << 20 for size in (1, 2, 4, 8)}
_LONGEST_PATH = 127 - len("LOC::A:")


class Pack(NamedTuple):
    """The image of a pack, and what went into it."""

    image: bytes
    file_count: int
    content_size: int  # In bytes.
    left_out: list[Path]  # The links and hidden files that were skipped.


def make_pack(folder: Path, kind: str, size: str, output: Path) -> Pack:
    """Return a pack of all the files in a folder, except `output`, which will hold the pack."""
    if not folder.is_dir():
        raise PsioncribError(f"{folder}: not a folder")
    reader = _FolderReader(output)
    label = re.sub("[^A-Z0-9]", "", folder.resolve().name.upper())[:8] or "PACK"
    with suppress(PackFullError):
        children = [*reader.nodes(folder, path_length=0)]
        # The root is dated like its newest entry. The folder's own date is not used, since writing
        # the image into that folder would change it.
        newest = max((node.modified for node in children), default=datetime.min)
        root = Node(label, newest, children=children)
        # Larger sizes are tried only so that the error can name one that would do.
        for name in (each for each in SIZES if SIZES[each] >= SIZES[size]):
            try:
                image = BUILDERS[kind](root, SIZES[name])
            except PackFullError:
                continue
            if name != size:
                raise PsioncribError(f"{folder}: too much for a pack of {size}: add --size {name}")
            return Pack(image, reader.file_count, reader.content_size, reader.left_out)
    raise PsioncribError(f"{folder}: too much for the largest pack, of {[*SIZES][-1]}")


class _FolderReader:
    """Reads a folder's files under the names that a Psion gives them, and counts them."""

    def __init__(self, output: Path) -> None:
        self._output = os.path.realpath(output)
        self.file_count = self.content_size = 0
        self.left_out: list[Path] = []

    def nodes(self, folder: Path, path_length: int) -> Iterator[Node]:
        taken: dict[str, Path] = {}
        for path in sorted(folder.iterdir()):
            status = path.lstat()
            is_folder = stat.S_ISDIR(status.st_mode)
            is_ordinary = (is_folder or stat.S_ISREG(status.st_mode)) and not is_link(status)
            if not is_ordinary or is_hidden(path.name, status):
                self.left_out.append(path)
                continue
            if os.path.realpath(path) == self._output:
                if status.st_size and status.st_size not in SIZES.values():
                    raise PsioncribError(f"{path}: this is an input, and not a pack, so it is kept")
                continue
            name = _psion_name(path, path_length)
            if taken.setdefault(name, path) != path:
                raise PsioncribError(
                    f"{path}: on a Psion, this is the same name as {taken[name].name}"
                )
            # Windows cannot convert a time in the first day of 1970.
            modified = datetime.fromtimestamp(max(status.st_mtime, 86400))
            if is_folder:
                yield Node(
                    name, modified, children=[*self.nodes(path, path_length + 1 + len(name))]
                )
            else:
                self._count(status.st_size)
                yield Node(name, modified, path.read_bytes())

    def _count(self, size: int) -> None:
        self.file_count += 1
        self.content_size += size
        if self.content_size > max(SIZES.values()):
            raise PackFullError


def _psion_name(path: Path, folder_length: int) -> str:
    name = name_on_drive(path.name)
    if name is None:
        rule = "up to 8 letters, a dot and 3 more, with no spaces"
        raise PsioncribError(f"{path}: a Psion cannot use this name: it allows {rule}")
    if folder_length + 1 + len(name) > _LONGEST_PATH:
        raise PsioncribError(
            f"{path}: its path on a Psion would be over {_LONGEST_PATH} characters"
        )
    return name
