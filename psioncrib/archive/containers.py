"""Lists the members of a container, and gives each a name that is safe to write."""

import re
from dataclasses import replace
from itertools import count
from pathlib import PurePath

from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError, Warn
from psioncrib.formats.common import FormatError
from psioncrib.formats.containers import read_container
from psioncrib.formats.containers.listing import (
    MAX_FOLDERS,
    MAX_UNPACKED,
    Container,
    OverLimitError,
    UnpackBudget,
)
from psioncrib.storage.atomic import DEVICES

MAX_NESTING = 8
_LONGEST_NAME = 60  # This many characters take at most 240 bytes.
# This matches what some system forbids or takes for a device, and a dot that would hide a file.
_UNSAFE = re.compile(rf'(?i)[<>:"/\\|?*]|^[. ]|[. ]$|^(?=(?:{DEVICES}) *(?:\.|$))')


class Unpacker:
    """Opens the containers of one command, which share a limit on their unpacked size."""

    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self._room = MAX_UNPACKED

    def expand(self, file: Member, *, alone: bool, only: str = "") -> list[Member]:
        """Return the file and, if it is a container, every member at every depth.

        A container that is `alone` adds no folder to its members' places. With `only`, a label,
        members that are not on the way to it or below it are listed but never read.
        """
        try:
            data = file.read_container()
            budget = UnpackBudget(len(data), self._room)
            if (container := read_container(data, budget)) is None:
                return [file]
            opened = replace(file, in_folder=True, container_kind=container.kind)
            opened.damage = _summary(container.damage)
            folder = PurePath() if alone else folder_for(file.place)
            members = _list(opened, container, folder, budget, only)
        except PsioncribError as error:
            return [replace(file, refusal=str(error))]
        self._room -= budget.used
        for warning in container.warnings:
            self._warn(f"{file.label}: warning: {warning}")
        return [opened, *members]


def folder_for(place: PurePath) -> PurePath:
    """Return the folder for a container's files: ONE_ZIP, which can lie beside ONE.ZIP."""
    return place.with_name(f"{place.stem}_{place.suffix[1:]}")


def _list(
    parent: Member, container: Container, folder: PurePath, budget: UnpackBudget, only: str
) -> list[Member]:
    if len(parent.chain) > MAX_NESTING:
        raise OverLimitError(f"containers nest more deeply than the limit of {MAX_NESTING}")
    folders, found = _FolderNames(folder), []
    for entry in container.members:
        names = tuple(name for name in entry.names if name.strip("."))[-MAX_FOLDERS:]
        names = names or ("UNNAMED",)
        member = Member(
            "/".join((parent.label, *names)),
            folders.place_of(names[:-1]) / _safe_name(names[-1]),
            parent=parent,
            entry=entry,
            root=parent.label,
            names=names,
            in_folder=True,
            private=parent.private or any(name.startswith(".") for name in names),
        )
        found.append(member)
        if only and not _on_one_path(member.label, only):
            continue
        data, member.damage = entry.read(parent.read_container())
        if not data:
            member.refusal = member.damage
        elif inner := _open_inner(member, data, budget):
            # The empty name keeps this apart from a real folder that is called ONE_ZIP.
            inside = folders.claim(folder_for(member.place), (*names, ""))
            found += _list(member, inner, inside, budget, only)
    return found


def _open_inner(member: Member, data: bytes, budget: UnpackBudget) -> Container | None:
    """Return the listing of a member that is itself a container, and record its kind."""
    try:
        inner = read_container(data, budget)
    except OverLimitError:
        raise
    except FormatError as error:
        inner = Container("zip archive", (), damage=(str(error),))
    if inner:
        member.container_kind = inner.kind
        member.damage = member.damage or _summary(inner.damage)
    return inner


def _on_one_path(label: str, other: str) -> bool:
    first, second = f"{label.casefold()}/", f"{other.casefold()}/"
    return first.startswith(second) or second.startswith(first)


class _FolderNames:
    """Names one container's folders for writing, and numbers any that would otherwise merge."""

    def __init__(self, top: PurePath) -> None:
        self._top = top
        self._owners: dict[str, str] = {}  # The stored path that each place stands for.

    def place_of(self, names: tuple[str, ...]) -> PurePath:
        place = self._top
        for depth, name in enumerate(names, 1):
            place = self.claim(place / _safe_name(name), names[:depth])
        return place

    def claim(self, wanted: PurePath, names: tuple[str, ...]) -> PurePath:
        owner, place, numbers = "/".join(names).casefold(), wanted, count(2)
        while self._owners.setdefault(str(place).casefold(), owner) != owner:
            place = wanted.with_name(f"{wanted.name}-{next(numbers)}")
        return place


def _safe_name(name: str) -> str:
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 8] + name[-8:]
    return _UNSAFE.sub("_", "".join(char if char.isprintable() else "_" for char in name))


def _summary(damage: tuple[str, ...]) -> str:
    if len(damage) > 1:
        return f"{damage[0]}, and {len(damage) - 1:,} more"
    return damage[0] if damage else ""
