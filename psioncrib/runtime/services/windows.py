"""The parts of the window server's interrupts, $8D and $D6, that have to do with drawing."""

from psioncrib.machines import Feature
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.windows.server import WindowServer
from psioncrib.runtime.windows.sprite import BITMAPS, SpriteFrame

_SPRITE_HANDLE = 0x20  # This is above every drawable's handle.
_FRAME_SIZE = 24


@service(0x5F8D)
def set_open_address(process: ProcessState, r: Registers) -> None:
    if r.bx > 1:
        process.note(f"system service $5F8D is not supported with BX={r.bx}")
        raise OplError(Err.NOT_SUPPORTED)
    process.loader.next_offset = r.dx << 16 | r.cx if r.bx else 0


@service(0x8E8D)
def inquire_window(process: ProcessState, r: Registers) -> None:
    server = process.server
    process.memory.set_words(r.si, 0, *server.window(server.id_of(r.bx)).place)
    r.ax = 0


@service(0x108D)
def begin_redraw(process: ProcessState, r: Registers) -> None:
    server = process.server
    server.window(server.id_of(r.bx)).draw_unseen(True)


@service(0x008D)
def end_redraw(process: ProcessState, r: Registers) -> None:
    for window in process.server.order:
        if window.shown is not window.picture:
            window.draw_unseen(False)


@service(0x158D)
def invalidate_window(process: ProcessState, r: Registers) -> None:
    server = process.server
    server.redraw(server.window(server.id_of(r.bx)))


@service(0x04D6)
def flush_drawing(process: ProcessState, r: Registers) -> None:
    process.server.update_buffer.send()
    r.ax = 0


@service(0xF68D, needs=Feature.LATER_SERVICES)
def create_sprite(process: ProcessState, r: Registers) -> None:
    sprite = process.sprite
    window = sprite.server.window(sprite.server.id_of(r.bx))
    sprite.create()
    try:
        for number in range(r.di):
            sprite.append(_frame(sprite.server, r.si + number * _FRAME_SIZE))
        sprite.draw(window, *process.memory.words(r.cx, 2))
    except OplError:
        sprite.close()
        raise
    r.ax = _SPRITE_HANDLE


@service(0xF58D, needs=Feature.LATER_SERVICES)
def set_sprite(process: ProcessState, r: Registers) -> None:
    sprite = process.sprite
    if r.di:
        sprite.change(r.dx, _frame(sprite.server, r.di))
    if r.cx:
        sprite.move(*process.memory.words(r.cx, 2))
    r.ax = 0


@service(0x118D)
def free(process: ProcessState, r: Registers) -> None:
    if r.bx == _SPRITE_HANDLE:
        process.sprite.close()
    else:
        process.note("system service $118D is supported only for a sprite")


def _frame(server: WindowServer, address: int) -> SpriteFrame:
    *handles, dx, dy, tenths = server.core.memory.words(address, BITMAPS + 3)
    bitmaps = [server.drawable(server.id_of(each)).plane(0) if each else None for each in handles]
    return SpriteFrame(bitmaps, tenths & 0xFFFF, dx, dy)
