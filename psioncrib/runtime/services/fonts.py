"""The window server's services for fonts."""

from psioncrib.runtime.characters import decode, encode
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.windows.text import fitting

_FONT_NAME_SIZE = 16


@service(0xB08D)
def load_first_font(process: ProcessState, r: Registers) -> None:
    r.ax = _load(process, r.bx, 0)


@service(0xE68D)
def load_font_of_collection(process: ProcessState, r: Registers) -> None:
    r.ax = _load(process, r.bx, r.cx)


def _load(process: ProcessState, name_at: int, index: int) -> int:
    """Load one of a file's fonts, and return the window server's handle for it."""
    loader = process.loader
    number = loader.load_font(process.memory.c_string(name_at), index)
    font = process.server.font(number)
    loader.unload_font(number)
    return process.server_objects.add(font)


@service(0x0BD6)
def text_width(process: ProcessState, r: Registers) -> None:
    text = decode(process.memory.read(r.di, r.cx))
    r.ax = process.server_objects.font(r.dx).width(text, r.si & 0xFF)


@service(0x11D6)
def count_fitting_characters(process: ProcessState, r: Registers) -> None:
    """Count the characters that fit the width at SI, and leave there the width that remains."""
    style, length = divmod(r.cx, 0x100)
    font = process.server_objects.font(r.dx)
    width = process.memory.number("uint", r.si)
    shown = fitting(font, style, decode(process.memory.read(r.di, length)), width)
    process.memory.set_words(r.si, width - font.width(shown, style))
    r.ax = len(shown)


@service(0x0CD6)
def font_sizes(process: ProcessState, r: Registers) -> None:
    *sizes, name = process.server_objects.font(r.dx).info(r.cx & 0xFF)
    process.memory.set_words(r.di, *map(int, sizes))
    padded = encode(str(name)).ljust(_FONT_NAME_SIZE)[:_FONT_NAME_SIZE]
    process.memory.write(r.di + 2 * len(sizes), padded)
    r.ax = 0


@service(0x12D6)
def character_widths(process: ProcessState, r: Registers) -> None:
    font = process.server_objects.font(r.dx)
    widths = (font.width(decode(bytes([code])), r.si & 0xFF) for code in range(256))
    process.memory.write(r.di, bytes(min(width, 0xFF) for width in widths))
    r.ax = 0
