"""The keywords that draw text at the pen, and that choose fonts for it and for the console."""

from psioncrib.formats.dtext import Align
from psioncrib.graphics.fonts.typeface import FAST
from psioncrib.machines import Quirk
from psioncrib.opl.opcodes import TYPES
from psioncrib.runtime.characters import decode
from psioncrib.runtime.console.drawn import DrawnConsole
from psioncrib.runtime.core.memory import Value, signed
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.numeric.numerals import printed
from psioncrib.runtime.windows import rates, text
from psioncrib.runtime.windows.loader import GraphicsLoader
from psioncrib.runtime.windows.server import WindowServer

_ALIGNMENTS = dict(enumerate((Align.CENTRE, Align.RIGHT, Align.LEFT, Align.CENTRE)))
_MOST_CLIPPED = 244  # gPRINTCLIP prints at most this many characters.
_FAST_ROW, _ROW = 95, 135  # A row of a letter takes this many microseconds, by the kind of font.
_BOXED_ROW = 72  # A row of a letter takes this many microseconds in gPRINTB.
_MEASURING = 35  # gTWIDTH takes this many microseconds for a letter.


@keyword(*(f"gPRINT.{type_}" for type_ in TYPES), on="server", cost=1200)
def g_print(server: WindowServer, value: Value) -> None:
    drawable = server.current
    drawable.x = signed(drawable.x + _write(server, decode(printed(value))))


@keyword("gPRINT.comma", on="server", cost=1200)
def g_print_comma(server: WindowServer) -> None:
    g_print(server, b" ")


@keyword("gPRINTCLIP", on="server", cost=2000)
def g_printclip(server: WindowServer, words: bytes, width: int) -> int:
    drawable = server.current
    shown = text.fitting(drawable.font, drawable.style, decode(words[:_MOST_CLIPPED]), width)
    _write(server, shown)
    drawable.x = signed(drawable.x + width)
    server.update_buffer.flush_and_hold()
    return len(shown)


@keyword("gPRINTB", on="server", cost=500)
def g_printb(
    server: WindowServer,
    words: bytes,
    width: int,
    align: int = 2,
    above: int = 0,
    below: int = 0,
    margin: int = 0,
) -> None:
    drawable = server.current
    if align not in _ALIGNMENTS or above + drawable.font.info(drawable.style).ascent > 255:
        raise OplError(Err.ARGUMENTS)
    side = _ALIGNMENTS[align]
    from_right = side is Align.RIGHT or (side is Align.CENTRE and margin < 0)
    if Quirk.BOXED_TEXT_LOST in server.core.machine.quirks and drawable.x < 0 and from_right:
        words = b""
    box = text.print_boxed(drawable, decode(words), width, side, above, below, margin)
    server.core.clock.charge(len(words) * drawable.font.height * _BOXED_ROW)
    server.spend_on_area(rates.FILLING, box.width, box.height)


@keyword("gXPRINT", on="server", cost=9000)
def g_xprint(server: WindowServer, words: bytes, effect: int) -> None:
    if effect not in text.EFFECTS:
        raise OplError(Err.ARGUMENTS)
    low = Quirk.SHORT_HIGHLIGHT in server.core.machine.quirks
    box = text.print_highlighted(server.current, decode(words), effect, low=low)
    server.spend_on_area(rates.COPYING, box.width, box.height)


@keyword("gTWIDTH", on="server", cost=200)
def g_twidth(server: WindowServer, words: bytes) -> int:
    server.core.clock.charge(len(words) * _MEASURING)
    return server.current.font.width(decode(words), server.current.style)


@keyword("gFONT", on="server", cost=900)
def g_font(server: WindowServer, number: int) -> None:
    server.current.font = server.font(number)
    server.charge_for_flush()


@keyword("gSTYLE", on="server", cost=500)
def g_style(server: WindowServer, style: int) -> None:
    server.current.style = style & 0xFF
    server.charge_for_flush()


keyword("gLOADFONT", on="loader", cost=50_000)(GraphicsLoader.load_font)
keyword("gUNLOADFONT", on="loader", cost=3000)(GraphicsLoader.unload_font)
keyword("FONT", on="drawn_console", cost=5000)(DrawnConsole.set_font)
keyword("STYLE", on="drawn_console", cost=600)(DrawnConsole.set_style)


@keyword("SCREENINFO", on="drawn_console", cost=1000)
def screeninfo(console: DrawnConsole, address: int) -> None:
    handle = console.server.handle(1)
    facts = *console.margins, *console.area[2:], handle, console.font_id, *console.cell, 0, 0
    console.core.memory.set_words(address, *facts)


def _write(server: WindowServer, words: str) -> int:
    drawable = server.current
    font = drawable.font
    width = drawable.write(text.at_pen(drawable, words), drawable.text_mode)
    server.spend(len(words) * font.height * (_FAST_ROW if font.flags & FAST else _ROW), drawable)
    return width
