"""The keywords that make, arrange, save and ask about windows and bitmaps."""

from psioncrib.formats.pic import row_size
from psioncrib.graphics.fonts import DEFAULT_FONT
from psioncrib.graphics.rect import Rect
from psioncrib.machines import Feature
from psioncrib.runtime.characters import encode
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.windows import rates
from psioncrib.runtime.windows.cursor import TEXT
from psioncrib.runtime.windows.drawable import Window
from psioncrib.runtime.windows.loader import GraphicsLoader, plane_of
from psioncrib.runtime.windows.server import WindowServer, pixel_bytes

_GREY_PLANE = 0x8000  # gPEEKLINE reads the grey plane if this is added to the id.
_NAME_SIZE = 16  # gINFO pads a font's name to this many characters.


@keyword("gCREATE", "gCREATE.grey", on="server", cost=15_500)
def g_create(
    server: WindowServer, x: int, y: int, width: int, height: int, visible: int, grey: int = 0
) -> int:
    number = server.create_window(Rect(x, y, width, height), visible=bool(visible), grey=grey == 1)
    if visible:
        server.core.clock.charge(10_000)
        server.spend_on_area(rates.OPENING_WINDOW, width, height)
    return number


@keyword("gCREATEBIT", on="server", cost=7000)
def g_createbit(server: WindowServer, width: int, height: int) -> int:
    return server.create_bitmap(width, height)


keyword("gCLOSE", on="server", cost=2000)(WindowServer.close)


@keyword("gUSE", on="server", cost=300)
def g_use(server: WindowServer, number: int) -> None:
    server.use(number)
    server.charge_for_flush()


@keyword("DEFAULTWIN", on="server", cost=25_000)
def defaultwin(server: WindowServer, grey: int) -> None:
    server.remake_default_window(grey=grey == 1)


@keyword("gSETWIN", on="server", cost=5000)
def g_setwin(server: WindowServer, x: int, y: int, *size: int) -> None:
    place = Rect(x, y, *(size or server.current.picture.size))
    if place != server.window().place:
        server.core.clock.charge(16_000)
    server.place(server.current_id, place)


@keyword("gVISIBLE", on="server", cost=8000)
def g_visible(server: WindowServer, visible: bool) -> None:
    server.set_visible(server.window(), visible=visible)


@keyword("gORDER", on="server", cost=1000)
def g_order(server: WindowServer, number: int, rank: int) -> None:
    server.reorder(server.window(number), rank)


@keyword("gUPDATE", on="server", cost=100)
def g_update(server: WindowServer, always: bool | None = None) -> None:
    if always is None:
        server.update_buffer.flush_and_hold()
    else:
        server.set_updating(always)


@keyword("gRANK", on="server", cost=1600)
def g_rank(server: WindowServer) -> int:
    server.update_buffer.flush_and_hold()
    return server.order.index(server.window()) + 1


@keyword("gIDENTITY", on="server", cost=30)
def g_identity(server: WindowServer) -> int:
    return server.current_id


@keyword("gWIDTH", on="server", cost=30)
def g_width(server: WindowServer) -> int:
    return server.current.picture.width


@keyword("gHEIGHT", on="server", cost=30)
def g_height(server: WindowServer) -> int:
    return server.current.picture.height


@keyword("gORIGINX", on="server", cost=1600)
def g_originx(server: WindowServer) -> int:
    return server.window().left


@keyword("gORIGINY", on="server", cost=1600)
def g_originy(server: WindowServer) -> int:
    return server.window().top


@keyword("gINFO", on="server", cost=400)
def g_info(server: WindowServer, address: int) -> None:
    drawable, cursor, memory = server.current, server.cursor, server.core.memory
    *sizes, name = drawable.font.info(drawable.style)
    pen = (cursor.window.x, cursor.window.y) if cursor.window and cursor.owner != TEXT else (0, 0)
    memory.set_words(address, *map(int, sizes))
    memory.set_string(address + 16, encode(name).ljust(_NAME_SIZE)[:_NAME_SIZE])
    memory.set_words(
        address + 34,
        *(drawable.mode, drawable.text_mode, drawable.style),
        *(bool(cursor.window), cursor.owner, cursor.width, cursor.height, cursor.ascent, *pen),
        drawable not in server.order,
    )
    if Feature.SERIES_3A_OPL in server.core.machine.features:
        handle = server.handle(server.current_id)
        memory.set_words(address + 56, drawable.cursor_type, drawable.grey_setting, handle)


@keyword("CURSOR", cost=2000)
def cursor_(process: ProcessState, number: int, *shape: int) -> None:
    server, cursor = process.server, process.server.cursor
    if number is True:
        process.drawn_console.show_cursor()
    elif number is False:
        cursor.hide()
    else:
        window = server.window(number)
        info = window.font.info(window.style)
        ascent, width, height, *type_ = shape or (info.ascent, 2, info.height)
        if shape and not (-128 <= ascent < 128 and 0 <= width < 256 and 0 <= height < 256):
            raise OplError(Err.ARGUMENTS)
        cursor.ascent, cursor.width, cursor.height = ascent, width, height
        cursor.show_at_pen(number, window, type_[0] if type_ else window.cursor_type)


@keyword("gCLOCK", on="server", cost=20_000)
def g_clock(
    server: WindowServer,
    on: bool,
    mode: int = 1,
    minutes_ahead: int = 0,
    layout: bytes | None = None,
    font: int = DEFAULT_FONT,
    style: int = 0,
) -> None:
    from psioncrib.runtime.windows.clock import start_clock

    if on:
        start_clock(server, mode, minutes_ahead, layout, font, style)
    elif isinstance(server.current, Window):
        server.current.overlays.pop("clock", None)
        server.spend(0)


@keyword("gPEEKLINE", on="server", cost=2200)
def g_peekline(server: WindowServer, number: int, x: int, y: int, address: int, count: int) -> None:
    server.update_buffer.flush_and_hold()
    grey = number < 0 and server.core.machine.grey
    if grey:
        number += _GREY_PLANE
    picture = server.drawable(number).picture if number else server.screen.emulated_picture()
    plane = picture.grey if grey else picture.black
    if not (plane and count >= 0 and plane.bounds.encloses(Rect(x, y, count, 1))):
        raise OplError(Err.ARGUMENTS)
    bits = plane.rows[y] >> x & (1 << count) - 1
    server.core.memory.write(address, bits.to_bytes(row_size(count), "little"))


@keyword("gLOADBIT", on="loader", cost=39_000)
def g_loadbit(loader: GraphicsLoader, name: bytes, writable: int = 1, index: int = 0) -> int:
    plane, server = plane_of(loader.bitmaps(name), index), loader.server
    number = server.create_bitmap(plane.width, plane.height, writable=bool(writable))
    server.current.picture.black.rows[:] = plane.rows
    return number


@keyword("gSAVEBIT", on="loader", cost=130_000)
def g_savebit(loader: GraphicsLoader, name: bytes, *size: int) -> None:
    drawable = loader.server.current
    area = drawable.at_pen(*size) if size else drawable.picture.bounds
    pixel_bytes(area.width, area.height)  # This raises if the size is not valid.
    loader.save(name, drawable.picture.part(area))
