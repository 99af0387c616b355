"""Finds the program to start among some members, and the files that came with it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cache
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError
from psioncrib.formats.container_kinds import Kind
from psioncrib.formats.identify import HEAD_SIZE, SOURCE_SUFFIXES, is_source
from psioncrib.formats.objectfile import SIGNATURE, ObjectFile, read_object_file
from psioncrib.opl.instructions import Instruction, decode

# The machine keeps programs in these folders, and their data in others of the same drive.
_PROGRAM_FOLDERS = ("APP", "OPO", "OPL", "IMG")

Names = tuple[str, ...]  # A path, as its folders and then its own name.


class Package(NamedTuple):
    """The files that a program may read."""

    files: dict[tuple[str, ...], Member]  # Each key is a path from the top of the package.
    home: tuple[str, ...] = ()  # The path of the program's own folder.


class ProgramFolders:
    """Divides a tree of folders among the programs in it.

    `is_program` says whether a file is a program. It may be slow, so it is called only as needed.
    """

    def __init__(
        self, files: Iterable[PurePath], is_program: Callable[[Names], bool] = lambda _: True
    ) -> None:
        self._is_program = is_program
        self._below = _index_by_folder(file.parts for file in files)
        self._has_neighbour = cache(self._has_a_program_beside)

    def folder_of(self, program: PurePath) -> PurePath:
        """Return the top folder of the files that came with a program.

        That is its own folder, or the one above APP or the like. It is then widened to each parent
        in turn, for as long as that takes in no further program.
        """
        folder = program.parent
        for inner in program.parents[:2]:
            if inner.name.upper() in _PROGRAM_FOLDERS:
                folder = inner.parent
        while folder.name and not self._has_neighbour(folder.parts):
            folder = folder.parent
        return folder

    def _has_a_program_beside(self, folder: Names) -> bool:
        """Return whether the folder's parent holds a program that the folder does not."""
        others = (each for each in self._below[folder[:-1]] if each[: len(folder)] != folder)
        return any(map(self._is_program, others))


def _index_by_folder(files: Iterable[Names]) -> dict[Names, list[Names]]:
    """Return the paths of all the files below each folder."""
    below = defaultdict(list)
    for names in files:
        for depth in range(len(names)):
            below[names[:depth]].append(names)
    return below


class _Rank(IntEnum):
    """The kinds of program, from the one that a user most likely wants to start."""

    APPLICATION = 0
    MODULE = 1
    LIBRARY = 2
    SOURCE = 3
    NO_PROGRAM = 4


class Packages:
    """Groups input files into packages: a program and the files that came with it.

    Links and hidden files are in no package.
    """

    def __init__(self, members: Iterable[Member]) -> None:
        self._by_root: dict[str, list[Member]] = defaultdict(list)
        for member in members:
            if not (member.private or member.refusal):
                self._by_root[member.root].append(member)
        self._rank = cache(_rank)
        self._folders = cache(self._divide)
        self._files = cache(self._files_below)
        self._paths = cache(self._by_path)
        self._below = cache(lambda root: _index_by_folder(self._paths(root)))

    def package_of(self, program: Member) -> Package:
        """Return the program's part of its container, or of the folder that the user named.

        An installer's program gets all that is installed with it.
        A program that was given as a file on the command line gets the other files given there, if
        they are in or below its folder.
        """
        if not program.root:
            return Package(self._named_with(program))
        if program.installed_path:
            return Package(self._installed_with(program), program.names[:-1])
        path = PurePath(*program.names)
        folder = self._folders(program.root, self._rank(program)).folder_of(path)
        return Package(
            self._files(program.root, folder.parts), path.parent.parts[len(folder.parts) :]
        )

    def is_built(self, member: Member) -> bool:
        """Return whether the member is an object file that can be read."""
        return self._rank(member) < _Rank.SOURCE

    def startable(self, members: Sequence[Member]) -> list[Member]:
        """Return the programs that a user most likely means, such as applications before modules.

        Duplicates are left out, and so are modules that another of the programs loads.
        """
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
            names = _modules_loaded(read_object_file(data)) - {member.output_path.stem.upper()}
            loaded |= {(member.root, name) for name in names}
        programs = list(by_content.values())
        return [
            each for each in programs if (each.root, each.output_path.stem.upper()) not in loaded
        ] or programs

    def _by_path(self, root: str) -> dict[Names, Member]:
        return {each.names: each for each in self._by_root[root]}

    def _divide(self, root: str, rank: _Rank) -> ProgramFolders:
        members = {PurePath(*names): member for names, member in self._paths(root).items()}
        return ProgramFolders(members, lambda names: self._rank(members[PurePath(*names)]) <= rank)

    def _files_below(self, root: str, top: Names) -> dict[Names, Member]:
        return {names[len(top) :]: self._paths(root)[names] for names in self._below(root)[top]}

    def _installed_with(self, program: Member) -> dict[Names, Member]:
        """Return the files of the program's installer, and of the installers in and around it."""
        top = next(each.label for each in program.chain if each.container_kind == Kind.INSTALLER)
        roots = (root for root in self._by_root if f"{root}/".startswith(f"{top}/"))
        members = (member for root in roots for member in self._by_root[root])
        return {member.names: member for member in members if member.installed_path}

    def _named_with(self, program: Member) -> dict[tuple[str, ...], Member]:
        files = {}
        for member in self._by_root[""]:
            if program.path and member.path:
                with suppress(ValueError):  # Raised if the file is not below the program's folder.
                    path = member.path.absolute().relative_to(program.path.absolute().parent)
                    files[path.parts] = member
        return files


def _rank(member: Member) -> _Rank:
    suffix = member.output_path.suffix.lower()
    try:
        head = member.read(HEAD_SIZE)
        if not head.startswith(SIGNATURE):
            # A read-me may quote a procedure, so OPL source must have the right extension too.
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
