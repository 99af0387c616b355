"""Sorts an archive's files into the packages that the site gives a page each."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from psioncrib.archive.member import Member
from psioncrib.archive.packages import ProgramFolders
from psioncrib.catalogue.entries import NATIVE_PROGRAM, OPL_PROGRAMS, TEXT, Entry, page_name
from psioncrib.formats.identify import WORD

_READ_ME = re.compile(r"(?i)read.?me|^read\.|file_id\.diz|liesmich|lisez|leesmij")
_SMALL_CONTAINER = 100  # A container with more files than this is divided by its folders.


@dataclass
class PackagePage:
    """The files that came together: a container, or a folder in one, or a program's folder."""

    label: str
    same_name_index: int  # This tells apart inputs of the same name, such as a/CD.ZIP and b/CD.ZIP.
    original: Entry | None = None  # This is the container that the package is in, or is all of.
    files: list[Entry] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.label.rpartition("/")[2]

    @property
    def page(self) -> str:
        return f"packages/{page_name(self.label, self.same_name_index)}"

    @property
    def programs(self) -> list[Entry]:
        return sorted((each for each in self.files if each.is_program), key=program_order)

    @property
    def read_me(self) -> Entry | None:
        """The outermost text or Word file named like README, or else any .TXT, .DOC or .WRD."""
        texts = [each for each in self.files if each.kind in (TEXT, WORD)]
        texts.sort(key=lambda each: each.label.count("/"))
        named = [each for each in texts if _READ_ME.search(each.name)]
        named += [each for each in texts if each.name.upper().endswith((".TXT", ".DOC", ".WRD"))]
        return named[0] if named else None

    def help_for(self, program: Entry) -> list[Entry]:
        """Return the help files with a program's name, or all if it is the only application."""
        help_files = [each for each in self.files if each.has_help and not each.is_program]
        applications = [each for each in self.files if each.kind == OPL_PROGRAMS[0]]
        if applications == [program]:
            return help_files
        return [
            each for each in help_files if each.place.stem.upper() == program.place.stem.upper()
        ]


def program_order(entry: Entry) -> tuple[object, ...]:
    """Sort first what a visitor can play: applications, then modules, then all the rest."""
    is_playable = entry.can_start and not entry.failed
    name = (entry.title or entry.name).casefold()
    return not is_playable, entry.kind != OPL_PROGRAMS[0], not entry.screenshot, name


def group(members: Sequence[Member], entries: Sequence[Entry], title: str) -> list[PackagePage]:
    """Put each entry in one package."""
    entry_of = {member.label: entry for member, entry in zip(members, entries, strict=True)}
    by_root: dict[str, list[Member]] = defaultdict(list)
    for member in members:
        by_root[member.root].append(member)
    packages: dict[tuple[str, int], PackagePage] = {}
    for root, inside in by_root.items():
        folder_of = _package_folders(inside, entry_of, in_container=root in entry_of)
        for member in inside:
            entry, folder = entry_of[member.label], folder_of[member.label]
            if root or member.label in by_root:
                # The package's label is the file's, without the names below the package's folder.
                names_below = len(member.names) - len(folder.parts)
                label, *_ = entry.label.rsplit("/", maxsplit=names_below)
                key = label, entry.same_name_index
            else:  # The files that the user named share a page, unless they are containers.
                key = title, 0
            package = packages.setdefault(key, PackagePage(*key))
            package.files.append(entry)
            if root in entry_of and not (folder.parts and entry_of[root].contents_page):
                entry_of[root].contents_page = package.page
            if root in entry_of:
                package.original = entry_of[root]
    return sorted(packages.values(), key=lambda package: package.label.casefold())


def _package_folders(
    members: list[Member], entry_of: dict[str, Entry], *, in_container: bool
) -> dict[str, PurePath]:
    """Return the top folder of each file's package, by the file's label.

    Each program has a top folder. A file goes in the innermost of those that holds it, or else in
    a package for its own folder.
    """
    programs = [
        PurePath(*member.names)
        for member in members
        if member.names and _starts_a_package(entry_of[member.label])
    ]
    division = ProgramFolders(programs)
    folders = {division.folder_of(program) for program in programs}
    if in_container and len(members) <= _SMALL_CONTAINER:
        folders.add(PurePath())
    paths = {member.label: PurePath(*member.names) for member in members}
    return {
        label: next((each for each in path.parents if each in folders), path.parent)
        for label, path in paths.items()
    }


def _starts_a_package(entry: Entry) -> bool:
    is_module = entry.can_start and entry.name.upper().endswith(".OPO")
    return is_module or entry.kind in (OPL_PROGRAMS[0], NATIVE_PROGRAM)
