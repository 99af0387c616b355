"""Interrupt $87, the file server. A name is a C string, and gets no default extension."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import wraps

from psioncrib.runtime.calendar import from_seconds, to_seconds
from psioncrib.runtime.characters import encode
from psioncrib.runtime.devices.channels import result_of
from psioncrib.runtime.errors import Err
from psioncrib.runtime.files.drives import CAPACITY
from psioncrib.runtime.files.names import FileName, related_name
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState

_FILE, _FOLDER = 0x0500, 0x0511  # The attribute bits that every file, or folder, has.
_INTERNAL_RAM, _PACK_RAM = 0xE804, 0x8804
_EARLIEST = datetime(1980, 1, 1)

_Function = Callable[[ProcessState, Registers], None]


def _file_service(*numbers: int) -> Callable[[_Function], _Function]:
    """Register a service. Unless AL is zero, its result goes to the word at DX, with a signal."""

    def register(function: _Function) -> _Function:
        @service(*numbers)
        @wraps(function)
        def call(process: ProcessState, r: Registers) -> None:
            later, r.ax = r.al, 0
            if later:
                process.channels.finisher(r.dx)(result_of(lambda: function(process, r)))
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
        memory.write(r.si, bytes([*map(len, path), path.wildcards << 1 | bool(path.wildcards)]))


@_file_service(0x0387)
def get_path(process: ProcessState, r: Registers) -> None:
    process.memory.set_c_string(r.bx, encode(str(process.files.current)))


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


@_file_service(0x0B87)
def node_status(process: ProcessState, r: Registers) -> None:
    folders = bool(_path(process, r.bx).drive)
    process.memory.set_words(r.cx, 2, folders, folders)


@_file_service(0x1487)
def folders_changed(process: ProcessState, r: Registers) -> None:
    seen, changes = process.settings.changes_seen, process.files.directory.changes
    r.ax = 0 if seen.get(r.bx) == changes else r.bx
    seen[r.bx] = changes
