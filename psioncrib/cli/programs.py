"""Opens the program that `run` is to run, and gives it its drives."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from psioncrib.cli.inputs import STDIN, Input, find_among, on_disk, read_bytes
from psioncrib.cli.output import tell
from psioncrib.cli.own_drive import own_drive
from psioncrib.errors import PsioncribError
from psioncrib.formats.identify import READERS, kind, rare_kind, read_file
from psioncrib.formats.objectfile import SIGNATURE, ObjectFile, read_object_file
from psioncrib.launch.scripted import machine_for, usual_path
from psioncrib.machines import Machine
from psioncrib.runtime.failure import ProgramSource
from psioncrib.runtime.files.companions import Companions
from psioncrib.runtime.files.drives import Drives, FolderVolume, Volume, name_on_drive
from psioncrib.runtime.files.names import LOCAL, FileName, short_name


class Runnable(NamedTuple):
    label: str
    file: Path  # It may lead through a container.
    data: bytes  # Of the object file
    module: ObjectFile
    machine: Machine
    companions: Companions
    source: ProgramSource | None
    read: tuple[Path, ...]  # The files on disk that it was made from


def open_program(
    argument: str, machine: Machine | None, encoding: str | None, *, may_ask: bool = False
) -> Runnable:
    """Source is translated, for `machine` if there is one. Errors name it."""
    if argument == STDIN:
        raise PsioncribError("a program cannot come from standard input, which is its own")
    named, around = find_among([argument])
    if len(named) == 1 and named[0].path and not named[0].in_folder:
        given, companions = named[0], Companions.on_disk(named[0].path.parent)
    else:
        from psioncrib.cli.choosing import choose_program, companions_of

        if len(named) == 1 and not named[0].in_folder:
            given, companions = named[0], companions_of(named[0], around)
        else:
            given, companions = choose_program(argument, named, may_ask=may_ask)
    try:
        return _opened(given, machine, encoding, companions, around)
    except PsioncribError as error:
        raise PsioncribError(f"{given.label}: {error}") from error


def _opened(
    given: Input,
    machine: Machine | None,
    encoding: str | None,
    companions: Companions,
    around: list[Input],
) -> Runnable:
    data, file = read_bytes(given), given.path or Path(given.label)
    source, read = None, [on_disk(given) or file]
    if data.startswith(SIGNATURE):
        module = read_object_file(data)
    elif data.startswith(tuple(READERS)) or rare_kind(data):
        raise PsioncribError(f"a {kind(read_file(data))}, but only OPL programs can be run")
    else:
        from psioncrib.cli.translating import Choices, attempt, in_containers, report_or_raise
        from psioncrib.opl.opcodes import Target

        target = machine and Target(machine.name)
        choices = Choices(target, short_name(file.name), encoding, needs_icon=False)
        attempted = attempt(given._replace(data=data), choices, in_containers(around))
        built = report_or_raise(given.label, attempted, "it was not run")
        data, module = built.data, built.module
        source = ProgramSource(given.label, *built.listing, module)
        read += built.read
    machine = machine_for(module, machine)
    for damage in filter(None, (given.damage, *module.damage)):
        tell(f"{given.label}: warning: {damage}")
    return Runnable(given.label, file, data, module, machine, companions, source, tuple(read))


@contextmanager
def mounted(program: Runnable, folders: dict[str, Path]) -> Iterator[tuple[FileName, Drives]]:
    """The program's full name, and its drives: those given, and its own M: if that is not."""
    leaf = short_name(program.file.name)
    usual = usual_path(program.module, leaf.partition(".")[0])
    volumes: dict[str, Volume] = {letter: FolderVolume(path) for letter, path in folders.items()}
    where = _on_a_drive(program.file, folders) if program.file.is_file() else None
    path = (where or usual).with_leaf(usual.leaf if program.source else leaf)
    with ExitStack() as stack:
        if "M" not in volumes:
            volumes["M"] = FolderVolume(
                stack.enter_context(own_drive(program.file, program.module))
            )
        companions = None if where else program.companions
        yield path, Drives(volumes, companions, frozenset(folders), {path: program.data})


def _on_a_drive(file: Path, folders: dict[str, Path]) -> FileName | None:
    for letter, folder in folders.items():
        if (inside := file.parent.resolve()).is_relative_to(root := folder.resolve()):
            names = [name_on_drive(part) for part in inside.relative_to(root).parts]
            if all(names):
                return FileName(LOCAL, f"{letter}:", "".join(f"\\{each}" for each in names) + "\\")
    return None
