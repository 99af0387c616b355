"""The command line with which the System screen starts a program, and its place in memory."""

from psioncrib.machines import Machine, Quirk
from psioncrib.runtime.characters import encode
from psioncrib.runtime.codegen.units import Module
from psioncrib.runtime.core import memory
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.system import FileSystem

_HELP_HANDLE = 0x1CEC  # A program sends to this handle to show its help.
_FIRST_WORD = 0xADDE  # A process's memory starts with the bytes DE AD.


def command_line(
    module: Module, machine: Machine, files: FileSystem, document: FileName | None
) -> tuple[str, ...]:
    """Return CMD$(1) to CMD$(5).

    They are the program's path, its document's path, "O" to open that or "C" to create it, the
    documents' extension (which OPL calls the alias), and the application's name.
    """
    path, app = str(module.path), module.file.app
    if not app:
        return path, path, "O", ".OPO ", "RunOpl"
    raw = Quirk.RAW_ALIAS in machine.quirks
    alias = f".{app.extension if raw else app.extension.upper():3} "
    if not app.type & 0xFF:  # The application has no documents.
        return path, "", "O", "" if raw else alias, app.name
    usual = files.first_document(app)
    document = document or usual
    return path, str(document), "O" if files.exists(document) else "C", alias, app.name


def lay_out_memory(core: Core, words: tuple[str, ...], *, is_app: bool) -> None:
    """Put the command line and the system's pointers where programs PEEK for them."""
    path, document, action, alias, name = map(encode, words)
    own = [path] if is_app else []
    rest = b"".join(each + b"\0" for each in [action + name, alias, document, *own])
    core.memory.set_c_string(memory.COMMAND_LINE, path)
    start = memory.COMMAND_LINE + len(path) + 1
    core.memory.set_string(start, rest[:255])
    document_at = start + 1 + rest.index(document)
    leaf_at = document_at + document.rfind(b"\\") + 1
    for pointer, address in {
        0: _FIRST_WORD,
        memory.STATE_POINTER: memory.STATE,
        memory.SERVER_POINTER: memory.SERVER_BLOCK,
        memory.EVENT_READER_POINTER: memory.EVENT_READER_BLOCK,
        memory.APP_MANAGER_POINTER: memory.APP_MANAGER_BLOCK,
        memory.HELP_OBJECT: _HELP_HANDLE,
        memory.NAME_POINTER: start + 2,
        memory.COMMAND_POINTER: memory.COMMAND_LINE,
        memory.FILE_NAME_POINTER: document_at if document else 0,
        memory.STATUS_NAME_POINTER: leaf_at if document else start + 2,
    }.items():
        core.memory.set_words(pointer, address)
    core.memory.set_words(memory.SERVER_BLOCK + 4, *core.emulated_machine.size)
    core.memory.set_number(
        "byte", memory.SERVER_BLOCK + 13, core.machine.system.window_server_version
    )
