"""Loads a program from an input file, translating it if it is source, and makes its process.

A program's *package* is the files that came with it. A *container* is a file that holds others,
such as a zip or a disk image.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from psioncrib.archive.member import Member
from psioncrib.archive.packages import Package, Packages
from psioncrib.archive.walking import STDIN, find_members, is_batch
from psioncrib.errors import PsioncribError, Warn
from psioncrib.formats.common import ENCODING, with_article
from psioncrib.formats.identify import READERS, document_kind, kind, read_file
from psioncrib.formats.objectfile import SIGNATURE, ObjectFile, read_object_file
from psioncrib.launch.package import ListedFiles, NearbyFiles, paths_in_code
from psioncrib.machines import MACHINES, Feature, Machine
from psioncrib.runtime.errors import OplError
from psioncrib.runtime.failure import ProgramSource
from psioncrib.runtime.files.drives import Drives, PackageFiles, Volume
from psioncrib.runtime.files.names import LOCAL, FileName, parse_name, short_name
from psioncrib.runtime.process import Process, Setup
from psioncrib.ui.program import Host

if TYPE_CHECKING:
    from psioncrib.opl.translator.diagnostics import Diagnostic


class Program(NamedTuple):
    """A program that is ready to be given drives and a host (a screen and keyboard)."""

    module: ObjectFile
    machine: Machine
    path: FileName  # The path that the program sees as its own.
    package: PackageFiles | None = None  # The files that came with it.
    source: ProgramSource | None = None  # Set only if it was translated for this run.
    warnings: Sequence["Diagnostic"] = ()  # The translator's warnings.
    inputs: Sequence[Path] = ()  # The icon and included files that were read from disk.
    document: FileName | None = None  # The document that an application is to open.
    installed: Sequence[tuple[FileName, Member]] = ()  # Its installer's files, and where each goes.

    def drives(
        self, volumes: dict[str, Volume], user_drives: frozenset[str] = frozenset()
    ) -> Drives:
        """Return the volumes, with the program's own file and its package laid over them.

        `user_drives` has the letters of the drives that the user supplied. The files that are
        already on those do not count towards a drive's capacity.
        """
        placed = {
            path: member.read()
            for path, member in self.installed
            if not volumes[path.drive[:1]].entry(path.drive_path)  # The program's changes are kept.
        }
        placed[self.path] = self.module.original
        return Drives(
            volumes, self.package, user_drives, placed, partial(paths_in_code, self.module)
        )

    def process(self, drives: Drives, host: Host, **options: Any) -> Process:
        """Return its process, ready to run. `options` are passed on to the runtime's `Setup`."""
        options.setdefault("strict", self.source is not None)
        return Process(
            Setup(
                module=self.module,
                path=self.path,
                machine=self.machine,
                host=host,
                drives=drives,
                document=self.document,
                **options,
            )
        )


class Located(NamedTuple):
    """A program that has been found but not yet read."""

    member: Member
    # The files that came with it. None means those beside it on disk.
    package: Package | None = None
    others: Sequence[Member] = ()  # The other files of its containers, for #include and ICON.


def locate_program(argument: str, choose: Callable[[list[Member]], Member], warn: Warn) -> Located:
    """Find the program that an argument names or holds. `choose` picks one of several."""
    if argument == STDIN:
        raise PsioncribError("a program cannot come from standard input, which is its own")
    found = find_members([argument], warn)
    inputs, packages = found.inputs, Packages(found.everything)
    if not is_batch(inputs):
        member = inputs[0]
    elif programs := packages.startable(inputs):
        member = programs[0] if len(programs) == 1 else choose(programs)
        for each in inputs:
            if each.refusal:
                warn(f"{each.label}: {each.refusal}")
    else:
        cause = next((f": {each.label}: {each.refusal}" for each in inputs if each.refusal), "")
        raise PsioncribError(f"{argument}: no Series 3 OPL program is in it{cause}")
    return Located(member, packages.package_of(member) if member.root else None, found.everything)


def load_program(
    located: Located, warn: Warn, machine: Machine | None = None, encoding: str | None = None
) -> Program:
    """Read a program, or translate source for `machine`. Messages omit the file's name."""
    member = located.member
    data, name = member.read(), short_name(member.output_path.name)
    if data.startswith(SIGNATURE):
        module = read_object_file(data)
        program = Program(
            module, machine_for(module, machine), usual_path(module, "").with_leaf(name)
        )
    elif data.startswith(tuple(READERS)) or document_kind(data):
        what = with_article(kind(read_file(data)))
        raise PsioncribError(f"{what}, but only OPL programs can be run")
    else:
        program = _translate(located, name, warn, machine, encoding)
    for damage in filter(None, (member.damage, *program.module.damage)):
        warn(damage)
    if located.package is not None:
        if path := _installed_path(member):
            paths = ((_installed_path(each), each) for each in located.package.files.values())
            installed = [(place, each) for place, each in paths if place]
            program = program._replace(path=path, installed=installed)
        return program._replace(package=ListedFiles(located.package))
    return program._replace(package=NearbyFiles(member.path.parent) if member.path else None)


def machine_for(module: ObjectFile, wanted: Machine | None = None) -> Machine:
    """Return `wanted`, or else the earliest machine that can run the module. Raises if none can."""
    if not module.procedures:
        raise PsioncribError(next(iter(module.damage), "there are no procedures"))
    machines = [wanted] if wanted else list(MACHINES.values())
    for machine in machines:
        if can_run(machine, module):
            return machine
    raise PsioncribError(f"translated for the Series 3a, so a {machines[0].title} cannot run it")


def can_run(machine: Machine, module: ObjectFile) -> bool:
    return not module.series_3a or Feature.SERIES_3A_OPL in machine.features


def usual_path(module: ObjectFile, stem: str, drive: str = "M") -> FileName:
    """Return where the machine would keep the program."""
    folder, extension = ("APP", ".OPA") if module.app else ("OPO", ".OPO")
    return FileName(LOCAL, f"{drive}:", f"\\{folder}\\", stem, extension)


def _installed_path(member: Member) -> FileName | None:
    """Return where an installer puts a file, if the machine could hold it there."""
    if member.refusal or not member.installed_path:
        return None
    try:
        path = parse_name(member.installed_path.encode(ENCODING), FileName(LOCAL))
    except (OplError, UnicodeError):
        return None
    return None if path.wildcards else path


def _translate(
    located: Located, name: str, warn: Warn, machine: Machine | None, encoding: str | None
) -> Program:
    # The translator is slow to import, and built programs do not need it.
    from psioncrib.opl.opcodes import Target
    from psioncrib.toolchain.building import BuildOptions, build_member
    from psioncrib.toolchain.neighbours import ContainerIndex

    target = Target(machine.opl_target) if machine else None
    options = BuildOptions(target, name, encoding, needs_icon=False)
    build = build_member(located.member, options, ContainerIndex(located.others), warn)
    module = replace(build.module, original=build.data)
    return Program(
        module,
        machine_for(module, machine),
        usual_path(module, name.partition(".")[0]),
        source=ProgramSource(located.member.label, *build.listing, module, build.preprocessor),
        warnings=build.warnings,
        inputs=build.inputs,
    )
