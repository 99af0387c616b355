"""One running program, and all that its keywords share."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from psioncrib.formats.objectfile import ObjectFile
from psioncrib.keys import Key
from psioncrib.machines import S3, S3A, Machine
from psioncrib.runtime.characters import encode
from psioncrib.runtime.core import memory
from psioncrib.runtime.core.clock import Clock
from psioncrib.runtime.core.heap import Heap
from psioncrib.runtime.core.keyboard import COMMAND, Keyboard
from psioncrib.runtime.core.log import Log
from psioncrib.runtime.errors import OplError, PanicError, Stop
from psioncrib.runtime.failure import Failure
from psioncrib.runtime.files.drives import Drives
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.system import FileSystem
from psioncrib.runtime.modules import Modules
from psioncrib.runtime.sound import Speaker
from psioncrib.ui.program import Host, HostClosed

if TYPE_CHECKING:
    from psioncrib.graphics.assets import SystemAssets
    from psioncrib.runtime.files.data import DataFiles

_Part = TypeVar("_Part")
_FIRST_FRAME = {S3: 0x1D4E, S3A: 0x1E7C}
_SERVER_VERSION = {S3: 0x11, S3A: 0x42}
_SLOWNESS = {S3: 2.08, S3A: 1.0}
_PYTHON_DEPTH = 5000  # OPL's stack has room for 1,024 calls, and each may be wrapped twice.
_HELP_HANDLE = 0x1CEC


class Teletype(Protocol):
    """What stands for the console under `--plain`."""

    @property
    def echoes(self) -> bool:
        """Whether what is typed is shown without the program's help."""

    def write(self, text: str) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Setup:
    """All that a program is given from outside."""

    module: ObjectFile
    path: FileName  # Of the program, on `drives`
    machine: Machine
    host: Host
    drives: Drives
    note: Callable[[str], None]  # A line for standard error. It may hold control characters.
    trace: Callable[[str], None] | None = None
    teletype: Teletype | None = None
    error_screen: bool = True  # Whether an error that is not handled is shown until Esc
    # Whether to refuse all that a real machine refuses. Set it for source that we translated.
    strict: bool = False
    speaker: Speaker | None = None
    # Gives the keys in the host's stead. It is as `Host.wait`, but asked only when one is wanted.
    key_source: Callable[[float | None], Key | None] | None = None
    look: "SystemAssets | None" = None  # A ROM's fonts and pictures, in place of ours


class Process:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.host = setup.host
        self.machine = setup.machine
        # What the program takes the machine for: a Series 3 program on a 3a sees 240x80.
        self.dialect = S3A if setup.module.series_3a else S3
        self.err = 0
        self.closing = ExitStack()  # For what must be done however the program ends
        self._parts: dict[object, object] = {Process: self}
        self.log = Log(setup.note, setup.trace)
        self.note, self.trace = self.log.note, self.log.trace
        self.memory = memory.Memory()
        self.heap = Heap(self.memory, _FIRST_FRAME[self.machine])
        self.keyboard = Keyboard(self)
        self.clock = Clock(self.host, _SLOWNESS[self.machine], self.keyboard.press)
        rom_files = setup.look.on(self.machine).files if setup.look else None
        self.files = FileSystem(setup.drives, self.machine, self.clock, self.log, rom_files)
        self.closing.callback(self.files.save_all)
        self.modules = Modules(self)
        self.command_line = self._command_line()
        self._lay_out_memory()

    def part(self, kind: Callable[["Process"], _Part]) -> _Part:
        """This process's one `kind(process)`, made when it is first asked for."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        return cast("_Part", self._parts[kind])

    @cached_property
    def data_files(self) -> "DataFiles":
        from psioncrib.runtime.files.data import DataFiles

        return DataFiles(self.files, self.heap)

    def ask_to_quit(self) -> bool:
        """Send the System screen's message to quit, if this program is one that would get it."""
        app = self.setup.module.app
        if not app or app.type & 0x4100 or self.memory.word(memory.LOCKED):
            return False
        self.keyboard.command = b"X"
        self.keyboard.post(COMMAND)
        return True

    @property
    def quitting(self) -> bool:
        """After `ask_to_quit`, whether the program has read the message."""
        return not self.keyboard.command

    def run(self) -> Failure | None:
        """Until the program ends or the host closes. Its files are then all written."""
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _PYTHON_DEPTH)
        try:
            with self.closing, suppress(HostClosed):
                with suppress(Stop):
                    self.modules.start()
                if self.keyboard.before_waiting:
                    self.keyboard.before_waiting()
        except (OplError, PanicError, IndexError) as error:
            failure = Failure.of(error, self.machine)
            if failure.code is not None and self.setup.error_screen and not self.setup.teletype:
                from psioncrib.runtime.popups.showing import show_failure

                show_failure(self, failure)
            return failure
        finally:
            sys.setrecursionlimit(limit)
        return None

    def _command_line(self) -> tuple[str, ...]:
        """CMD$(1) to CMD$(5)."""
        path, app = self.setup.path, self.setup.module.app
        if not app:
            return str(path), str(path), "O", ".OPO ", "RunOpl"
        alias = f".{app.extension if self.machine is S3 else app.extension.upper():3} "
        if not app.type & 0xFF:  # It has no documents.
            return str(path), "", "O", alias * (self.machine is S3A), app.name
        document = self.files.first_document(app)
        action = "O" if self.files.exists(document) else "C"
        return str(path), str(document), action, alias, app.name

    def _lay_out_memory(self) -> None:
        path, document, action, alias, name = map(encode, self.command_line)
        own = [path] if self.setup.module.app else []
        rest = b"".join(each + b"\0" for each in [action + name, alias, document, *own])
        self.memory.set_c_string(memory.COMMAND_LINE, path)
        start = memory.COMMAND_LINE + len(path) + 1
        self.memory.set_string(start, rest[:255])
        document_at = start + 1 + rest.index(document)
        leaf_at = document_at + document.rfind(b"\\") + 1
        for pointer, address in {
            0: 0xADDE,
            memory.STATE_POINTER: memory.STATE,
            memory.SERVER_POINTER: memory.SERVER_BLOCK,
            memory.HELP_OBJECT: _HELP_HANDLE,
            memory.NAME_POINTER: start + 2,
            memory.COMMAND_POINTER: memory.COMMAND_LINE,
            memory.FILE_NAME_POINTER: document_at if document else 0,
            memory.STATUS_NAME_POINTER: leaf_at if document else start + 2,
        }.items():
            self.memory.set_words(pointer, address)
        self.memory.set_words(memory.SERVER_BLOCK + 4, *self.dialect.size)
        self.memory.set_number("byte", memory.SERVER_BLOCK + 13, _SERVER_VERSION[self.machine])
