"""The window server's services that read pixels back: saving, peeking and checksums.

Unlike OPL's keywords, these give a file's name no extension.
"""

from binascii import crc_hqx

from psioncrib.formats.pic import build_pic, row_size
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import Registers, refuse, service
from psioncrib.runtime.services.drawing import read_rect
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.windows.loader import bitmaps_of
from psioncrib.runtime.windows.objects import OutputPictureFile
from psioncrib.runtime.windows.server import pixel_bytes

_GREY_PLANE = 0x8000  # Added to a handle, this asks to peek at the grey plane.
# These are the values of AL that choose what $FF8D does.
_START_FILE, _ADD_BITMAP, _ADD_AREA, _END_FILE, _CHECKSUM, _FEATURES = 0, 1, 2, 3, 4, 6
_HAS_GREY, _HAS_COMPATIBILITY_MODE = 1, 2
_FEATURES_WORDS = 16


def _picture(process: ProcessState, handle: int) -> Picture:
    """Return the pixels of a drawable, or for zero those of the screen."""
    process.server.update_buffer.flush_and_hold()
    if handle:
        return process.server_objects.drawable(handle).picture
    return process.server.screen.emulated_picture()


def _part(process: ProcessState, handle: int, area_at: int) -> Picture:
    area = read_rect(process, area_at)
    pixel_bytes(area.width, area.height)  # This refuses a size that is too large.
    return _picture(process, handle).part(area)


@service(0xB98D)
def save_bitmap(process: ProcessState, r: Registers) -> None:
    process.loader.save(process.memory.c_string(r.bx), _picture(process, r.cx), "")


@service(0xC38D)
def save_area(process: ProcessState, r: Registers) -> None:
    process.loader.save(process.memory.c_string(r.bx), _part(process, r.cx, r.dx), "")


@service(0x9F8D)
def peek_line(process: ProcessState, r: Registers) -> None:
    picture = _picture(process, r.bx & ~_GREY_PLANE)
    plane = picture.grey if r.bx & _GREY_PLANE else picture.black
    x, y = process.memory.words(r.cx, 2)
    line = Rect(x, y, signed(r.dx), 1)
    if not (plane and line.width >= 0 and plane.bounds.encloses(line)):
        raise OplError(Err.ARGUMENTS)
    process.memory.write(r.si, plane.part(line).rows[0].to_bytes(row_size(line.width), "little"))


@service(0xFF8D)
def save_several_or_inquire(process: ProcessState, r: Registers) -> None:
    """Do one of several things, which AL chooses."""
    function, r.ax = r.al, 0
    if function == _START_FILE:
        path = process.files.parse(process.memory.c_string(r.bx))
        process.files.write(path, build_pic([]))
        r.ax = process.server_objects.add(OutputPictureFile(path, r.cx, []))
    elif function == _ADD_BITMAP:
        _add_to_file(process, r.bx, _picture(process, r.cx))
    elif function == _ADD_AREA:
        _add_to_file(process, r.bx, _part(process, r.cx, r.dx))
    elif function == _END_FILE:
        process.server_objects.free(r.bx)
    elif function == _CHECKSUM:
        bitmaps = bitmaps_of(_picture(process, r.bx))
        process.memory.set_words(r.si, sum(crc_hqx(bitmap.pixels, 0) for bitmap in bitmaps))
    elif function == _FEATURES:
        process.memory.set_words(r.si, *[0] * _FEATURES_WORDS)
        process.memory.set_words(r.si, _HAS_GREY | _HAS_COMPATIBILITY_MODE)
    else:
        refuse(process, f"system service $FF8D with AL={function}")


def _add_to_file(process: ProcessState, handle: int, picture: Picture) -> None:
    """Add a picture to a file that is being saved. A grey plane counts as a second bitmap."""
    file = process.server_objects.find(handle, OutputPictureFile)
    bitmaps = file.bitmaps + bitmaps_of(picture)
    if len(bitmaps) > file.capacity:
        raise OplError(Err.TOO_MANY_ITEMS)
    process.files.write(file.path, build_pic(bitmaps))
    file.bitmaps[:] = bitmaps
