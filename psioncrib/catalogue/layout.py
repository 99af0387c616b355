"""Chooses where each input goes in the site, so that no program meets another input's files."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count, starmap
from pathlib import Path, PurePath

from psioncrib.archive.containers import folder_for
from psioncrib.archive.member import Member
from psioncrib.catalogue.unpacking import earlier_copies
from psioncrib.formats.containers.listing import stored_name

_NAMELESS = PurePath("files")  # The new folder for files that the user named one by one.


def separate_inputs(members: Sequence[Member], output: Path, *, has_site: bool) -> None:
    """Change each member's `output_path`, so that nothing is put over other files.

    The files of a folder or container stay together. They get a new folder if one would clash with
    a different file, or if they would join an earlier site (`has_site`) that they are no part of.
    """
    folders: dict[str, list[Member]] = defaultdict(list)
    named_files: dict[Path | None, list[Member]] = defaultdict(list)
    containers: dict[bytes, list[Member]] = defaultdict(list)
    for member in members:
        member.output_path = PurePath(readable(str(member.output_path)))
        outer = member.chain[0]
        if outer.root:
            folders[outer.root].append(member)
        elif not outer.container_kind:
            named_files[outer.path.absolute().parent if outer.path else None].append(member)
        if member.parent:
            containers[outer.key].append(member)

    layout = _Layout(output, has_site)
    for root, inside in folders.items():
        layout.place_folder(inside, PurePath(readable(absolute(root).name)))
    for files in named_files.values():
        layout.place_named_files(files)
    for inside in containers.values():
        layout.place_container(inside)


def absolute(path: Path | str) -> Path:
    """Return an absolute path with no `..` in it. Unlike `Path.resolve`, this follows no link."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def readable(name: str) -> str:
    """Return a name from disk as text. On Linux, it may be in the code page of an old archive."""
    return "/".join(stored_name(part) for part in os.fsencode(name).split(b"/"))


class _Layout:
    """Finds a folder for each group of members in turn, and moves them to it."""

    def __init__(self, output: Path, has_site: bool) -> None:
        self._output = output
        self._has_site = has_site
        self._taken: set[str] = set()  # The files and folders that earlier groups have.

    def place_folder(self, members: list[Member], name: PurePath) -> None:
        """Place a folder of the user's, and all that is in its containers."""
        files = [member for member in members if not member.parent]
        usual = files[0].output_path.parents[len(files[0].names) - 1]
        # The folder may have gained files since the last run. So if even one of its files is in the
        # earlier site, that site is taken to be of this folder.
        folder = self._choose(files, usual, name if name.name else _NAMELESS, is_same_input=any)
        self._move(members, usual, folder)
        self._take(files)

    def place_named_files(self, files: list[Member]) -> None:
        """Place the files that the user named in one folder."""
        folder = self._choose(files, PurePath(), _NAMELESS, is_same_input=lambda _: True)
        self._move(files, PurePath(), folder)
        self._take(files)

    def place_container(self, members: list[Member]) -> None:
        own = folder_for(members[0].chain[0].output_path)
        is_in_own = all(member.output_path.is_relative_to(own) for member in members)
        usual = own if is_in_own else PurePath()
        self._move(members, usual, self._choose(members, usual, own, is_same_input=all))
        self._take(members)

    def _choose(
        self,
        members: list[Member],
        usual: PurePath,
        own: PurePath,
        is_same_input: Callable[[Iterator[bool]], bool],
    ) -> PurePath:
        """Return the first folder that suits the members: `usual`, `own`, OWN-2 and so on.

        The top folder of an earlier site suits only if that site was made from these members.
        `is_same_input` decides that, given whether the site has a copy of each member.
        """
        members = [member for member in members if not member.refusal]
        folder, others = usual, _numbered(own)
        while True:
            places = {each: folder / each.output_path.relative_to(usual) for each in members}
            if _key(folder) not in self._taken and not any(starmap(self._clashes, places.items())):
                if folder.name or not self._has_site:
                    return folder
                has_copy = (any(self._copies(each, place)) for each, place in places.items())
                if is_same_input(has_copy):
                    return folder
            folder = next(others)

    def _clashes(self, member: Member, place: PurePath) -> bool:
        """Return whether a different file has the member's place."""
        if member.container_kind and not member.parent:
            return False  # No program opens a container, so its copy can be renamed, as CD-2.ZIP.
        copies = self._copies(member, place)
        return _key(place) in self._taken or (bool(copies) and not any(copies))

    def _copies(self, member: Member, place: PurePath) -> list[bool]:
        return earlier_copies(member, self._output / place)

    def _move(self, members: list[Member], source: PurePath, target: PurePath) -> None:
        for member in members:
            member.output_path = target / member.output_path.relative_to(source)

    def _take(self, members: list[Member]) -> None:
        for member in members:
            self._taken.update(map(_key, (member.output_path, *member.output_path.parents[:-1])))


def _numbered(folder: PurePath) -> Iterator[PurePath]:
    yield folder
    for number in count(2):
        yield folder.with_name(f"{folder.name}-{number}")


def _key(place: PurePath) -> str:
    return str(place).casefold()
