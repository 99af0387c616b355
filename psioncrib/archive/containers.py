"""Lists the members of a container, and gives each a name that is safe to write."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from itertools import count
from pathlib import PurePath

from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError, Warn, os_reason
from psioncrib.formats.common import DamagedError, FormatError
from psioncrib.formats.container_kinds import MAX_IMAGE_SIZE, Kind, container_kind, why_unopened
from psioncrib.formats.containers import list_container
from psioncrib.formats.containers.listing import (
    MAX_FOLDER_DEPTH,
    MAX_UNPACKED,
    Container,
    InnerFile,
    OverLimitError,
    UnpackBudget,
    one_extent,
)
from psioncrib.storage.atomic import DEVICES

MAX_NESTING = 8
_LONGEST_NAME = 60  # In characters, which take at most 240 bytes in UTF-8.
# Matches what some system forbids in a name or takes for a device, and a dot that would hide a
# file.
_UNSAFE = re.compile(rf'(?i)[<>:"/\\|?*]|^[. ]|[. ]$|^(?=(?:{DEVICES}) *(?:\.|$))')


class Unpacker:
    """Opens the containers of one command, which share a limit on their unpacked size."""

    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self._room = MAX_UNPACKED

    def expand(self, file: Member, *, alone: bool, only: str = "") -> list[Member]:
        """Return the file and, if it is a container, every member at every depth.

        Its members' outputs go in a folder named after it, unless it is `alone`: the command's only
        input. With `only`, a path such as CD.ZIP/GAMES, members that are neither on the way to that
        path nor below it are listed but never read.
        """
        opened = replace(file)
        try:
            with file.open() as stream:
                budget = UnpackBudget(stream.seek(0, os.SEEK_END), self._room)
            search = _Search(budget, only)
            listing = search.identify_and_list(opened)
            if not opened.container_kind:
                return [file]
            if listing is None:
                opened.refusal = opened.damage
                return [opened]
            opened.found_by_search = True
            search.add_members(*listing, PurePath() if alone else folder_for(file.output_path))
        except PsioncribError as error:
            return [replace(file, refusal=str(error))]
        except OSError as error:
            return [replace(file, refusal=os_reason(error))]
        self._room -= budget.used
        for warning in search.warnings:
            self._warn(warning)
        return [opened, *search.found]


def folder_for(place: PurePath) -> PurePath:
    """Return the folder for a container's files: ONE_ZIP, which can lie beside ONE.ZIP."""
    return place.with_name(f"{place.stem}_{place.suffix[1:]}")


class _Search:
    """Lists one container and all those inside it, reading one member at a time."""

    def __init__(self, budget: UnpackBudget, only: str) -> None:
        self._budget = budget
        self._only = only
        self.found: list[Member] = []
        self.warnings: list[str] = []

    def identify_and_list(self, member: Member) -> tuple[Member, Container] | None:
        """Return the member that holds a container's bytes, and the listing, or else None.

        That member is the one given, except for a compressed tar. The kind of container and any
        damage are recorded on the given member, even if it cannot be listed.
        """
        if member.entry:
            self._check(member, member.entry)
        with member.open() as stream:
            kind = container_kind(stream, member.output_path.suffix)
        if kind is None:
            return None
        container: Container | None
        try:
            if not isinstance(kind, Kind):
                raise FormatError(why_unopened(kind))
            if len(member.chain) > MAX_NESTING:
                raise OverLimitError(f"containers nest more deeply than the limit of {MAX_NESTING}")
            if kind is Kind.COMPRESSED:
                source, container = self._open_compressed(member)
            else:
                with member.open() as stream:
                    if kind is Kind.ZIP and not self._only:
                        from psioncrib.formats.containers.pkzip import refuse_bomb

                        refuse_bomb(stream, copy(self._budget), MAX_NESTING - len(member.chain))
                    source, container = member, list_container(kind, stream, self._budget)
        except OverLimitError:
            raise
        except FormatError as error:
            member.container_kind, member.damage = str(kind), member.damage or str(error)
            return None
        if container is None:
            return None
        member.container_kind, member.folders = str(container.kind), container.folders
        member.damage = member.damage or _summary(container.damage)
        self.warnings += (f"{member.label}: warning: {each}" for each in container.warnings)
        return source, container

    def add_members(self, parent: Member, container: Container, folder: PurePath) -> None:
        """Add a container's members to `found`, each followed by whatever it holds."""
        folders = _FolderNames(folder)
        taken: set[tuple[str, ...]] = set()
        repeats: Counter[tuple[str, ...]] = Counter()
        for entry in container.members:
            names = tuple(name for name in entry.names if name.strip("."))[-MAX_FOLDER_DEPTH:]
            names = stored = names or ("UNNAMED",)
            while names in taken:  # A zip can hold two files with one path.
                repeats[stored] += 1
                stem, extension = os.path.splitext(stored[-1])  # noqa: PTH122 (not a real path)
                names = (*stored[:-1], f"{stem}-{repeats[stored] + 1}{extension}")
            taken.add(names)
            member = Member(
                "/".join((parent.label, *names)),
                folders.place_of(names[:-1]) / _safe_name(names[-1]),
                parent=parent,
                entry=entry,
                root=parent.label,
                names=names,
                found_by_search=True,
                private=parent.private or any(name.startswith(".") for name in names),
            )
            self.found.append(member)
            if self._only and not _on_one_path(member.label, self._only):
                continue
            if listing := self.identify_and_list(member):
                # ONE.ZIP's files go in ONE_ZIP, which is claimed for the stored path "ONE.ZIP/".
                # No real folder has a path with that final slash, so none can share it.
                self.add_members(
                    *listing, folders.claim(folder_for(member.output_path), (*names, ""))
                )
            elif member.damage and not member.read(1):
                member.refusal = member.damage
            else:
                member.temporary_copy = None

    def _check(self, member: Member, entry: InnerFile) -> None:
        """Read a member if only that shows its damage. Unpack a large one to a temporary file."""
        if not entry.is_plain and entry.size > MAX_IMAGE_SIZE:
            member.keep_on_disk(member.chunks())
        elif entry.is_plain and not entry.is_known_whole:
            for _ in member.chunks():
                pass

    def _open_compressed(self, member: Member) -> tuple[Member, Container]:
        """Decompress a file. A tar in it takes its place, and any other file is its one member."""
        from psioncrib.formats.containers.compressed import decompress

        content = Member(member.label, member.output_path, parent=member, private=member.private)
        try:
            with member.open() as stream:
                content.keep_on_disk(self._counted(decompress(stream)))
        except DamagedError as error:
            content.damage = str(error)
        with content.open() as stream:
            kind, size = container_kind(stream), stream.seek(0, os.SEEK_END)
            container = list_container(Kind.TAR, stream, self._budget) if kind is Kind.TAR else None
        member.damage = member.damage or content.damage
        if container:
            return content, container
        self._budget.take(files=1)
        name = PurePath(member.names[-1]).stem if member.names else member.output_path.stem
        file = InnerFile((name,), one_extent(0, size, size), size, damage=content.damage)
        return content, Container(Kind.COMPRESSED, (file,))

    def _counted(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self._budget.take(len(chunk))
            yield chunk


def _on_one_path(label: str, other: str) -> bool:
    """Return whether two paths are the same, or one is below the other, ignoring case."""
    first, second = f"{label.casefold()}/", f"{other.casefold()}/"
    return first.startswith(second) or second.startswith(first)


class _FolderNames:
    """Names one container's folders for writing, and numbers any that would otherwise merge."""

    def __init__(self, top: PurePath) -> None:
        self._owners: dict[str, str] = {}  # Maps each output folder to the stored path that has it.
        self._places: dict[tuple[str, ...], PurePath] = {(): top}

    def place_of(self, names: tuple[str, ...]) -> PurePath:
        """Return the output folder for a folder's path in the container."""
        if names not in self._places:
            wanted = self.place_of(names[:-1]) / _safe_name(names[-1])
            self._places[names] = self.claim(wanted, names)
        return self._places[names]

    def claim(self, wanted: PurePath, names: tuple[str, ...]) -> PurePath:
        """Reserve an output folder for a stored path, adding -2, -3 and so on if it is taken."""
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
