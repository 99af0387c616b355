"""Gives a program drives that are folders on the user's disk."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from psioncrib.archive.member import Member
from psioncrib.errors import Warn
from psioncrib.launch.own_drive import own_drive
from psioncrib.launch.program import Program
from psioncrib.runtime.files.drives import Drives, Volume
from psioncrib.runtime.files.folder import FolderVolume, name_on_drive
from psioncrib.runtime.files.names import LOCAL, FileName
from psioncrib.storage.home import home_folder


@contextmanager
def mount(
    program: Program, member: Member, folders: dict[str, Path], warn: Warn
) -> Iterator[tuple[Program, Drives]]:
    """Yield the program and its drives: `folders`, by letter, and its own M if they have none.

    A program that lies in one of `folders` gets its path there, and needs no package.
    """
    if member.path and (inside := _folder_on_a_drive(member.path, folders)):
        program = program._replace(path=inside.with_leaf(program.path.leaf), package=None)
    with ExitStack() as stack:
        roots = dict(folders)
        if "M" not in roots:
            file = member.path or Path(member.label)
            roots["M"] = stack.enter_context(own_drive(file, program.module, warn))
        locks = home_folder() / "drive-locks"
        volumes: dict[str, Volume] = {
            letter: FolderVolume(root, locks) for letter, root in roots.items()
        }
        yield program, program.drives(volumes, frozenset(folders))


def _folder_on_a_drive(file: Path, folders: dict[str, Path]) -> FileName | None:
    parent = file.parent.resolve()
    for letter, folder in folders.items():
        if parent.is_relative_to(folder.resolve()):
            names = [name_on_drive(part) for part in parent.relative_to(folder.resolve()).parts]
            if all(names):
                return FileName(LOCAL, f"{letter}:", "".join(f"\\{each}" for each in names) + "\\")
    return None
