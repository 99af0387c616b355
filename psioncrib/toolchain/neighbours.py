"""Finds the files that a source names, in ICON and #include lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath

from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError, os_reason
from psioncrib.formats.common import MAX_FILE_SIZE
from psioncrib.opl.translator.icons import check_icon

_DRIVE_DEPTH = 3  # The most folders that a source may be below the top of its drive.


class ContainerIndex:
    """An index of the members of containers, so that they can be searched like folders."""

    def __init__(self, members: Iterable[Member] = ()) -> None:
        self.files = {PurePath(each.label): each for each in members if each.parent}
        self.listings: dict[PurePath, set[str]] = {}
        for file in self.files:
            for path in (file, *file.parents[:-1]):
                self.listings.setdefault(path.parent, set()).add(path.name)


class Neighbours:
    """Finds files near one source. Letter case, any Psion or DOS drive, and `..` are ignored."""

    def __init__(
        self,
        folder: PurePath,
        tree: ContainerIndex,
        include_folders: Sequence[Path] = (),
    ) -> None:
        """`folder` is the source's: on disk if it is a `Path`, and otherwise in `tree`."""
        self._folder = folder
        self._tree = tree
        self._include_folders = include_folders
        self.read: list[Path] = []  # The files that have been read from disk.

    def icon(self, name: str) -> bytes:
        """Return the content of the file that an ICON line names."""
        folders, file = _split(name)
        names = [file] if "." in file else [f"{file}.PIC", f"{file}.PNG"]
        ways = [(self._folder, folders), (self._folder, [])]
        ways += ((top, folders or ["OPD"]) for top in self._drive_tops(bool(folders)))
        if (path := self._first(ways, names)) is None:
            raise PsioncribError(f"there is no {' or '.join(names)} beside the source")
        return check_icon(path.name, self._content(path))

    def header(self, name: str, includer: str) -> tuple[str, bytes]:
        """Return an included file's path and content.

        `includer` is the path of the header that has the #include line, or "" for the main source.
        """
        folders, file = _split(name)
        names = [file] if "." in file else [f"{file}.OPL", file]
        places = [self._folder, *self._include_folders]
        if includer:
            in_tree = PurePath(includer) in self._tree.files
            places.append((PurePath(includer) if in_tree else Path(includer)).parent)
        ways = [(place, way) for way in (folders, []) for place in places]
        ways += ((top, folders) for top in self._drive_tops(True) if folders)
        if (path := self._first(ways, names)) is None:
            raise PsioncribError(f"there is no {names[0]} beside the source, or in a folder of -I")
        return str(path), self._content(path)

    def _drive_tops(self, any_folder: bool) -> Iterator[PurePath]:
        """Yield the folders above the source that may stand for the root of its Psion drive.

        Without `any_folder`, the only one is the parent of a source's folder that is called OPL.
        """
        folder = self._folder.resolve() if isinstance(self._folder, Path) else self._folder
        if any_folder:
            yield from folder.parents[:_DRIVE_DEPTH]
        elif folder.name.upper() == "OPL":
            yield folder.parent

    def _first(
        self, ways: Iterable[tuple[PurePath, list[str]]], names: list[str]
    ) -> PurePath | None:
        """Return the first file that has one of `names`.

        Each of `ways` is a place to look: a starting folder, and the subfolders to follow from it.
        """
        paths = (self._find(top, [*way, name]) for top, way in ways for name in names)
        return next((path for path in paths if path and self._is_file(path)), None)

    def _find(self, path: PurePath, parts: list[str]) -> PurePath | None:
        """Follow `parts` from a folder in any letter case, preferring an exact match."""
        for part in parts:
            alike = sorted(name for name in self._listing(path) if name.lower() == part.lower())
            if not alike:
                return None
            path /= part if part in alike else alike[0]
        return path

    def _listing(self, folder: PurePath) -> list[str]:
        if not isinstance(folder, Path):
            return list(self._tree.listings.get(folder, ()))
        try:
            return [each.name for each in folder.iterdir()]
        except OSError:
            return []

    def _is_file(self, path: PurePath) -> bool:
        return path.is_file() if isinstance(path, Path) else path in self._tree.files

    def _content(self, path: PurePath) -> bytes:
        if not isinstance(path, Path):
            return self._tree.files[path].read()
        self.read.append(path)
        return read_named(path)


def read_named(path: Path) -> bytes:
    """Read a file on disk. An error names it."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_SIZE + 1)
    except OSError as error:
        raise PsioncribError(f"{path.name}: {os_reason(error)}") from error


def _split(name: str) -> tuple[list[str], str]:
    """Return the folders and the file name in a Psion or DOS path."""
    # What comes before the last colon is a filing system and drive: LOC::M:
    parts = [part for part in re.split(r"[\\/]", name.rpartition(":")[2]) if part.strip(".")]
    return parts[:-1], "".join(parts[-1:])
