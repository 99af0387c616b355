"""The window server's services for windows and the sprite. Most take a window's handle in BX."""

from psioncrib.graphics.rect import Rect
from psioncrib.runtime.errors import OplError
from psioncrib.runtime.services import Registers, refuse, service
from psioncrib.runtime.services.drawing import read_rect
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.windows.objects import SPRITE_HANDLE
from psioncrib.runtime.windows.sprite import BITMAPS, SpriteFrame

_FRAME_SIZE = 24
_SET_EXTENT = 0x1000


@service(0x8E8D)
def inquire_window(process: ProcessState, r: Registers) -> None:
    process.memory.set_words(r.si, 0, *process.server_objects.window(r.bx).place)


@service(0x9A8D)
def window_offset(process: ProcessState, r: Registers) -> None:
    """Give the place of window CX as seen from window BX. Zero stands for the screen."""
    window = process.server_objects.window
    first, second = (window(each).place if each else Rect(0, 0, 0, 0) for each in (r.bx, r.cx))
    process.memory.set_words(r.si, second.x - first.x, second.y - first.y)


@service(0x258D)
def set_window(process: ProcessState, r: Registers) -> None:
    process.server_objects.window(r.bx)
    if r.cx & _SET_EXTENT:
        process.server.place(process.server.id_of(r.bx), Rect(*process.memory.words(r.dx + 2, 4)))
    if r.cx & ~_SET_EXTENT:
        refuse(process, "setting a window's flags or background")


@service(0x128D)
def hide_window(process: ProcessState, r: Registers) -> None:
    process.server.set_visible(process.server_objects.window(r.bx), visible=False)


@service(0x178D)
def show_window(process: ProcessState, r: Registers) -> None:
    process.server.set_visible(process.server_objects.window(r.bx), visible=True)


@service(0x1B8D)
def set_window_order(process: ProcessState, r: Registers) -> None:
    process.server.reorder(process.server_objects.window(r.bx), min(r.cx + 1, 0xFFFF))


@service(0xC28D)
def get_window_order(process: ProcessState, r: Registers) -> None:
    r.ax = process.server.order.index(process.server_objects.window(r.bx))


@service(0x1C8D)
def scroll_area(process: ProcessState, r: Registers) -> None:
    _scroll(process, r.bx, r.dx, read_rect(process, r.cx))


@service(0x348D)
def scroll_window(process: ProcessState, r: Registers) -> None:
    _scroll(process, r.bx, r.cx, process.server_objects.window(r.bx).picture.bounds)


def _scroll(process: ProcessState, handle: int, offset_at: int, area: Rect) -> None:
    drawable = process.server_objects.drawable(handle)
    dx, dy = process.memory.words(offset_at, 2)
    drawable.scroll(dx, dy, area, None)
    process.server.spend(7000, drawable)


@service(0x108D, 0x378D)
def begin_redraw(process: ProcessState, r: Registers) -> None:
    process.server_objects.window(r.bx).draw_unseen(True)


@service(0x008D)
def end_redraw(process: ProcessState, r: Registers) -> None:
    for window in process.server.order:
        if window.shown is not window.picture:
            window.draw_unseen(False)


@service(0x158D, 0x368D)
def invalidate_window(process: ProcessState, r: Registers) -> None:
    process.server.redraw(process.server_objects.window(r.bx))


@service(0x04D6, 0x0AD6)
def flush_drawing(process: ProcessState, r: Registers) -> None:
    process.server.update_buffer.flush_and_hold()
    r.ax = 0


@service(0xF68D)
def create_sprite(process: ProcessState, r: Registers) -> None:
    sprite, window = process.sprite, process.server_objects.window(r.bx)
    sprite.create()
    try:
        for number in range(r.di):
            sprite.append(_frame(process, r.si + number * _FRAME_SIZE))
        sprite.draw(window, *process.memory.words(r.cx, 2))
    except OplError:
        sprite.close()
        raise
    r.ax = SPRITE_HANDLE


@service(0xF58D)
def set_sprite(process: ProcessState, r: Registers) -> None:
    sprite = process.sprite
    if r.di:
        sprite.change(r.dx, _frame(process, r.di))
    if r.cx:
        sprite.move(*process.memory.words(r.cx, 2))


@service(0x118D)
def free(process: ProcessState, r: Registers) -> None:
    if r.bx == SPRITE_HANDLE:
        process.sprite.close()
    elif r.bx > SPRITE_HANDLE:
        process.server_objects.free(r.bx)
        process.kernel.release_bitmap_segment(r.bx)
    elif r.bx:
        refuse(process, "freeing one of OPL's own drawables by a service")


def _frame(process: ProcessState, address: int) -> SpriteFrame:
    *handles, dx, dy, tenths = process.memory.words(address, BITMAPS + 3)
    drawable = process.server_objects.drawable
    bitmaps = [drawable(each).plane(0) if each else None for each in handles]
    return SpriteFrame(bitmaps, tenths & 0xFFFF, dx, dy)
