"""Interrupt $87, the file server. A name is a C string, and gets no default extension."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import wraps

from psioncrib.runtime.calendar import from_seconds, to_seconds
from psioncrib.runtime.characters import UPPER, decode, encode
from psioncrib.runtime.devices.channels import result_of
from psioncrib.runtime.devices.file import UNIQUE, BinaryFile
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.drives import CAPACITY
from psioncrib.runtime.files.names import LOCAL, ROM, FileName, related_name
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState

_FILE, _FOLDER = 0x0500, 0x0511  # The attribute bits that every file, or folder, has.
_INTERNAL_RAM, _PACK_RAM = 0xE804, 0x8804
_EARLIEST = datetime(1980, 1, 1)

_TO_ROOT, _TO_PARENT, _TO_CHILD = range(3)

_Service = Callable[[ProcessState, Registers], None]


def _file_service(*numbers: int) -> Callable[[_Service], _Service]:
    """Register a service that can be called in two ways.

    With AL zero it is an ordinary call. Otherwise it is asynchronous, as IOA is: its result goes
    to the status word at DX, and IOWAIT is woken.
    """

    def register(function: _Service) -> _Service:
        @service(*numbers)
        @wraps(function)
        def call(process: ProcessState, r: Registers) -> None:
            later, r.ax = r.al, 0
            if later:
                finish = process.channels.finisher(r.dx)
                finish(result_of(lambda: function(process, r)))
            else:
                function(process, r)

        return call

    return register


def _path(process: ProcessState, address: int) -> FileName:
    return process.files.parse(process.memory.c_string(address))


@_file_service(0x0287)
def parse_name(process: ProcessState, r: Registers) -> None:
    memory = process.memory
    related = related_name(memory.c_string(r.cx) if r.cx else b"")
    path = process.files.parse(memory.c_string(r.bx), related)
    memory.set_c_string(r.di, encode(str(path)))
    if r.si:
        memory.write(r.si, _part_lengths(path))


def _part_lengths(path: FileName) -> bytes:
    """Return the lengths of the node, drive, folder, name and extension, and a byte of flags.

    The flags are 1 for any wildcard, 2 for one in the name, and 4 for one in the extension.
    """
    return bytes([*map(len, path), path.wildcards << 1 | bool(path.wildcards)])


@service(0x038B)
def parse_by_rules(process: ProcessState, r: Registers) -> None:
    """Merge three names, by the separators and longest parts that the block at BX gives."""
    memory = process.memory
    *names_at, result_at, lengths_at = memory.words(r.bx, 5)
    drive, folder, dot = (re.escape(decode(memory.read(r.bx + at, 1))) for at in (10, 11, 12))
    pattern = re.compile(f"(?s)(.*?::)?(.*?{drive})?(.*{folder})?(.*?)({dot}.*)?")
    texts = (decode(memory.c_string(at).translate(UPPER)) if at else "" for at in names_at)
    names = [found.groups("") for found in map(pattern.fullmatch, texts) if found]
    # Each part comes from the first of the names that has it.
    choices = zip(*names, strict=True)
    path = FileName(*(next(filter(None, parts), "") for parts in choices))
    limits = zip(path[1:], memory.read(r.bx + 13, 4), strict=True)
    if any(len(part) > limit for part, limit in limits):
        raise OplError(Err.BAD_NAME)
    memory.set_c_string(result_at, encode(str(path)))
    if not (path.node and path.drive and path.folder):
        raise OplError(Err.BAD_NAME)
    memory.write(lengths_at, _part_lengths(path))
    r.ax = 0


@_file_service(0x0387)
def get_path(process: ProcessState, r: Registers) -> None:
    process.memory.set_c_string(r.bx, encode(str(process.files.current)))


@_file_service(0x1087)
def get_path_of_process(process: ProcessState, r: Registers) -> None:
    kernel = process.kernel
    if r.bx not in kernel.processes or r.bx < kernel.id_of(b"SYS$WSRV"):
        raise OplError(Err.NO_FILE)  # The earliest processes are not clients of the file server.
    path = process.files.current if r.bx == kernel.own_id else FileName(LOCAL, "M:", "\\")
    process.memory.set_c_string(r.cx, encode(str(path)))


@_file_service(0x1187)
def change_folder(process: ProcessState, r: Registers) -> None:
    """Give a name with its folder changed to the root, to its parent, or to a child."""
    path = _path(process, r.bx)
    if path.node == ROM:
        raise OplError(Err.NOT_SUPPORTED)
    if r.di == _TO_ROOT:
        folders: tuple[str, ...] = ()
    elif r.di == _TO_PARENT:
        if not path.parent:
            raise OplError(Err.NO_FILE)
        folders = path.parent[:-1]
    elif r.di == _TO_CHILD:
        folders = (*path.parent, decode(process.memory.c_string(r.si)))
    else:
        raise OplError(Err.ARGUMENTS)
    changed = path._replace(folder="\\".join(("", *folders, "")))
    process.memory.set_c_string(r.cx, encode(str(changed)))


@_file_service(0x0487)
def set_path(process: ProcessState, r: Registers) -> None:
    path = _path(process, r.bx).with_leaf("")
    process.files.check_folder(path)
    process.files.current = path


@_file_service(0x0587)
def check_path(process: ProcessState, r: Registers) -> None:
    process.files.check_folder(_path(process, r.bx))


@_file_service(0x0687)
def delete_file(process: ProcessState, r: Registers) -> None:
    process.files.remove(_path(process, r.bx))


@_file_service(0x0787)
def rename_file(process: ProcessState, r: Registers) -> None:
    process.files.rename(_path(process, r.bx), _path(process, r.cx))


@_file_service(0x0C87)
def make_folder(process: ProcessState, r: Registers) -> None:
    process.files.make_folder(_path(process, r.bx))


@_file_service(0x0D87)
def open_unique_file(process: ProcessState, r: Registers) -> None:
    r.ax = process.channels.connect(process.memory.c_string(r.bx), r.cx & ~0xF | UNIQUE)
    file = process.channels.channel(r.ax)
    if isinstance(file, BinaryFile):
        process.memory.set_c_string(r.bx, encode(str(file.path)))


@_file_service(0x0887)
def file_status(process: ProcessState, r: Registers) -> None:
    path, directory = _path(process, r.bx), process.files.directory
    entry, changed = process.files.existing(path), process.clock.date()
    with suppress(OverflowError, ValueError, OSError):
        changed = datetime.fromtimestamp(entry.modified) if entry.modified else changed
    changed = directory.dates.get(path.key, changed)
    attributes = _FOLDER if entry.is_folder else _FILE | process.files.attributes(path)
    process.memory.set_words(r.cx, 2, attributes)
    for at, value in enumerate((entry.size, to_seconds(changed), 0), 1):
        process.memory.set_number("ulong", r.cx + 4 * at, value)


@_file_service(0x0987)
def set_attributes(process: ProcessState, r: Registers) -> None:
    process.files.set_attributes(_path(process, r.bx), r.cx, r.di)


@_file_service(0x1387)
def set_file_date(process: ProcessState, r: Registers) -> None:
    date = max(from_seconds(r.di << 16 | r.cx), _EARLIEST)
    process.files.set_date(_path(process, r.bx), date)


@_file_service(0x0A87)
def drive_status(process: ProcessState, r: Registers) -> None:
    path, memory = _path(process, r.bx), process.memory
    free, internal = process.files.room(path), path.drive == "M:"
    memory.write(r.cx, bytes(48))
    version = process.machine.system.file_server_version
    memory.set_words(r.cx, version, _INTERNAL_RAM if internal else _PACK_RAM, not internal)
    memory.set_number("ulong", r.cx + 6, CAPACITY)
    memory.set_number("ulong", r.cx + 10, free)
    memory.set_words(r.cx + 46, Err.NOT_SUPPORTED)  # It has no battery.


@_file_service(0x1587)
def media_type(process: ProcessState, r: Registers) -> None:
    letter = chr(r.bx & 0xFF).upper().replace("I", "M")
    process.files.room(FileName(LOCAL, f"{letter}:"))  # This raises if the slot is empty.
    process.memory.set_words(r.cx, _INTERNAL_RAM if letter == "M" else _PACK_RAM)


@_file_service(0x0B87)
def node_status(process: ProcessState, r: Registers) -> None:
    folders = bool(_path(process, r.bx).drive)
    process.memory.set_words(r.cx, 2, folders, folders)


@_file_service(0x1487)
def folders_changed(process: ProcessState, r: Registers) -> None:
    seen, changes = process.settings.changes_seen, process.files.directory.changes
    r.ax = 0 if seen.get(r.bx) == changes else r.bx
    seen[r.bx] = changes
