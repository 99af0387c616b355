"""CD images: ISO 9660, with the long names of Rock Ridge or Joliet if it has them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, BinaryIO

from pycdlib import PyCdlib

from psioncrib.formats.common import FormatError
from psioncrib.formats.container_kinds import Kind
from psioncrib.formats.containers.listing import (
    MAX_FOLDER_DEPTH,
    Container,
    InnerFile,
    UnpackBudget,
    links_skipped,
    one_extent,
    stored_name,
    truncation_message,
)

_SECTOR = 2048
_VERSION = re.compile(r"\.?(;\d+)?$")  # The standard spells README as README.;1


def read_iso(stream: BinaryIO, budget: UnpackBudget) -> Container:
    size = stream.seek(0, os.SEEK_END)
    image = PyCdlib()
    try:
        image.open_fp(stream)
    except Exception as error:  # pycdlib lets many kinds of error out when an image is damaged.
        cause = "it has been cut short" if size % _SECTOR else str(error)
        raise FormatError(
            f"a CD image whose directory cannot be read ({cause}): if it can be mounted, give"
            " that folder"
        ) from error
    joliet = image.joliet_vd if not image.rock_ridge else None
    whole_size = image.pvd.space_size * image.logical_block_size
    disc = _Disc(size, image.logical_block_size, budget, bool(joliet), size < whole_size)
    members = tuple(disc.walk((), (joliet or image.pvd).root_directory_record()))
    return Container(
        Kind.CD, members, warnings=links_skipped(disc.links), damage=tuple(disc.damage)
    )


class _Disc:
    """Turns pycdlib's directory records into `InnerFile` entries."""

    def __init__(
        self, size: int, block_size: int, budget: UnpackBudget, is_joliet: bool, is_cut: bool
    ) -> None:
        self._size = size
        self._block_size = block_size
        self._budget = budget
        self._is_joliet = is_joliet
        self._is_cut = is_cut
        self.links = 0
        self.damage: list[str] = []

    def walk(self, folder: tuple[str, ...], directory: Any) -> Iterator[InnerFile]:
        """Yield the files in and below a folder."""
        if len(folder) > MAX_FOLDER_DEPTH or not directory.children:
            self.damage.append(f"the folder /{'/'.join(folder)} cannot be read")
            return
        for record in directory.children:
            extension = record.rock_ridge
            # Rock Ridge moves a deep folder elsewhere, and leaves a link to it in its true place.
            if (
                record.is_dot()
                or record.is_dotdot()
                or (extension and extension.relocated_record())
            ):
                continue
            self._budget.take(files=1)
            names = (*folder, self._name(record))
            if extension and extension.child_link_record_exists():
                yield from self.walk(names, extension.cl_to_moved_dr)
            elif record.is_dir():
                yield from self.walk(names, record)
            elif record.is_symlink():
                self.links += 1
            else:
                yield self._file(names, record)

    def _name(self, record: Any) -> str:
        if record.rock_ridge and record.rock_ridge.name():
            name = stored_name(record.rock_ridge.name())
        elif self._is_joliet:
            name = _VERSION.sub("", record.file_identifier().decode("utf-16-be", "replace"))
        else:
            name = _VERSION.sub("", stored_name(record.file_identifier()))
        # A Macintosh resource fork is stored under its file's name. macOS calls it "._NAME".
        return f"._{name}" if record.is_associated_file() else name

    def _file(self, names: tuple[str, ...], record: Any) -> InnerFile:
        start, length = record.extent_location() * self._block_size, record.get_data_length()
        (extent,) = one_extent(start, length, self._size)
        self._budget.take(len(extent))
        # pycdlib shortens a file that runs past the end of the image, and does not say so.
        is_cut = self._is_cut and start + length >= self._size
        return InnerFile(
            names,
            (extent,),
            len(extent),
            modified=_modified(record.date),
            damage=truncation_message(len(extent)) if is_cut else "",
        )


def _modified(date: Any) -> datetime | None:
    with suppress(ValueError):
        day = 1900 + date.years_since_1900, date.month, date.day_of_month
        return datetime(*day, date.hour, date.minute, date.second)
    return None
