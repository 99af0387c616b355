"""Windows and bitmaps, each with its own pen."""

from typing import Protocol

from psioncrib.formats.pic import Bitmap, row_size
from psioncrib.graphics.fonts import Font
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Mode, Plane
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.windows.doubled import DoubledPlane
from psioncrib.runtime.windows.words import Word, Words

BLACK, GREY, BOTH = range(3)  # These are gGREY's settings. The first two also number the planes.
# Each rendered text is cached. Larger text is drawn a letter at a time, to keep that cache small.
_MAX_TEXT_PIXELS = 1 << 16
_UNUSED = b"\xa5"  # The byte that a scroll reads from beyond a bitmap's memory
_CHEQUERS = Plane(2, 2, [0b10, 0b01])


class Overlay(Protocol):
    """What floats over a window without changing it: a clock, a sprite or the cursor."""

    def paint(self, view: "Drawable") -> None:
        """Draw the overlay on `view`, which is a copy of the window."""


class Drawable:
    """A bitmap, and the base of `Window`. Drawing goes to `planes`, which gGREY chooses."""

    visible = False
    doubled = False  # Whether all is drawn at twice its size and place. Call `select` to apply it.

    def __init__(self, picture: Picture, font: Font, *, writable: bool = True) -> None:
        self._writable = writable
        self.words = Words()
        self.x = self.y = 0
        self.mode = self.text_mode = Mode.SET
        self.font, self.style = font, 0
        self.cursor_type = 0
        self._set_picture(picture, BLACK)

    def _set_picture(
        self, picture: Picture, setting: int, shown: Picture | None = None, *, unseen: bool = False
    ) -> None:
        """Use `picture` as the pixels, with gGREY's `setting` choosing the planes to draw on.

        The machine draws a window both on the screen and in its backup, which is `picture`. Where
        the two have come to differ, `shown` is the screen's. With `unseen`, it is left unchanged.
        """
        self.picture, self.shown = picture, shown or picture
        pictures = [shown, picture] if shown and not unseen else [picture]
        if not self._writable:
            pictures = []
        black = [(BLACK, each.black) for each in pictures]
        grey = [(GREY, each.grey) for each in pictures if each.grey]
        self._choices = black, grey, black + grey
        self._plane_choices = [[plane for _, plane in choice] for choice in self._choices]
        self.select(setting)

    def select(self, setting: int) -> None:
        """Choose the planes to draw on: BLACK, GREY or BOTH."""
        self.grey_setting = setting
        self.numbered_planes, self.planes = self._choices[setting], self._plane_choices[setting]
        if self.doubled:
            self.numbered_planes = [
                (number, DoubledPlane(plane)) for number, plane in self.numbered_planes
            ]
            self.planes = [plane for _, plane in self.numbered_planes]

    def at_pen(self, width: int, height: int) -> Rect:
        """Return a rectangle of this size whose top left is at the pen."""
        return Rect(self.x, self.y, width, height)

    def fill(self, area: Rect, mode: Mode, setting: int | None = None) -> None:
        for plane in self.planes if setting is None else self._plane_choices[setting]:
            plane.fill(area, mode)

    def clear(self) -> None:
        for number, plane in self.numbered_planes:
            plane.rows[:] = [0] * plane.height
            self.words.forget(number)

    def write(
        self, word: Word, mode: Mode, within: Rect | None = None, setting: int | None = None
    ) -> int:
        """Draw text and return its width. `setting` overrides gGREY's."""
        numbered = self.numbered_planes if setting is None else self._choices[setting]
        text, font, style = word.text, word.font, word.style
        width = font.width(text, style)
        if width * font.height > _MAX_TEXT_PIXELS and len(text) > 1:
            x = word.x
            for char in text:
                x += self.write(word._replace(x=x, text=char), mode, within, setting)
        elif numbered and width:
            ink, x, y = font.render(text, style), word.x, word.y
            if within:
                seen = ink.bounds.moved(x, y).overlap(within) or Rect(0, 0, 0, 0)
                ink, x, y = ink.part(seen.moved(-x, -y)), seen.x, seen.y
            for _, plane in numbered:
                plane.copy(ink, x, y, mode)
            self.words.add(word, numbered[0][0], self.picture)
        return width

    def copy(self, source: "Drawable", area: Rect, mode: Mode) -> None:
        """Copy an area to the pen, plane for plane. A source with one plane feeds both."""
        if not (seen := area.overlap(source.picture.bounds)):
            return
        dx, dy = self.x - area.x, self.y - area.y
        # The machine copies row by row, and so reads rows that it has just written. But it draws
        # on the screen first, which therefore looks right until it is redrawn from the window.
        smears = source is self and dy > 0 and seen.overlap(seen.moved(dx, dy))
        if smears and self.visible and self.shown is self.picture:
            self._set_picture(self.picture, self.grey_setting, self.picture.copy())
        for number, plane in self.numbered_planes:
            origin = number if source.picture.grey else BLACK
            pixels = source.plane(origin)
            step = dy if smears and plane is pixels else seen.height
            for y in range(seen.y, seen.bottom, step):
                band = Rect(seen.x, y, seen.width, min(step, seen.bottom - y))
                plane.copy(pixels.part(band), seen.x + dx, y + dy, mode)
            for word in source.words.within(seen, origin):
                self.words.add(word.moved(dx, dy), number, self.picture)

    def pattern(self, tile: "Drawable | None", area: Rect, mode: Mode) -> None:
        for number, plane in self.numbered_planes:
            plane.pattern(tile.plane(number) if tile else _CHEQUERS, area, mode)

    def scroll(
        self, dx: int, dy: int, area: Rect, setting: int | None, *, strays: bool = False
    ) -> None:
        """Move an area in both planes. Clear behind it only in the planes of `setting`.

        With `strays`, as on the Series 3, pixels from beyond the edges are read from nearby memory.
        """
        for number, plane in self._choices[BOTH]:
            goal = area.moved(dx, dy).overlap(plane.bounds) if strays else None
            outside = goal and not plane.bounds.encloses(goal.moved(-dx, -dy))
            pixels = _from_memory(plane, goal.moved(-dx, -dy)) if goal and outside else None
            plane.scroll(dx, dy, area, clear=setting in (number, BOTH))
            if goal and pixels:
                plane.copy(pixels, goal.x, goal.y, Mode.REPLACE)
        for number in (BLACK, GREY):
            self.words.move(area, dx, dy, number, self.picture)

    def plane(self, number: int) -> Plane:
        """Return the grey plane if `number` is not zero and there is one, or else the black."""
        return self.picture.grey if number and self.picture.grey else self.picture.black


def _from_memory(plane: Plane, area: Rect) -> Plane:
    """Read an area as raw memory, in which rows run on and unused bytes lie before and after."""
    step = row_size(plane.width)
    padding = (1 << 8 * step) - (1 << plane.width)
    memory = Bitmap.from_rows(plane.width, [row | padding for row in plane.rows]).pixels
    size, rows = area.width // 8 + 2, []
    for y in range(area.y, area.bottom):
        start = y * step + area.x // 8
        before = min(max(-start, 0), size)
        data = (_UNUSED * before + memory[max(start, 0) : max(start + size, 0)]).ljust(
            size, _UNUSED
        )
        bits = int.from_bytes(data, "little") >> (area.x % 8)
        rows.append(bits & ((1 << area.width) - 1))
    return Plane(area.width, area.height, rows)


class Window(Drawable):
    """A drawable that has a place on the screen."""

    def __init__(self, place: Rect, font: Font, *, grey: bool, visible: bool) -> None:
        super().__init__(Picture.blank(place.width, place.height, grey=grey), font)
        self.left, self.top = place.x, place.y
        self.visible = visible
        self.overlays: dict[str, Overlay] = {}  # A window has at most one overlay of each kind.
        # While gUPDATE is off, this copy is shown instead.
        self.frozen_copy: Drawable | None = None

    @property
    def place(self) -> Rect:
        return Rect(self.left, self.top, *self.picture.size)

    def snapshot(self) -> Drawable:
        """Return a copy of what the window now shows."""
        copy = Drawable(self.shown.copy(), self.font)
        copy.words = self.words.copy()
        return copy

    def draw_unseen(self, unseen: bool) -> None:
        """Start or stop drawing in the window's backup alone. `expose` later shows the changes."""
        self._set_picture(self.picture, self.grey_setting, self.shown.copy(), unseen=unseen)

    def expose(self, area: Rect) -> None:
        """Redraw a part of the screen from this window's own pixels."""
        if self.shown is not self.picture:
            own = area.moved(-self.left, -self.top).overlap(self.picture.bounds)
            if own:
                self.shown.cover(self.picture.part(own), own.x, own.y)
            if self.shown == self.picture:
                self._set_picture(self.picture, self.grey_setting)

    def resize(self, width: int, height: int) -> None:
        self._set_picture(self.picture.part(Rect(0, 0, width, height)), self.grey_setting)
