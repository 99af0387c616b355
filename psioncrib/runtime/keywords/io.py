"""The IO functions, LPRINT and BEEP."""

from functools import partial

from psioncrib.opl.opcodes import TYPES
from psioncrib.runtime.characters import encode
from psioncrib.runtime.core.memory import Value
from psioncrib.runtime.devices.channel import READ
from psioncrib.runtime.devices.channels import CONSOLE, PRINTER, Channels, result_of
from psioncrib.runtime.devices.file import REPLACE, TEXT_AS_BINARY, WRITABLE, BinaryFile
from psioncrib.runtime.devices.sound import Loudspeaker
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.numeric.numerals import printed

_OPEN, _TRANSFER, _REQUEST = 7200, 2400, 200  # Costs in microseconds

keyword("BEEP", on="loudspeaker", cost=1000)(Loudspeaker.beep)


@keyword("IOOPEN", on="channels", cost=_OPEN)
def ioopen(io: Channels, handle_at: int, name: bytes, mode: int) -> int:
    return result_of(lambda: io.core.memory.set_words(handle_at, io.connect(name, mode)))


@keyword("IOOPEN.addr", on="channels", cost=_OPEN)
def ioopen_naming(io: Channels, handle_at: int, name_at: int, mode: int) -> int:
    """Open the file whose name is in a variable, and put its full name in that variable."""
    memory = io.core.memory
    result = ioopen(io, handle_at, memory.string(name_at), mode)
    if not result and isinstance(file := io.channel(memory.word(handle_at)), BinaryFile):
        memory.set_string(name_at, encode(str(file.path)))
    return result


@keyword("IOCLOSE", on="channels", cost=_OPEN // 3)
def ioclose(io: Channels, handle: int) -> int:
    return result_of(lambda: io.close(handle))


@keyword("IOREAD", on="channels", cost=_TRANSFER)
def ioread(io: Channels, handle: int, address: int, count: int) -> int:
    return result_of(lambda: io.channel(handle).read(address, count & 0xFFFF))


@keyword("IOWRITE", on="channels", cost=_TRANSFER)
def iowrite(io: Channels, handle: int, address: int, count: int) -> int:
    data = io.core.memory.read(address, count & 0xFFFF)
    return result_of(lambda: io.channel(handle).write(data))


@keyword("IOSEEK", on="channels", cost=_TRANSFER)
def ioseek(io: Channels, handle: int, mode: int, offset_at: int) -> int:
    return result_of(lambda: io.seek(handle, mode, offset_at))


@keyword("IOW", on="channels", cost=_REQUEST)
def iow(io: Channels, handle: int, function: int, first: int, second: int) -> int:
    return result_of(lambda: io.request(handle, function, first, second))


@keyword("IOA", on="channels", cost=_REQUEST)
def ioa(io: Channels, handle: int, function: int, status: int, first: int, second: int) -> int:
    return result_of(lambda: io.start(handle, function, first, second, io.finisher(status)))


@keyword("IOC", on="channels", cost=_REQUEST)
def ioc(
    io: Channels, handle: int, function: int = 0, status: int = 0, first: int = 0, second: int = 0
) -> int:
    io.start_or_signal(status, partial(io.start, handle, function, first, second))
    return 0


@keyword("IOCANCEL", on="channels", cost=_REQUEST)
def iocancel(io: Channels, handle: int) -> int:
    return result_of(lambda: io.channel(handle).cancel())


@keyword("IOWAIT", on="channels", cost=_REQUEST)
def iowait(io: Channels) -> int:
    io.wait_for_signal()
    return 0


@keyword("IOWAITSTAT", on="channels", cost=_REQUEST)
def iowaitstat(io: Channels, status: int) -> None:
    io.wait_for_signal(status)


@keyword("IOSIGNAL", on="channels")
def iosignal(io: Channels) -> None:
    io.signals += 1


keyword("IOYIELD", on="channels", cost=_REQUEST)(Channels.yield_)


@keyword("KEYA", on="channels", cost=600)
def keya(io: Channels, status: int, key_at: int) -> int:
    return ioa(io, CONSOLE, READ, status, key_at, 0)


@keyword("KEYC", on="channels", cost=600)
def keyc(io: Channels, status: int) -> int:
    io.channel(CONSOLE).cancel()
    io.wait_for_signal(status)
    return 0


@keyword("LOPEN", on="channels", cost=_OPEN)
def lopen(io: Channels, name: bytes) -> None:
    if PRINTER in io.open:
        raise OplError(Err.DEVICE_OPEN)
    io.connect(name, REPLACE | TEXT_AS_BINARY | WRITABLE, PRINTER)


@keyword("LCLOSE", on="channels", cost=_OPEN // 3)
def lclose(io: Channels) -> None:
    if PRINTER in io.open:
        io.close(PRINTER)


@keyword(*(f"LPRINT.{type_}" for type_ in TYPES), on="channels", cost=_TRANSFER)
def lprint(io: Channels, value: Value) -> None:
    io.channel(PRINTER).write(printed(value))


@keyword("LPRINT.comma", on="channels", cost=_TRANSFER)
def lprint_comma(io: Channels) -> None:
    lprint(io, b" ")


@keyword("LPRINT.newline", on="channels", cost=_TRANSFER)
def lprint_newline(io: Channels) -> None:
    lprint(io, b"\r\n")
