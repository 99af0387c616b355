"""Finds the program that `run` is to run, and gives it its drives."""

from pathlib import Path
from typing import NamedTuple

from psioncrib.cli.inputs import Input, kind, named_input
from psioncrib.cli.output import tell
from psioncrib.errors import PsioncribError, os_reason
from psioncrib.formats.common import MAX_FILE_SIZE
from psioncrib.formats.identify import READERS, read_file
from psioncrib.formats.objectfile import SIGNATURE, ObjectFile, read_object_file
from psioncrib.host.home import home_folder
from psioncrib.machines import S3, Machine
from psioncrib.runtime.failure import Source
from psioncrib.runtime.files.drives import (
    Companions,
    Drives,
    FolderVolume,
    Volume,
    name_on_disk,
    name_on_drive,
)
from psioncrib.runtime.files.names import LOCAL, FileName, short_name


class Program(NamedTuple):
    label: str
    file: Path
    data: bytes  # Of the object file
    module: ObjectFile
    source: Source | None = None
    icons: tuple[Path, ...] = ()  # The files that a source named


def open_program(argument: str, machine: Machine | None) -> Program:
    """Source is translated, for `machine` if there is one. Errors name it."""
    file = named_input(argument).path
    if file is None:
        raise PsioncribError("a program cannot come from standard input, which is its own")
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_SIZE + 1)
        if data.startswith(SIGNATURE):
            program = Program(argument, file, data, read_object_file(data))
        elif data.startswith(tuple(READERS)):
            raise PsioncribError(f"a {kind(read_file(data))}, but only OPL programs can be run")
        else:
            program = _translated(argument, file, data, machine)
        _check(program, machine)
    except OSError as error:
        raise PsioncribError(f"{argument}: {os_reason(error)}") from error
    except PsioncribError as error:
        raise PsioncribError(f"{argument}: {error}") from error
    return program


def _check(program: Program, machine: Machine | None) -> None:
    module = program.module
    if not module.procedures:
        raise PsioncribError(next(iter(module.damage), "there are no procedures"))
    if module.series_3a and machine is S3:
        raise PsioncribError("translated for the Series 3a, so a Series 3 cannot run it")
    for damage in module.damage:
        tell(f"{program.label}: warning: {damage}")


def _translated(label: str, file: Path, data: bytes, machine: Machine | None) -> Program:
    from psioncrib.cli.translating import translate_input
    from psioncrib.opl.opcodes import Target

    given, target = Input(label, file, file, data), machine and Target(machine.name)
    built = translate_input(given, target, short_name(file.name), outcome="it was not run")
    source = Source(label, built.text, built.module)
    return Program(label, file, built.data, built.module, source, tuple(built.icons))


def mount(program: Program, folders: dict[str, Path]) -> tuple[FileName, Drives]:
    """The program's full name, and its drives: those given, and its own M: if that is not."""
    extension = "OPA" if program.module.app else "OPO"
    leaf = short_name(program.file.name)
    if program.source:
        leaf = f"{leaf.partition('.')[0]}.{extension}"
    volumes: dict[str, Volume] = {letter: FolderVolume(path) for letter, path in folders.items()}
    stem = program.file.name.partition(".")[0].upper() or "_"
    own = home_folder() / "drives" / name_on_disk(stem)
    drives = Drives({"M": FolderVolume(own)} | volumes, uncounted=frozenset(folders))
    where = _on_a_drive(program.file, folders)
    if where is None:
        where = FileName(LOCAL, "M:", "\\APP\\" if program.module.app else "\\OPO\\")
        drives.companions = Companions(FolderVolume(program.file.parent))
    path = where.with_leaf(leaf)
    drives.placed[path] = program.data
    return path, drives


def _on_a_drive(file: Path, folders: dict[str, Path]) -> FileName | None:
    for letter, folder in folders.items():
        if (inside := file.parent.resolve()).is_relative_to(root := folder.resolve()):
            names = [name_on_drive(part) for part in inside.relative_to(root).parts]
            if all(names):
                return FileName(LOCAL, f"{letter}:", "".join(f"\\{each}" for each in names) + "\\")
    return None
