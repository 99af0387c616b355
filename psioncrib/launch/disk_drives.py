"""Gives a program its drives: folders, images of packs (memory cards), and its own drive M.

Drive M is the handheld's internal disk. A *container* is a file that holds others, such as a zip or
a disk image.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePath
from typing import NoReturn

from psioncrib.archive.member import Member
from psioncrib.archive.walking import find_members, one_member
from psioncrib.errors import PsioncribError, Warn
from psioncrib.launch.documents import DocumentVolume, document_name, is_handheld_path
from psioncrib.launch.own_drive import own_drive
from psioncrib.launch.program import Program
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.drives import CAPACITY, Drives, MemoryVolume, Volume
from psioncrib.runtime.files.folder import FolderVolume, name_on_drive
from psioncrib.runtime.files.names import LOCAL, DrivePath, FileName, short_name
from psioncrib.storage.home import home_folder
from psioncrib.storage.locks import Locks


class _PackVolume:
    """The files of a pack's image, as a drive that is write-protected."""

    def __init__(self, image: Path, warn: Warn) -> None:
        files = _read_image(image, warn)
        self.entry, self.entries, self.read = files.entry, files.entries, files.read
        self.lock, self.unlock = files.lock, files.unlock

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise OplError(Err.WRITE_PROTECTED, detail="a pack's image is only read")

    write = make_folder = remove = rename = set_read_only = set_date = _refuse


def _read_image(image: Path, warn: Warn) -> MemoryVolume:
    container, *members = find_members([str(image)], warn).named
    if container.refusal or not container.container_kind:
        cause = container.refusal or "not a folder, or a pack image that is whole enough to read"
        raise PsioncribError(f"{image}: {cause}")
    if container.damage:
        warn(f"{image}: warning: {container.damage}")
    volume, room = MemoryVolume(), CAPACITY
    for place in filter(None, map(_path_on_drive, container.folders)):
        volume.make_folder(place)
    for member in (each for each in members if each.root == container.label):
        if (place := _path_on_drive(member.names)) and not member.refusal:
            volume.write(place, member.read(room + 1))
            room -= len(volume.read(place))
            if room < 0:
                raise PsioncribError(f"{image}: it holds over {CAPACITY >> 20} MB, as no pack does")
        if loss := member.refusal or member.damage:
            warn(f"{member.label}: warning: {loss}")
    return volume


def _path_on_drive(names: tuple[str, ...]) -> DrivePath:
    """Return the path as a program sees it, or an empty one if any of its names is not 8.3."""
    place = tuple(name_on_drive(name) or "" for name in names)
    return place if all(place) else ()


@contextmanager
def mount(
    program: Program, member: Member, drive_paths: dict[str, Path], document: str | None, warn: Warn
) -> Iterator[tuple[Program, Drives]]:
    """Yield the program and its drives. `drive_paths` maps a letter to a folder or image.

    If that has no M, the program's own drive M is used. A program that lies on one of the
    drives runs from its real path there. It finds the files that came with it on that drive, so its
    `package`, which would otherwise supply them, is dropped.
    """
    if folder := _folder_on_a_drive(member, drive_paths):
        program = program._replace(path=folder.with_leaf(program.path.leaf), package=None)
    with ExitStack() as stack:
        roots = dict(drive_paths)
        if "M" not in roots:
            roots["M"] = stack.enter_context(own_drive(member, program.module, warn))
        for path, _ in program.installed:
            roots.setdefault(path.drive[:1], roots["M"] / f".drive-{path.drive[:1]}")
        volumes: dict[str, Volume] = {
            letter: _PackVolume(root, warn)
            if root.is_file()
            else FolderVolume(root, _lock_folder())
            for letter, root in roots.items()
        }
        drives = program.drives(volumes, frozenset(drive_paths))
        drives.write_protected = frozenset(
            letter for letter, path in drive_paths.items() if path.is_file()
        )
        if document is not None:
            name = _open_document(program, document, drives, roots, stack, warn)
            program = program._replace(document=name)
        yield program, drives


def _open_document(
    program: Program,
    text: str,
    drives: Drives,
    roots: dict[str, Path],
    stack: ExitStack,
    warn: Warn,
) -> FileName:
    """Put a document on a drive, and return its name there."""
    file = Path(text)
    if file.is_dir():
        raise PsioncribError(f"{text}: a folder, not a document")
    if not os.path.lexists(file) and is_handheld_path(text):
        return document_name(program, text)
    name = document_name(program, short_name(file.name))
    if not file.parent.is_dir():  # The document may be in a container, which is never written.
        data = _read_member(text, warn)
        if not drives.volumes[name.drive[:1]].entry(name.drive_path):
            drives.placed[name] = data
        warn(f"{text} is in a container, so this is its copy on drive M, in {roots['M']}")
        return name
    if (
        not file.exists()
        and text == file.name
        and program.package
        and program.package.find(name.drive_path)
    ):
        warn(f"{text} came with the program, so this is its copy on drive M, in {roots['M']}")
        return name
    folder = _folder_on_a_drive(Member(text, PurePath(), file), roots)
    if folder and (leaf := name_on_drive(file.name)):
        return folder.with_leaf(leaf)
    name = name._replace(drive="M:")
    if drives.volumes["M"].entry(name.drive_path):
        warn(f"drive M has another {name.leaf}, which this run leaves alone; M is {roots['M']}")
    volume = DocumentVolume(drives.volumes["M"], name.drive_path, file, Locks(_lock_folder()))
    drives.volumes["M"] = volume

    def report_changes() -> None:
        if volume.was_saved:
            warn(f"changes were saved in {text}")
        if volume.is_hidden:
            warn(
                f"the program deleted or renamed {text}, but your file is still there;"
                f" under any new name it is on drive M, in {roots['M']}"
            )

    stack.callback(report_changes)
    return name


def _read_member(text: str, warn: Warn) -> bytes:
    member = one_member(text, warn)
    try:
        return member.read()
    except PsioncribError as error:
        raise PsioncribError(f"{text}: {error}") from error


def _lock_folder() -> Path:
    return home_folder() / "drive-locks"


def _folder_on_a_drive(member: Member, roots: dict[str, Path]) -> FileName | None:
    """Return the folder that a file is in, if that is on one of the drives."""
    if member.path:
        parent = member.path.parent.resolve()
    elif member.parent and member.parent.path:
        parent = member.parent.path.resolve().joinpath(*member.names[:-1])
    else:
        return None
    for letter, root in roots.items():
        # A file on disk can only be on a drive that is a folder. A file in a container can only be
        # on a drive that is an image.
        is_right_kind = not root.is_file() if member.path else root.is_file()
        if is_right_kind and parent.is_relative_to(root.resolve()):
            names = [name_on_drive(part) for part in parent.relative_to(root.resolve()).parts]
            if all(names):
                return FileName(LOCAL, f"{letter}:", "".join(f"\\{each}" for each in names) + "\\")
    return None
