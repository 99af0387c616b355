"""The keywords for keys, events, pauses, and messages from the System screen."""

from psioncrib.runtime.characters import encode
from psioncrib.runtime.core import memory
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.names import related_name
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.state import ProcessState


@keyword("GET", cost=600)
def get(process: ProcessState) -> int:
    process.keyboard.wait(process.keyboard.has_key)
    return process.keyboard.take_code()


@keyword("GET$", cost=600)
def get_string(process: ProcessState) -> bytes:
    return bytes([get(process) & 0xFF])


@keyword("KEY", cost=570)
def key(process: ProcessState) -> int:
    keyboard = process.keyboard
    keyboard.modifiers = 0
    return keyboard.take_code() if keyboard.poll(keyboard.has_key) else 0


@keyword("KEY$", cost=570)
def key_string(process: ProcessState) -> bytes:
    code = key(process)
    return bytes([code & 0xFF]) if code else b""


@keyword("KMOD", cost=30)
def kmod(process: ProcessState) -> int:
    return process.keyboard.modifiers


@keyword("GETEVENT", cost=600)
def getevent(process: ProcessState, address: int) -> None:
    keyboard = process.keyboard
    keyboard.modifiers = 0
    keyboard.wait(lambda: keyboard.events)
    process.memory.set_words(address, *keyboard.take().words)


@keyword("TESTEVENT", cost=570)
def testevent(process: ProcessState) -> int:
    keyboard = process.keyboard
    keyboard.modifiers = 0
    return -1 if keyboard.poll(lambda: keyboard.events) else 0


@keyword("PAUSE", cost=200)
def pause(process: ProcessState, twentieths: int) -> None:
    """Pause. A negative time ends early at a key, and zero waits for one. The key stays queued."""
    # The machine rounds down to tenths. It gives 16 ticks to each half second, and 4 to each
    # tenth that is left over.
    halves, tenths = divmod(abs(twentieths) // 2, 5)
    seconds = process.clock.until_tick(16 * halves + 4 * tenths)
    if twentieths > 0:
        process.clock.sleep(seconds)
    elif process.keyboard.wait(process.keyboard.has_key, seconds if twentieths else None):
        process.keyboard.note_modifiers()


@keyword("OFF", "OFF.timed")
def off(process: ProcessState, seconds: int | None = None) -> None:
    process.keyboard.switch_off(None if seconds is None else seconds & 0xFFFF)


@keyword("CMD$")
def cmd(process: ProcessState, number: int) -> bytes:
    if not 0 < number <= len(process.command_line):
        raise OplError(Err.ARGUMENTS)
    return encode(process.command_line[number - 1])


@keyword("GETCMD$")
def getcmd(process: ProcessState) -> bytes:
    command, process.keyboard.command = process.keyboard.command, b""
    return command


@keyword("LOCK")
def lock(process: ProcessState, on: bool) -> None:
    process.memory.set_words(memory.LOCKED, on)


@keyword("SETNAME", cost=10_000)
def setname(process: ProcessState, name: bytes) -> None:
    """Set the document's name, which the status window reads from memory."""
    # The pointer is zero in an application that has no documents (TYPE 0).
    current = process.memory.word(memory.FILE_NAME_POINTER)
    path = process.files.parse(
        name, related_name(process.memory.c_string(current)) if current else ""
    )
    process.memory.set_c_string(memory.DOCUMENT_NAME, encode(str(path)))
    leaf_at = memory.DOCUMENT_NAME + len("".join(path[:3]))
    name_at = memory.DOCUMENT_NAME if current else 0
    process.memory.set_words(memory.STATUS_NAME_POINTER, leaf_at, name_at)
