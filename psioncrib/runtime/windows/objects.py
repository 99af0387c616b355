"""What a program makes through the window server's services, and not through OPL's keywords.

Each thing has a handle. OPL's own drawables have even ones, and their graphics contexts odd ones.
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from psioncrib.formats.pic import Bitmap
from psioncrib.graphics.fonts import Font
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Mode, Plane
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.windows.drawable import BLACK, Drawable, Window
from psioncrib.runtime.windows.server import WindowServer, pixel_bytes

SPRITE_HANDLE = 0x20  # This is above the handles of OPL's drawables.
_HANDLES = range(SPRITE_HANDLE + 1, 0x200)
_FONT_OFFSET = 0x3FFF  # The server's number for a font is this much more than OPL's id.


class Pen(NamedTuple):
    """The settings of a graphics context, which a drawable holds while that context is in use."""

    font: Font
    mode: Mode = Mode.SET
    text_mode: Mode = Mode.SET
    style: int = 0
    grey_setting: int = BLACK
    doubled: bool = False

    @classmethod
    def of(cls, drawable: Drawable) -> "Pen":
        return cls(*(getattr(drawable, name) for name in cls._fields))

    def apply(self, drawable: Drawable) -> None:
        drawable.font, drawable.style, drawable.doubled = self.font, self.style, self.doubled
        drawable.mode, drawable.text_mode = self.mode, self.text_mode
        drawable.select(self.grey_setting)


@dataclass
class GraphicsContext:
    """A drawable, and the pen with which it is drawn on."""

    drawable: Drawable
    pen: Pen


class PictureFile(NamedTuple):
    """An open picture file, from which bitmaps can be loaded or drawn."""

    bitmaps: tuple[Bitmap, ...]


class OutputPictureFile(NamedTuple):
    """A picture file to which bitmaps are being saved, one after another."""

    path: FileName
    capacity: int  # The number of bitmaps that the program said it would save.
    bitmaps: list[Bitmap]


_Item = Drawable | GraphicsContext | PictureFile | OutputPictureFile | Font
_Kind = TypeVar("_Kind", Drawable, GraphicsContext, PictureFile, OutputPictureFile)


class ServerObjects:
    """The bitmaps, fonts, picture files and graphics contexts that services have made."""

    def __init__(self, server: WindowServer) -> None:
        self._server = server
        self._items: dict[int, _Item] = {}
        self._in_use: GraphicsContext | None = None  # With None, one of OPL's own is in use.
        self._displaced: GraphicsContext | None = None  # This is what `_in_use` took the place of.
        # While there is a temporary context, this has what to go back to.
        self._before_temporary: tuple[GraphicsContext | None, Drawable] | None = None

    def add(self, item: _Item) -> int:
        """Keep a new thing, and return its handle."""
        handle = next((each for each in _HANDLES if each not in self._items), 0)
        if not handle:
            raise OplError(Err.NO_MEMORY)
        if isinstance(item, Drawable):
            self._server.reserve_memory(("handle", handle), pixel_bytes(*item.picture.size))
        elif isinstance(item, Font):
            self._server.fonts[handle - _FONT_OFFSET] = item
        self._items[handle] = item
        return handle

    def add_bitmap(self, plane: Plane, *, writable: bool) -> int:
        font = self._server.assets.fonts.font()
        return self.add(Drawable(Picture(plane), font, writable=writable))

    def free(self, handle: int) -> None:
        if handle not in self._items:
            raise PanicError(f"${handle:04X} is not the handle of anything that can be freed")
        if self._items.pop(handle) is self._in_use:
            self._use(None)
        self._server.reserve_memory(("handle", handle), 0)
        self._server.fonts.pop(handle - _FONT_OFFSET, None)

    def find(self, handle: int, kind: type[_Kind]) -> _Kind:
        item = self._items.get(handle)
        if not isinstance(item, kind):
            raise PanicError(f"${handle:04X} is the wrong handle for the window server")
        return item

    def drawable(self, handle: int) -> Drawable:
        own = self._server.drawables.get(self._server.id_of(handle))
        return own or self.find(handle, Drawable)

    def window(self, handle: int) -> Window:
        window = self.drawable(handle)
        if not isinstance(window, Window):
            raise PanicError(f"${handle:04X} is not the handle of a window")
        return window

    def font(self, number: int) -> Font:
        return self._server.font(number - _FONT_OFFSET)

    def select_context(self, handle: int) -> None:
        """Draw through this context from now on. Zero and 1 mean the one that is in use."""
        if handle >= SPRITE_HANDLE:
            self._use(self.find(handle, GraphicsContext))
        elif handle > 1:
            self._use(None)
            self._server.current = self.drawable(handle)

    def start_temporary(self, context: GraphicsContext) -> None:
        if self._before_temporary:
            raise PanicError("there is a temporary graphics context already")
        self._before_temporary = self._in_use, self._server.current
        self._use(context)

    def end_temporary(self) -> None:
        if not self._before_temporary:
            raise PanicError("there is no temporary graphics context")
        context, drawable = self._before_temporary
        self._before_temporary = None
        self._use(context)
        self._server.current = drawable

    def _use(self, context: GraphicsContext | None) -> None:
        """Switch to another graphics context, or with None to OPL's own drawing.

        A context in use replaces its drawable's pen, which is put back when it is switched away.
        """
        if self._in_use and self._displaced:
            self._in_use.pen = Pen.of(self._in_use.drawable)
            self._displaced.pen.apply(self._displaced.drawable)
        self._in_use = context
        if context:
            self._displaced = GraphicsContext(context.drawable, Pen.of(context.drawable))
            context.pen.apply(context.drawable)
            self._server.current = context.drawable
        else:
            self._server.use(self._server.current_id)
