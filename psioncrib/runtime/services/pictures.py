"""The window server's services for bitmaps, picture files and fonts.

Unlike OPL's keywords, these give a file's name no extension.
"""

from psioncrib.formats.pic import row_size
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Plane
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.characters import decode, encode
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.services import Registers, refuse, service
from psioncrib.runtime.services.drawing import GREY_PATTERN, copy_to, read_rect
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.windows.drawable import Drawable, Window
from psioncrib.runtime.windows.loader import plane_of
from psioncrib.runtime.windows.objects import PictureFile
from psioncrib.runtime.windows.server import pixel_bytes

_WRITABLE, _NAMED_SEGMENT = 1, 4  # These are flags for a new bitmap.
_GREY_PLANE = 0x8000  # Added to a handle, this asks to peek at the grey plane.
_AT_POINTER = 2  # In this mode of $5F8D, the offset is that of a long which has the true one.
_OPENING, _LOADING = 30_000, 9000  # These are costs, in microseconds.
_FONT_NAME_SIZE = 16


@service(0x5F8D)
def set_open_address(process: ProcessState, r: Registers) -> None:
    if r.bx > _AT_POINTER:
        refuse(process, f"system service $5F8D with BX={r.bx}")
    process.loader.next_is_pointer = r.bx == _AT_POINTER
    process.loader.next_offset = r.dx << 16 | r.cx if r.bx else 0


def _give_bitmap(process: ProcessState, r: Registers, plane: Plane, flags: int) -> None:
    if flags & _NAMED_SEGMENT:
        refuse(process, "a bitmap in a segment that the program can reach")
    r.ax = process.server_objects.add_bitmap(plane, writable=bool(flags & _WRITABLE))
    process.clock.charge(_LOADING)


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


def _picture(process: ProcessState, handle: int) -> Picture:
    """Return the pixels of a drawable, or for zero those of the screen."""
    process.server.update_buffer.send()
    if handle:
        return process.server_objects.drawable(handle).picture
    return process.server.screen.emulated_picture()


@service(0xB98D)
def save_bitmap(process: ProcessState, r: Registers) -> None:
    process.loader.save(process.memory.c_string(r.bx), _picture(process, r.cx), "")


@service(0xC38D)
def save_area(process: ProcessState, r: Registers) -> None:
    area = read_rect(process, r.dx)
    pixel_bytes(area.width, area.height)
    process.loader.save(process.memory.c_string(r.bx), _picture(process, r.cx).part(area), "")


@service(0x9F8D)
def peek_line(process: ProcessState, r: Registers) -> None:
    picture = _picture(process, r.bx & ~_GREY_PLANE)
    plane = picture.grey if r.bx & _GREY_PLANE else picture.black
    x, y = process.memory.words(r.cx, 2)
    line = Rect(x, y, signed(r.dx), 1)
    if not (plane and line.width >= 0 and plane.bounds.encloses(line)):
        raise OplError(Err.ARGUMENTS)
    process.memory.write(r.si, plane.part(line).rows[0].to_bytes(row_size(line.width), "little"))


@service(0xB08D)
def load_font(process: ProcessState, r: Registers) -> None:
    loader = process.loader
    number = loader.load_font(process.memory.c_string(r.bx))
    font = process.server.font(number)
    loader.unload_font(number)
    r.ax = process.server_objects.add(font)


@service(0x0BD6)
def text_width(process: ProcessState, r: Registers) -> None:
    text = decode(process.memory.read(r.di, r.cx))
    r.ax = process.server_objects.font(r.dx).width(text, r.si & 0xFF)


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
