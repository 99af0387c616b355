"""Turns the file tools' arguments into files to read."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from psioncrib.cli.output import tell
from psioncrib.errors import PsioncribError, os_reason
from psioncrib.fixture import HELP_MODULE, help_module_path
from psioncrib.formats.common import MAX_FILE_SIZE, Checked
from psioncrib.formats.fon import Fon
from psioncrib.formats.identify import HEAD_SIZE, PsionFile, check_family, read_file
from psioncrib.formats.native import NativeProgram
from psioncrib.formats.objectfile import ObjectFile

STDIN, STDIN_FD = "-", 0
MAX_FOLDER_DEPTH = 100


class Input(NamedTuple):
    label: str  # What messages call it.
    place: PurePath  # Where it belongs in an output folder.
    path: Path | None
    data: bytes = b""  # If it has been read already, as standard input is: a worker cannot do that.
    in_folder: bool = False
    refusal: str = ""  # Why it cannot be read, if the search found that out.


class WrongKindError(PsioncribError):
    """A sound file of the family, with nothing in it for this command."""


def find_inputs(arguments: Sequence[str]) -> list[Input]:
    """Folders are searched in name order, leaving out links to folders."""
    inputs: list[Input] = []
    for argument in dict.fromkeys(arguments):
        if is_folder(argument):
            top = Path(os.path.realpath(argument)).name if len(arguments) > 1 else ""
            inputs += _search(Path(argument), PurePath(top))
        else:
            inputs.append(named_input(argument))
    return inputs


def is_batch(inputs: Sequence[Input]) -> bool:
    return len(inputs) != 1 or inputs[0].in_folder


def is_folder(argument: str) -> bool:
    return argument != STDIN and os.path.isdir(argument)  # noqa: PTH112 (Path.is_dir can raise)


def one_input(argument: str) -> Input:
    if is_folder(argument):
        raise PsioncribError(f"{argument}: a folder, but this command takes one file")
    return named_input(argument)


def named_input(argument: str) -> Input:
    if argument == STDIN:
        data = sys.stdin.buffer.read(MAX_FILE_SIZE + 1)
        return Input("standard input", PurePath("stdin"), None, data)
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


def read_input(given: Input) -> tuple[PsionFile, int]:
    """The file and its size in bytes. Errors do not name the file."""
    data = read_bytes(given, check_family)
    return read_file(data), len(data)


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


def kind(file: Checked) -> str:
    """What a person calls such a file."""
    if isinstance(file, ObjectFile):
        return "OPL application" if file.app else "OPL module"
    if isinstance(file, NativeProgram):
        return "native program"
    return "font" if isinstance(file, Fon) else "picture"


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
