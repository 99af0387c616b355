"""Finds the program to start among some members, and the files that came with it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cache
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError
from psioncrib.formats.identify import HEAD_SIZE, SOURCE_SUFFIXES, is_source
from psioncrib.formats.objectfile import SIGNATURE, ObjectFile, read_object_file
from psioncrib.opl.instructions import Instruction, decode

# The machine keeps programs in these folders, and their data in others of the same drive.
_PROGRAM_FOLDERS = ("APP", "OPO", "OPL", "IMG")


class Package(NamedTuple):
    """The files that a program may read."""

    files: dict[tuple[str, ...], Member]  # Each key is a path from the top of the package.
    home: tuple[str, ...] = ()  # The path of the program's own folder.


class ProgramFolders:
    """Divides a tree of folders among the programs in it."""

    def __init__(self, programs: Iterable[PurePath]) -> None:
        self._programs_below = Counter(folder for path in programs for folder in path.parents)

    def folder_of(self, program: PurePath) -> PurePath:
        """Return the outermost folder that holds this program and no other folder's."""
        folder, below = program.parent, self._programs_below
        for inner in program.parents[:2]:
            if inner.name.upper() in _PROGRAM_FOLDERS:
                folder = inner.parent
        while folder.name and below[folder] in (0, below[folder.parent]):
            folder = folder.parent
        return folder


class _Rank(IntEnum):
    """The kinds of program, from the one that a user most likely wants to start."""

    APPLICATION = 0
    MODULE = 1
    LIBRARY = 2
    SOURCE = 3
    NO_PROGRAM = 4


class Packages:
    """Sorts members into packages. Links and hidden files are in none."""

    def __init__(self, members: Iterable[Member]) -> None:
        self._by_root: dict[str, list[Member]] = defaultdict(list)
        for member in members:
            if not (member.private or member.refusal):
                self._by_root[member.root].append(member)
        self._rank = cache(_rank)
        self._folders = cache(self._divide)
        self._files = cache(self._files_below)

    def package_of(self, program: Member) -> Package:
        """Return the program's part of its container, or of the folder that the user named.

        A program that was named by itself gets the other named files in and below its folder.
        """
        if not program.root:
            return Package(self._named_with(program))
        path = PurePath(*program.names)
        folder = self._folders(program.root, self._rank(program)).folder_of(path)
        return Package(
            self._files(program.root, folder.parts), path.parent.parts[len(folder.parts) :]
        )

    def is_built(self, member: Member) -> bool:
        """Return whether the member is an object file that can be read."""
        return self._rank(member) < _Rank.SOURCE

    def startable(self, members: Sequence[Member]) -> list[Member]:
        """Return the programs of the best rank, without copies or those that another loads."""
        members = [each for each in members if not each.private]
        best = min(map(self._rank, members), default=_Rank.NO_PROGRAM)
        if best is _Rank.NO_PROGRAM:
            return []
        by_content: dict[bytes, Member] = {}
        for member in members:
            if self._rank(member) is best:
                by_content.setdefault(member.read(), member)
        if len(by_content) == 1 or best is _Rank.SOURCE:
            return list(by_content.values())
        loaded = set()
        for data, member in by_content.items():
            names = _modules_loaded(read_object_file(data)) - {member.place.stem.upper()}
            loaded |= {(member.root, name) for name in names}
        programs = list(by_content.values())
        return [
            each for each in programs if (each.root, each.place.stem.upper()) not in loaded
        ] or programs

    def _divide(self, root: str, rank: _Rank) -> ProgramFolders:
        programs = (each for each in self._by_root[root] if self._rank(each) <= rank)
        return ProgramFolders(PurePath(*each.names) for each in programs)

    def _files_below(self, root: str, top: tuple[str, ...]) -> dict[tuple[str, ...], Member]:
        inside = (each for each in self._by_root[root] if each.names[: len(top)] == top)
        return {each.names[len(top) :]: each for each in inside if each.names != top}

    def _named_with(self, program: Member) -> dict[tuple[str, ...], Member]:
        files = {}
        for member in self._by_root[""]:
            if program.path and member.path:
                with suppress(ValueError):  # It is not below the program's folder.
                    path = member.path.absolute().relative_to(program.path.absolute().parent)
                    files[path.parts] = member
        return files


def _rank(member: Member) -> _Rank:
    suffix = member.place.suffix.lower()
    try:
        head = member.read(HEAD_SIZE)
        if not head.startswith(SIGNATURE):
            # A read-me may quote a procedure, so the content alone does not show a source.
            is_opl = suffix in SOURCE_SUFFIXES and is_source(head)
            return _Rank.SOURCE if is_opl else _Rank.NO_PROGRAM
        module = read_object_file(member.read())
    except PsioncribError:
        return _Rank.NO_PROGRAM
    if module.app:
        return _Rank.APPLICATION
    # Libraries are often OPOs under another extension.
    if suffix != ".opo" or not module.procedures:
        return _Rank.LIBRARY
    first = module.procedures[0]
    return _Rank.LIBRARY if first.parameters or first.externals else _Rank.MODULE


def _modules_loaded(module: ObjectFile) -> set[str]:
    """Return the stems of the files that a program names, if it uses LOADM at all."""
    stems, loads = set(), False
    for procedure in module.procedures:
        code = [item for item in decode(procedure).items if isinstance(item, Instruction)]
        for item, following in pairwise(code):
            loads_now = following.opcode.name == "LOADM"
            loads = loads or loads_now
            if isinstance(item.constant, str):
                text = item.constant.upper()
                if loads_now or "\\" in text or ".OP" in text:
                    stems.add(re.split(r"[\\:]", text)[-1].partition(".")[0])
    return stems if loads else set()
