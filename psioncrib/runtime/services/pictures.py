"""The window server's services for loading and making bitmaps.

Unlike OPL's keywords, these give a file's name no extension.
"""

from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Plane
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.services import Registers, refuse, service
from psioncrib.runtime.services.drawing import GREY_PATTERN, copy_to, read_rect
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.windows.drawable import Drawable, Window
from psioncrib.runtime.windows.loader import plane_of
from psioncrib.runtime.windows.objects import PictureFile
from psioncrib.runtime.windows.server import pixel_bytes

_WRITABLE, _NAMED_SEGMENT, _EMPTY_SEGMENT = 1, 4, 8  # These are flags for a new bitmap.
# Service $5F8D says where a picture or font starts within a larger file. In this mode it gives
# the place in that file of a long, which holds the start.
_AT_POINTER = 2
_OPENING, _LOADING = 30_000, 9000  # These are costs, in microseconds.


@service(0x5F8D)
def set_open_address(process: ProcessState, r: Registers) -> None:
    if r.bx > _AT_POINTER:
        refuse(process, f"system service $5F8D with BX={r.bx}")
    process.loader.next_is_pointer = r.bx == _AT_POINTER
    process.loader.next_offset = r.dx << 16 | r.cx if r.bx else 0


def _give_bitmap(process: ProcessState, r: Registers, plane: Plane, flags: int) -> None:
    """Put a new bitmap's handle in AX.

    If its pixels are wanted in a named block of memory (a segment), that name is written at SI+4.
    """
    if flags & _EMPTY_SEGMENT:
        refuse(process, "a bitmap whose segment starts empty")
    r.ax = process.server_objects.add_bitmap(plane, writable=bool(flags & _WRITABLE))
    process.clock.charge(_LOADING)
    if flags & _NAMED_SEGMENT:
        process.memory.set_c_string(r.si + 4, process.kernel.add_bitmap_segment(r.ax, plane))


def _open(process: ProcessState, name_at: int) -> PictureFile:
    process.clock.charge(_OPENING)
    return PictureFile(process.loader.bitmaps(process.memory.c_string(name_at), ""))


def _plane_in_file(process: ProcessState, handle: int, index: int) -> Plane:
    return plane_of(process.server_objects.find(handle, PictureFile).bitmaps, index)


@service(0xAE8D)
def load_bitmap(process: ProcessState, r: Registers) -> None:
    plane = plane_of(_open(process, r.bx).bitmaps, r.cx)
    _give_bitmap(process, r, plane, r.dx)
    if r.si:
        process.memory.set_words(r.si, plane.width, plane.height)


@service(0xB38D)
def create_bitmap(process: ProcessState, r: Registers) -> None:
    width, height = process.memory.words(r.cx, 2)
    pixel_bytes(width, height)  # This refuses a size that is too large.
    _give_bitmap(process, r, Plane(width, height), r.bx | _WRITABLE)


@service(0xE78D)
def open_picture_file(process: ProcessState, r: Registers) -> None:
    file = _open(process, r.bx)
    r.ax = process.server_objects.add(file)
    process.memory.set_words(r.si, len(file.bitmaps))


@service(0xE88D)
def load_bitmap_from_file(process: ProcessState, r: Registers) -> None:
    plane = _plane_in_file(process, r.bx, r.cx)
    _give_bitmap(process, r, plane, r.dx)
    if r.si:
        process.memory.set_words(r.si, plane.width, plane.height)


@service(0xE98D)
def draw_bitmap_from_file(process: ProcessState, r: Registers) -> None:
    source = Drawable(Picture(_plane_in_file(process, r.cx, r.si)), process.server.current.font)
    process.clock.charge(_LOADING)
    copy_to(process, r.bx, source, read_rect(process, r.dx), r.di)


@service(0xEA8D)
def size_of_bitmap_in_file(process: ProcessState, r: Registers) -> None:
    plane = _plane_in_file(process, r.bx, r.cx)
    process.memory.set_words(r.si, plane.width, plane.height)


@service(0x0ED6)
def check_bitmap(process: ProcessState, r: Registers) -> None:
    try:
        is_bitmap = not isinstance(process.server_objects.drawable(r.dx), Window)
    except PanicError:
        is_bitmap = r.dx == GREY_PATTERN
    if not is_bitmap:
        raise OplError(Err.NO_FILE)
    r.ax = 0
