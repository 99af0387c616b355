"""Turns the file tools' arguments into files to read."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from psioncrib.cli.output import tell
from psioncrib.errors import PsioncribError, os_reason
from psioncrib.fixture import HELP_MODULE, help_module_path
from psioncrib.formats.common import MAX_FILE_SIZE
from psioncrib.formats.fon import Fon
from psioncrib.formats.identify import (
    HEAD_SIZE,
    MAX_IMAGE_SIZE,
    MAX_ZIP_SIZE,
    PsionFile,
    check_family,
    is_zip,
    kind,
    may_hold_files,
    rare_kind,
    read_file,
    worth_opening,
)
from psioncrib.formats.objectfile import SIGNATURE, ObjectFile

if TYPE_CHECKING:
    from datetime import datetime

    from psioncrib.archive.packages import Package
    from psioncrib.archive.unpacking import Unpacker

STDIN, STDIN_FD = "-", 0
MAX_FOLDER_DEPTH = 100


class Input(NamedTuple):
    label: str  # What messages call it.
    place: PurePath  # Where it belongs in an output folder.
    path: Path | None  # None for standard input, and for what is in a container.
    data: bytes = b""  # If it has been read already, as standard input is: a worker cannot do that.
    in_folder: bool = False
    refusal: str = ""  # Why it cannot be read, if the search found that out.
    is_member: bool = False  # Of a container, which may say these of it:
    damage: str = ""
    offset: int | None = None
    modified: "datetime | None" = None
    container: str = ""  # Its kind, if it is one. Its files are then the inputs that follow.
    package: "Package | None" = None  # For `extract`: what came with it


class WrongKindError(PsioncribError):
    """A sound file of the family, with nothing in it for this command."""


def find_inputs(arguments: Sequence[str]) -> list[Input]:
    """Folders are searched in name order, leaving out links to folders. So are containers.

    A container is not itself an input, unless it is damaged.
    """
    return find_among(arguments)[0]


def find_among(
    arguments: Sequence[str], *, with_containers: bool = False
) -> tuple[list[Input], list[Input]]:
    """The inputs; and all that is in the containers that the arguments lead into, besides."""
    finder = _Finder(alone=len(arguments) == 1)
    found = [finder.find(argument) for argument in dict.fromkeys(arguments)]
    inputs = [each for named, _ in found for each in named]
    around = [each for _, others in found for each in others if not each.container]
    return inputs if with_containers else _without_containers(inputs), around


def _without_containers(found: Iterable[Input]) -> list[Input]:
    return [
        each._replace(refusal=each.damage, data=b"") if each.container else each
        for each in found
        if each.damage or not each.container
    ]


class _Finder:
    def __init__(self, *, alone: bool) -> None:
        self._alone = alone
        self._unpacker: Unpacker | None = None

    def find(self, argument: str) -> tuple[list[Input], list[Input]]:
        if is_folder(argument):
            top = "" if self._alone else Path(os.path.realpath(argument)).name
            files = _search(Path(argument), PurePath(top))
            found = [each for file in files for each in self._open(file, alone=False)]
            return found, found
        outer = None if argument == STDIN or os.path.lexists(argument) else _file_above(argument)
        found = self._open(named_input(str(outer or argument)), alone=self._alone)
        if outer is None or found[0].refusal:
            return found, found
        from psioncrib.cli.opening import named_within

        path = Path(argument).relative_to(outer).as_posix()
        missing = Input(argument, PurePath(), None, refusal=f"no such file in {outer}")
        return named_within(found, path, str(outer)) or [missing], found

    def _open(self, given: Input, *, alone: bool) -> list[Input]:
        """It, and then its files if it is a container."""
        data = given.data
        if given.path and not given.refusal:
            try:
                with given.path.open("rb") as stream:
                    status = os.fstat(stream.fileno())
                    if not stat.S_ISREG(status.st_mode):  # A pipe can be read only once.
                        given = given._replace(path=None, data=(data := _read_stream(stream)))
                    elif worth_opening(head := stream.read(HEAD_SIZE), status.st_size):
                        data = head + stream.read(min(status.st_size, MAX_ZIP_SIZE))
            except OSError as error:
                return [given._replace(refusal=os_reason(error))]
        if not may_hold_files(data):
            return [given]
        from psioncrib.archive import unpacking
        from psioncrib.cli.opening import members

        self._unpacker = self._unpacker or unpacking.Unpacker()
        return members(given, data, self._unpacker, alone=alone) or [given]


def on_disk(given: Input) -> Path | None:
    """Its file, or that of its outermost container."""
    return given.path or _file_above(given.label)


def _file_above(argument: str) -> Path | None:
    """The container in a path such as GAMES.ZIP/APP/GAME.OPA."""
    return next((each for each in Path(argument).parents if os.path.isfile(each)), None)  # noqa: PTH113


def _read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_IMAGE_SIZE + 1)
    return data + stream.read(MAX_ZIP_SIZE) if data[MAX_IMAGE_SIZE:] and is_zip(data) else data


def is_batch(inputs: Sequence[Input]) -> bool:
    return len(inputs) != 1 or inputs[0].in_folder


def is_folder(argument: str) -> bool:
    return argument != STDIN and os.path.isdir(argument)  # noqa: PTH112 (Path.is_dir can raise)


def one_input(argument: str) -> Input:
    if is_folder(argument):
        raise PsioncribError(f"{argument}: a folder, but this command takes one file")
    found = find_inputs([argument])
    if not is_batch(found):
        return found[0]
    programs = (each.label for each in found if each.data.startswith(SIGNATURE))
    advice = next((f": name it as {label}" for label in programs), "")
    raise PsioncribError(f"{argument}: it holds files, but this command takes one{advice}")


def named_input(argument: str) -> Input:
    if argument == STDIN:
        return Input("standard input", PurePath("stdin"), None, _read_stream(sys.stdin.buffer))
    path = Path(argument)
    if argument.upper() == HELP_MODULE and not os.path.lexists(path):
        tell(f"there is no {argument} here, so this is the packaged copy")
        path = help_module_path()
    return Input(argument, PurePath(path.name), path)


def _search(folder: Path, place: PurePath) -> Iterator[Input]:
    try:
        if len(place.parts) > MAX_FOLDER_DEPTH:
            raise OSError(f"nested deeper than the limit of {MAX_FOLDER_DEPTH} folders")
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        yield Input(str(folder), place, folder, in_folder=True, refusal=os_reason(error))
        return
    for entry in entries:
        path = folder / entry.name
        if entry.is_dir(follow_symlinks=False):
            yield from _search(path, place / entry.name)
        # Opening a pipe or a device could wait for ever.
        elif os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
            yield Input(str(path), place / entry.name, path, in_folder=True)


def read_input(given: Input, *, any_kind: bool = True) -> tuple[PsionFile, bytes]:
    """The file and its bytes. Errors do not name the file.

    Without `any_kind`, only a program, picture or font is read.
    """
    data = read_bytes(given, check_family)
    if not any_kind and (other := rare_kind(data)):
        raise WrongKindError(f"a {other}, not a program or picture: try `dump` or `extract`")
    return read_file(data), data


def read_bytes(given: Input, check_head: Callable[[bytes], None] = lambda _: None) -> bytes:
    """Up to one byte over the size limit. `check_head` can refuse it before the rest is read."""
    if given.refusal:
        raise PsioncribError(given.refusal)
    if given.data or given.path is None:
        return given.data
    try:
        with given.path.open("rb") as stream:
            check_head(head := stream.read(HEAD_SIZE))
            return head + stream.read(MAX_FILE_SIZE + 1 - len(head))
    except OSError as error:
        raise PsioncribError(os_reason(error)) from error


def as_module(file: PsionFile) -> ObjectFile:
    if not isinstance(file, ObjectFile):
        raise WrongKindError(f"a {kind(file)}, which has no Q-code: try `dump` or `icon`")
    return file


def load_font(path: str | Path) -> Fon:
    """A whole font, with its warnings told. Errors name the file."""
    given = named_input(str(path))
    try:
        font, _ = read_input(given)
        if not isinstance(font, Fon):
            raise WrongKindError(f"not a font: this {kind(font)} has no glyphs")
        if font.damage:
            raise PsioncribError(font.damage[0])
    except PsioncribError as error:
        raise PsioncribError(f"{given.label}: {error}") from error
    for warning in font.warnings:
        tell(f"{given.label}: warning: {warning}")
    return font
