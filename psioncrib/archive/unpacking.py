"""Opens a container and all those in it, and gives each file a name that is safe to write."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import PurePath
from typing import NamedTuple

from psioncrib.formats.common import FormatError
from psioncrib.formats.containers import read_container
from psioncrib.formats.containers.member import (
    MAX_FOLDERS,
    MAX_UNPACKED,
    Container,
    OverLimitError,
    UnpackBudget,
)
from psioncrib.storage.atomic import DEVICES

MAX_NESTING = 8
_LONGEST = 60  # Characters of a name, so at most 240 bytes
# What some system forbids or takes for a device; and a first dot, which hides or configures.
_UNSAFE = re.compile(rf'(?i)[<>:"/\\|?*]|^[. ]|[. ]$|^(?=(?:{DEVICES}) *(?:\.|$))')


class Unpacked(NamedTuple):
    path: str  # Through the containers, for showing
    place: PurePath  # The same, for writing
    data: bytes
    offset: int | None
    modified: datetime | None
    damage: str
    container: str  # Its kind, if it is one. Its files then follow.


class Contents(NamedTuple):
    kind: str
    files: list[Unpacked]
    warnings: tuple[str, ...]
    damage: str


class Unpacker:
    """For all the containers of one command, which share a limit."""

    def __init__(self) -> None:
        self._room = MAX_UNPACKED

    def open(self, data: bytes) -> Contents | None:
        """None if it is no container. Raises FormatError."""
        allowance = UnpackBudget(len(data), self._room)
        if (container := read_container(data, allowance)) is None:
            return None
        files = list(_walk(container, "", PurePath(), allowance, 1))
        self._room -= allowance.used
        return Contents(container.kind, files, container.warnings, _first(container.damage))


def folder_for(place: PurePath) -> PurePath:
    """Where a container's files go. It cannot have the container's name, which may be there too."""
    return place.with_name(f"{place.stem}_{place.suffix[1:]}")


def _walk(
    container: Container, path: str, place: PurePath, allowance: UnpackBudget, depth: int
) -> Iterator[Unpacked]:
    if depth > MAX_NESTING:
        raise OverLimitError(f"containers nest more deeply than the limit of {MAX_NESTING}")
    for names, data, offset, modified, damage in container.members:
        names = tuple(name for name in names if name.strip("."))[-MAX_FOLDERS:] or ("UNNAMED",)
        own_path, own_place = path + "/".join(names), place.joinpath(*map(_safe, names))
        try:
            inner = read_container(data, allowance)
        except OverLimitError:
            raise
        except FormatError as error:
            inner, damage = Container("zip archive", ()), damage or str(error)
        damage = damage or _first(inner.damage if inner else ())
        yield Unpacked(
            own_path, own_place, data, offset, modified, damage, inner.kind if inner else ""
        )
        if inner:
            yield from _walk(inner, f"{own_path}/", folder_for(own_place), allowance, depth + 1)


def _safe(name: str) -> str:
    if len(name) > _LONGEST:
        name = name[: _LONGEST - 8] + name[-8:]
    return _UNSAFE.sub("_", "".join(char if char.isprintable() else "_" for char in name))


def _first(damage: tuple[str, ...]) -> str:
    return "".join(damage[:1]) + f", and {len(damage) - 1:,} more" * (len(damage) > 1)
