"""Reads bitmaps and fonts from the program's files."""

from functools import lru_cache
from itertools import count

from psioncrib.formats.common import FormatError
from psioncrib.formats.fon import read_font
from psioncrib.formats.pic import Bitmap, build_pic, read_pic
from psioncrib.graphics.fonts import Font
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Plane
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.names import ROM
from psioncrib.runtime.files.system import FileSystem
from psioncrib.runtime.windows.server import WindowServer

_FIRST_FONT = -0x3FF9  # The id that gLOADFONT gives to the first font that it loads
# A font counts as at least this many bytes, since even a tiny one takes real memory in Python.
_MIN_FONT_BYTES = 2048


class GraphicsLoader:
    """Loads and saves bitmaps, and loads fonts, for the window server."""

    def __init__(self, server: WindowServer, files: FileSystem) -> None:
        self.server = server
        self._files = files
        self.next_offset = 0  # The picture or font starts at this offset in the next file read.
        self.next_is_pointer = False  # If so, that offset has a long which says where it starts.

    def bitmaps(self, name: bytes, extension: str = ".PIC") -> tuple[Bitmap, ...]:
        return _bitmaps(self._read(name, extension))

    def save(self, name: bytes, picture: Picture, extension: str = ".PIC") -> None:
        self._files.write(self._files.parse(name, extension), build_pic(bitmaps_of(picture)))

    def load_font(self, name: bytes, index: int = 0) -> int:
        """Load a font and return its id. `index` chooses among the fonts of a collection."""
        path, built_in = self._files.parse(name, ".FON"), self.server.assets.font_files
        if path.node == ROM and path.leaf in built_in:
            return built_in[path.leaf]
        data, fonts = self._read(name, ".FON"), self.server.fonts
        font, size = _font(data, index)
        number = next(each for each in count(_FIRST_FONT) if each not in fonts)
        self.server.reserve_memory(("font", number), max(size, _MIN_FONT_BYTES))
        fonts[number] = font
        return number

    def unload_font(self, number: int) -> None:
        self.server.fonts.pop(number, None)
        self.server.reserve_memory(("font", number), 0)

    def _read(self, name: bytes, extension: str) -> bytes:
        offset, is_pointer = self.next_offset, self.next_is_pointer
        self.next_offset, self.next_is_pointer = 0, False
        data = self._files.read(self._files.parse(name, extension))
        if is_pointer:
            offset = int.from_bytes(data[offset : offset + 4], "little")
        return data[offset:]


def bitmaps_of(picture: Picture) -> list[Bitmap]:
    """Return a picture as a file holds it: the black plane, and then any grey one."""
    planes = filter(None, (picture.black, picture.grey))
    return [Bitmap.from_rows(plane.width, plane.rows) for plane in planes]


def plane_of(bitmaps: tuple[Bitmap, ...], index: int) -> Plane:
    """Return the pixels of one of a file's bitmaps, or raise the machine's error."""
    if index >= len(bitmaps):
        raise OplError(Err.END_OF_FILE)
    if index < 0 or not bitmaps[index].crc_ok:
        raise OplError(Err.WRONG_FILE_TYPE)
    return Picture.from_bitmaps(bitmaps[index]).black


@lru_cache(maxsize=4)  # A game loads each of its pictures from one file.
def _bitmaps(data: bytes) -> tuple[Bitmap, ...]:
    try:
        return read_pic(data).bitmaps
    except FormatError as error:
        raise OplError(Err.WRONG_FILE_TYPE, detail=str(error)) from error


@lru_cache(maxsize=4)
def _font(data: bytes, index: int) -> tuple[Font, int]:
    """Return the font in a FON file, and the bytes that its glyphs take."""
    try:
        fonts = read_font(data).fonts
    except FormatError as error:
        raise OplError(Err.WRONG_FILE_TYPE, detail=str(error)) from error
    if index >= len(fonts):
        raise OplError(Err.END_OF_FILE)
    fon = fonts[index]
    return Font.from_fon(fon), sum(len(glyph.pixels) for glyph in fon.glyphs.values())
