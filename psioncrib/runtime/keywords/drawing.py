"""The keywords that draw lines, shapes and copies at the pen of the current drawable."""

from psioncrib.graphics import borders
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.machines import Feature, Quirk
from psioncrib.runtime.characters import decode
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.windows import rates
from psioncrib.runtime.windows.drawable import BLACK, BOTH, GREY, Drawable
from psioncrib.runtime.windows.server import WindowServer
from psioncrib.runtime.windows.text import print_plain_button, print_shaded_button

_MODES = dict(enumerate(Mode))
_GAP, _ROUND, _CUT = 0x100, 0x200, 0x400  # These are gBORDER's flags.
_STEP = 50  # A slanting line takes this many microseconds a pixel, and an upright one half.


def mode_of(number: int, highest: Mode = Mode.REPLACE) -> Mode:
    """Return the drawing mode with this number, or raise "Invalid arguments"."""
    if not 0 <= number <= highest:
        raise OplError(Err.ARGUMENTS)
    return _MODES[number]


@keyword("gAT", on="server", cost=30)
def g_at(server: WindowServer, x: int, y: int) -> None:
    drawable = server.current
    drawable.x, drawable.y = x, y
    if server.cursor.window is drawable:
        server.screen.changed()


@keyword("gMOVE", on="server", cost=30)
def g_move(server: WindowServer, dx: int, dy: int) -> None:
    g_at(server, signed(server.current.x + dx), signed(server.current.y + dy))


@keyword("gX", on="server", cost=30)
def g_x(server: WindowServer) -> int:
    return server.current.x


@keyword("gY", on="server", cost=30)
def g_y(server: WindowServer) -> int:
    return server.current.y


@keyword("gGMODE", on="server", cost=300)
def g_gmode(server: WindowServer, mode: int) -> None:
    server.current.mode = mode_of(mode, Mode.INVERT)
    server.charge_for_flush()


@keyword("gGREY", on="server", cost=300)
def g_grey(server: WindowServer, setting: int) -> None:
    if setting == GREY and not server.current.picture.grey:
        raise OplError(Err.ARGUMENTS)
    server.current.select(setting if setting in (BLACK, GREY) else BOTH)
    server.charge_for_flush()


@keyword("gCLS", on="server", cost=500)
def g_cls(server: WindowServer) -> None:
    drawable = server.current
    drawable.clear()
    drawable.x = drawable.y = 0
    server.spend_on_area(rates.CLEARING, *drawable.picture.size)


@keyword("gLINETO", on="server", cost=500)
def g_lineto(server: WindowServer, x: int, y: int) -> None:
    drawable = server.current
    for plane in drawable.planes:
        plane.line(drawable.x, drawable.y, x, y, drawable.mode)
    across, down = abs(x - drawable.x), abs(y - drawable.y)
    drawable.x, drawable.y = x, y
    steps = max(across, down) if across and down else down >> 1
    # What lies beyond the screen's width is not drawn, and takes no time.
    server.spend(_STEP * min(steps, server.core.machine.width), drawable)


@keyword("gLINEBY", on="server", cost=500)
def g_lineby(server: WindowServer, dx: int, dy: int) -> None:
    g_lineto(server, signed(server.current.x + dx), signed(server.current.y + dy))


@keyword("gPOLY", on="server", cost=500)
def g_poly(server: WindowServer, address: int) -> None:
    memory = server.core.memory
    x, y, count = memory.words(address, 3)
    steps = memory.words(address + 6, 2 * min(max(count, 0), 0x4000))
    flush_cost, server.flush_cost = server.flush_cost, 200
    g_at(server, x, y)
    for dx, dy in zip(steps[::2], steps[1::2], strict=True):
        if dx & 1:
            g_move(server, dx >> 1, dy)
        else:
            g_lineby(server, dx >> 1, dy)
    g_at(server, x, y)
    server.flush_cost = flush_cost
    server.charge_for_flush()


@keyword("gBOX", on="server", cost=1950)
def g_box(server: WindowServer, width: int, height: int) -> None:
    drawable = server.current
    for plane in drawable.planes:
        plane.box(drawable.at_pen(width, height), drawable.mode)
    server.spend_on_area(rates.OUTLINING, width, height)


@keyword("gFILL", on="server", cost=250)
def g_fill(server: WindowServer, width: int, height: int, mode: int) -> None:
    drawable, chosen = server.current, mode_of(mode & 0xFF, Mode.INVERT)
    for plane in drawable.planes:
        plane.fill((drawable.x, drawable.y, width, height), chosen)
    server.spend_on_area(rates.INVERTING if chosen is Mode.INVERT else rates.FILLING, width, height)


@keyword("gINVERT", on="server", cost=1500)
def g_invert(server: WindowServer, width: int, height: int) -> None:
    drawable = server.current
    for plane in drawable.planes:
        plane.invert_rounded(drawable.at_pen(width, height))
    server.spend_on_area(rates.INVERTING, width, height)


@keyword("gPATT", on="server", cost=300)
def g_patt(server: WindowServer, source: int, width: int, height: int, mode: int) -> None:
    drawable, tile = server.current, None if source == -1 else server.drawable(source)
    drawable.pattern(tile, drawable.at_pen(width, height), _text_mode(mode))
    server.spend_on_area(rates.PATTERNING, width, height)


@keyword("gCOPY", on="server", cost=100)
def g_copy(
    server: WindowServer, source: int, x: int, y: int, width: int, height: int, mode: int
) -> None:
    if source not in server.drawables:
        raise OplError(Err.ARGUMENTS)
    server.current.copy(server.drawables[source], Rect(x, y, width, height), mode_of(mode))
    shifted = (server.current.x - x) % 8
    server.spend_on_area(rates.SHIFTED_COPYING if shifted else rates.COPYING, width, height)


@keyword("gSCROLL", on="server", cost=7000)
def g_scroll(server: WindowServer, dx: int, dy: int, *part: int) -> None:
    drawable = server.current
    area = Rect(*part) if part else drawable.picture.bounds
    strays = Quirk.SCROLL_READS_MEMORY in server.core.machine.quirks
    drawable.scroll(dx, dy, area, drawable.grey_setting, strays=strays)
    rate = rates.SCROLLING_SIDEWAYS if dx else rates.SCROLLING_UPRIGHT
    server.spend_on_area(rate, area.width, area.height)


@keyword("gBORDER", on="server", cost=6000)
def g_border(server: WindowServer, flags: int, *size: int) -> None:
    drawable = server.current
    if Feature.CUT_CORNERS not in server.core.machine.features:
        flags &= ~_CUT
    area, corner, depth, lit = _border(drawable, flags, size)
    for plane in drawable.planes:
        borders.draw_border(plane, area, corner, depth, lit, drawable.mode)
    if flags & _ROUND:
        server.core.clock.charge(5000)
    server.spend_on_area(rates.BORDERING, area.width, area.height)


@keyword("gXBORDER", on="server", cost=6000)
def g_xborder(server: WindowServer, type_: int, flags: int, *size: int) -> None:
    drawable = server.current
    if _bevelled(drawable, type_):
        area, corner, depth, lit = _border(drawable, flags, size)
        borders.draw_bevel(drawable.picture, area, corner, depth or 1, lit, drawable.mode)
        server.core.clock.charge(10_000)
        server.spend_on_area(rates.BEVELLING, area.width, area.height)
    else:
        g_border(server, flags, *size)


@keyword("gDRAWOBJECT", on="server", cost=3000)
def g_drawobject(server: WindowServer, type_: int, flags: int, width: int, height: int) -> None:
    drawable = server.current
    if type_:
        raise OplError(Err.ARGUMENTS)
    _bevelled(drawable, 1)
    borders.draw_lozenge(drawable.picture, drawable.at_pen(width, height), rounded=bool(flags & 2))
    server.spend_on_area(rates.COPYING, width, height)


@keyword("gBUTTON", on="server", cost=3000)
def g_button(
    server: WindowServer, text: bytes, type_: int, width: int, height: int, state: int
) -> None:
    drawable = server.current
    area = drawable.at_pen(width, height)
    if _bevelled(drawable, type_):
        server.core.clock.charge(5000)
        print_shaded_button(drawable, decode(text), area, depth=state if state in (0, 1) else 2)
    else:
        print_plain_button(drawable, decode(text), area, pressed=state != 0)
    server.spend_on_area(rates.BUTTON_DRAWING, width, height)


@keyword("gTMODE", on="server", cost=300)
def g_tmode(server: WindowServer, mode: int) -> None:
    server.current.text_mode = _text_mode(mode)
    server.charge_for_flush()


def _text_mode(number: int) -> Mode:
    """Return the mode that gTMODE or gPATT names. They take 4 as well as 3 for replace."""
    return mode_of(Mode.REPLACE if number == 4 else number)


def _bevelled(drawable: Drawable, type_: int) -> bool:
    """Return whether a type is the one shaded in grey. Raise if it cannot be drawn here."""
    if type_ not in (0, 1):
        raise OplError(Err.ARGUMENTS)
    if type_ and not drawable.picture.grey:
        raise OplError(Err.GENERAL)
    return bool(type_)


def _border(drawable: Drawable, flags: int, size: tuple[int, ...]) -> tuple[Rect, int, int, bool]:
    """Return a border's area, corner, shadow depth, and whether the shadow is drawn or erased."""
    shadow = flags & 0xFF
    if shadow > 4:
        raise OplError(Err.ARGUMENTS)
    area = drawable.at_pen(*size) if size else drawable.picture.bounds
    corner = borders.CUT if flags & _CUT else borders.PLAIN
    if flags & _ROUND:
        corner = borders.ROUND
    if flags & _GAP:
        area = area.inset(1)
    return area, corner, (shadow + 1) // 2, bool(shadow % 2)
