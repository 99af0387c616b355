"""A process's drawables (windows and bitmaps): their ids, their order and their memory."""

from psioncrib.formats.pic import MAX_BITMAP_SIZE, row_size
from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.fonts import Font
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.windows.cursor import Cursor
from psioncrib.runtime.windows.drawable import Drawable, Window
from psioncrib.runtime.windows.rates import Rate
from psioncrib.runtime.windows.screen import ProgramScreen
from psioncrib.runtime.windows.update_buffer import UpdateBuffer

IDS = range(1, 9)
_LARGEST_REDRAW = 480, 160  # A larger window takes no longer to redraw.
FLUSH = 1500  # Each change takes this many more microseconds, unless gUPDATE is off.
_REDRAW, _REDRAW_ROW = 2000, 55  # These are the microseconds for uncovering an area.


class WindowServer:
    """Owns the windows, bitmaps and loaded fonts, and charges the clock for drawing."""

    def __init__(self, core: Core, assets: SystemAssets, screen: ProgramScreen) -> None:
        self.core = core
        self._clock = core.clock
        self.assets = assets
        self.fonts: dict[int, Font] = {}  # These fonts came from gLOADFONT.
        self.status_width = 0  # The keyword FONT leaves this many pixels for the status window.
        self.flush_cost = FLUSH
        self.sprite_cost = 0  # The extra microseconds for each redraw while a sprite is shown
        self._held: dict[object, int] = {}  # This has the bytes of memory that each owner holds.
        self.order = screen.windows  # The front window is first.
        self.drawables: dict[int, Drawable] = {}
        self.screen = screen
        self.update_buffer = UpdateBuffer(core.keyboard, screen)
        self.cursor = Cursor(self.screen)
        self.current: Drawable
        self.current_id = self.create_window(Rect(0, 0, *core.emulated_machine.size), visible=True)
        self.default_window = self.order[0]

    def spend(self, cost: int, drawable: Drawable | None = None) -> None:
        """Charge `cost` microseconds for a change, and tell the screen.

        The cost is halved if `drawable` is not visible.
        """
        if self.update_buffer.room:
            self.update_buffer.count()
        if drawable is None or drawable.visible:
            self._clock.fuel -= cost + self.flush_cost
            if not self.screen.stale:
                self.screen.changed()
        else:
            self._clock.fuel -= (cost >> 1) + self.flush_cost

    def set_updating(self, always: bool) -> None:
        """Turn gUPDATE on or off."""
        self.flush_cost = FLUSH if always else 0
        self.update_buffer.hold(not always)

    def drawable(self, number: int) -> Drawable:
        if found := self.drawables.get(number):
            return found
        raise OplError(Err.DRAWABLE_NOT_OPEN if number in IDS else Err.ARGUMENTS)

    def window(self, number: int | None = None) -> Window:
        """Return the window with this id, or by default the current one."""
        found = self.current if number is None else self.drawable(number)
        if not isinstance(found, Window):
            raise OplError(Err.NOT_A_WINDOW)
        return found

    def use(self, number: int) -> None:
        self.current, self.current_id = self.drawable(number), number

    def handle(self, number: int) -> int:
        """Return the handle by which the system's services know a drawable."""
        return 2 * number + 2

    def id_of(self, handle: int) -> int:
        """Return OPL's id for a drawable's handle. Zero stands for the default window."""
        return handle // 2 - 1 if handle else 1

    def font(self, number: int) -> Font:
        if number in self.assets.fonts:
            return self.assets.fonts.font(number)
        if number not in self.fonts:
            raise OplError(Err.NO_FONT)
        return self.fonts[number]

    def create_window(self, place: Rect, *, visible: bool, grey: bool = False) -> int:
        number = self._free_id()
        self.reserve_memory(number, _window_bytes(place, grey))
        window = Window(place, self.assets.fonts.font(), grey=grey, visible=visible)
        self.order.insert(0, window)
        return self._open(number, window)

    def create_bitmap(self, width: int, height: int, *, writable: bool = True) -> int:
        number = self._free_id()
        self.reserve_memory(number, pixel_bytes(width, height))
        picture = Picture.blank(width, height)
        return self._open(number, Drawable(picture, self.assets.fonts.font(), writable=writable))

    def close(self, number: int) -> None:
        if number == 1:
            raise OplError(Err.ARGUMENTS)
        self._discard(number)
        if number == self.current_id:
            self.use(1)

    def remake_default_window(self, *, grey: bool) -> None:
        place = self.default_window.place
        self.reserve_memory(1, _window_bytes(place, grey))
        self._discard(1)
        self.create_window(place, visible=True, grey=grey)
        self.default_window = self.order[0]

    def place(self, number: int, place: Rect) -> None:
        window = self.window(number)
        self.redraw(window)
        if place[2:] != window.picture.size:
            self.reserve_memory(number, _window_bytes(place, bool(window.picture.grey)))
            window.resize(place.width, place.height)
        window.left, window.top = place.x, place.y

    def set_visible(self, window: Window, *, visible: bool) -> None:
        if window.visible != visible:
            window.visible = visible
            self.redraw(window)

    def reorder(self, window: Window, rank: int) -> None:
        self.order.remove(window)
        self.order.insert(max((rank & 0xFFFF) - 1, 0), window)
        self.redraw(window)

    def redraw(self, window: Window) -> None:
        """Redraw the part of the screen where a window is, or was."""
        self.update_buffer.flush()
        for other in self.order:
            other.expose(window.place)
        width, height = map(min, window.picture.size, _LARGEST_REDRAW)
        self.spend(_REDRAW + height * (_REDRAW_ROW + width) + self.sprite_cost)

    def spend_on_area(self, rate: Rate, width: int, height: int) -> None:
        """Charge for drawing an area of the current drawable. What is cut off costs nothing."""
        drawable = self.current
        black = drawable.picture.black
        # These tests are quicker than min and max, and this runs for every drawing.
        if width <= 0:
            width = 0
        elif width > black.width:
            width = black.width
        if height <= 0:
            height = 0
        elif height > black.height:
            height = black.height
        self.spend(int(height * (rate.row + rate.pixel * width)) * len(drawable.planes), drawable)

    def charge_for_flush(self) -> None:
        """Charge for a change that does not show, such as one of mode or font."""
        self._clock.fuel -= self.flush_cost

    def reserve_memory(self, owner: object, size: int) -> None:
        """Give `owner` this many bytes in place of what it had, or raise "No system memory"."""
        others = sum(self._held.values()) - self._held.get(owner, 0)
        if others + size > self.core.machine.graphics_memory:
            raise OplError(Err.NO_MEMORY)
        self._held[owner] = size
        if not size:
            del self._held[owner]

    def _free_id(self) -> int:
        for number in IDS:
            if number not in self.drawables:
                return number
        raise OplError(Err.TOO_MANY_DRAWABLES)

    def _open(self, number: int, drawable: Drawable) -> int:
        self.drawables[number] = drawable
        self.use(number)
        self.update_buffer.flush()
        self.screen.changed()
        return number

    def _discard(self, number: int) -> None:
        drawable = self.drawable(number)
        del self.drawables[number]
        self.reserve_memory(number, 0)
        if isinstance(drawable, Window):
            self.order.remove(drawable)
            if self.cursor.window is drawable:
                self.cursor.hide()
            drawable.overlays.pop("clock", None)
            self.redraw(drawable)


def _window_bytes(place: Rect, grey: bool) -> int:
    return pixel_bytes(place.width, place.height) * (2 if grey else 1)


def pixel_bytes(width: int, height: int) -> int:
    """Return the bytes of one plane of this size, or raise "No system memory" if too many."""
    size = row_size(width) * height
    if width < 0 or height < 0 or size > MAX_BITMAP_SIZE:
        raise OplError(Err.NO_MEMORY)
    return size
