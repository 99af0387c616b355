"""The window server's graphics contexts, and the services that draw through the one in use.

A point is two words in memory. A rectangle is four: its left, top, right and bottom edges.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from psioncrib.formats.dtext import Align
from psioncrib.graphics import borders
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.characters import c_text, decode
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.windows import rates, text
from psioncrib.runtime.windows.drawable import BLACK, BOTH, GREY, Drawable
from psioncrib.runtime.windows.objects import GraphicsContext, Pen

GREY_PATTERN = 0x4000  # This is the handle of the ROM's chequered bitmap.
_MODES = {0: Mode.SET, 1: Mode.CLEAR, 2: Mode.INVERT, 4: Mode.REPLACE}
# These bits choose which of a context's settings to change.
_MODE, _TEXT_MODE, _STYLE, _FONT, _PLANES, _DOUBLING = 0x02, 0x04, 0x08, 0x10, 0x20, 0x40
_GREY_ONLY, _BOTH_PLANES, _DOUBLED = 1, 2, 4  # These are a context's flags.
# These are a border's flags.
_GAP, _ROUND, _SHADOW, _DEEP_SHADOW, _SHADOW_ON, _CUT = 0x01, 0x02, 0x04, 0x08, 0x10, 0x40
_PLAIN = 0  # This is the type of the Series 3's borders and buttons. The other is shaded in grey.
_ALIGNMENTS = {1: Align.RIGHT, 2: Align.LEFT}
# This maps a service's flag for highlighting to the two numbers that gXPRINT has for that effect,
# without and with `_THIN`. If several flags are set, the first here wins.
_EFFECTS = {2: (2, 4), 1: (1, 3), 4: (5, 6)}
_THIN = 8
_LONGEST_TEXT = 246
_LINE_COST, _LETTER_COST = 2000, 1200


def read_rect(process: ProcessState, address: int) -> Rect:
    left, top, right, bottom = process.memory.words(address, 4)
    return Rect(left, top, right - left, bottom - top)


def _mode(number: int) -> Mode:
    if number not in _MODES:
        raise PanicError(f"the window server has no drawing mode {number}")
    return _MODES[number]


@contextmanager
def _pen_at(process: ProcessState, x: int, y: int) -> Iterator[Drawable]:
    """Yield the drawable in use, with its pen moved for the moment."""
    drawable = process.server.current
    place = drawable.x, drawable.y
    drawable.x, drawable.y = signed(x), signed(y)
    try:
        yield drawable
    finally:
        drawable.x, drawable.y = place


def _changed_pen(process: ProcessState, pen: Pen, wanted: int, address: int) -> Pen:
    """Return `pen` with the `wanted` settings taken from the block at `address`."""
    mode, text_mode, style, flags = process.memory.read(address, 4)
    if wanted & _MODE:
        pen = pen._replace(mode=_mode(mode))
    if wanted & _TEXT_MODE:
        pen = pen._replace(text_mode=_mode(text_mode))
    if wanted & _STYLE:
        pen = pen._replace(style=style)
    if wanted & _FONT:
        pen = pen._replace(font=process.server_objects.font(process.memory.word(address + 4)))
    if wanted & _PLANES:
        one_plane = GREY if flags & _GREY_ONLY else BLACK
        pen = pen._replace(grey_setting=BOTH if flags & _BOTH_PLANES else one_plane)
    if wanted & _DOUBLING:
        pen = pen._replace(doubled=bool(flags & _DOUBLED))
    return pen


def _new_context(process: ProcessState, r: Registers) -> GraphicsContext:
    pen = _changed_pen(process, Pen(process.server.assets.fonts.font()), r.cx, r.dx)
    return GraphicsContext(process.server_objects.drawable(r.bx), pen)


@service(0x228D)
def create_temporary_context(process: ProcessState, r: Registers) -> None:
    process.server_objects.start_temporary(_new_context(process, r))


@service(0x038D)
def free_temporary_context(process: ProcessState, r: Registers) -> None:
    process.server_objects.end_temporary()


@service(0xA38D)
def create_context(process: ProcessState, r: Registers) -> None:
    r.ax = process.server_objects.add(_new_context(process, r))
    process.server_objects.select_context(r.ax)


@service(0x248D)
def set_context(process: ProcessState, r: Registers) -> None:
    process.server_objects.select_context(r.bx)
    drawable = process.server.current
    _changed_pen(process, Pen.of(drawable), r.cx, r.dx).apply(drawable)


def _draw_line(process: ProcessState, x0: int, y0: int, x1: int, y1: int) -> None:
    drawable = process.server.current
    for plane in drawable.planes:
        plane.line(x0, y0, x1, y1, drawable.mode)
    process.server.spend(_LINE_COST, drawable)


@service(0x278D)
def draw_line(process: ProcessState, r: Registers) -> None:
    _draw_line(process, *map(signed, (r.bx, r.cx, r.dx, r.di)))


@service(0x208D)
def draw_lines(process: ProcessState, r: Registers) -> None:
    """Draw from a point by a count of steps, which are as gPOLY's."""
    x, y = signed(r.bx), signed(r.cx)
    count = min(max(process.memory.word(r.dx), 0), 0x4000)
    steps = process.memory.words(r.dx + 2, 2 * count)
    for across, down in zip(steps[::2], steps[1::2], strict=True):
        end = signed(x + (across >> 1)), signed(y + down)
        if not across & 1:
            _draw_line(process, x, y, *end)
        x, y = end


@service(0x318D)
def draw_box(process: ProcessState, r: Registers) -> None:
    drawable, area = process.server.current, read_rect(process, r.bx)
    for plane in drawable.planes:
        plane.box(area, drawable.mode)
    process.server.spend_on_area(rates.OUTLINING, area.width, area.height)


@service(0x3A8D)
def fill_area(process: ProcessState, r: Registers) -> None:
    area = read_rect(process, r.bx)
    process.server.current.fill(area, _mode(r.cx))
    process.server.spend_on_area(rates.FILLING, area.width, area.height)


@service(0x4C8D)
def invert_rounded(process: ProcessState, r: Registers) -> None:
    area = Rect(*process.memory.words(r.bx, 4))  # This service takes a width and a height.
    for plane in process.server.current.planes:
        plane.invert_rounded(area)
    process.server.spend_on_area(rates.INVERTING, area.width, area.height)


@service(0x498D)
def draw_border(process: ProcessState, r: Registers) -> None:
    _draw_border(process, _PLAIN, process.server.current.picture.bounds, r.bx)


@service(0x4A8D)
def draw_border_of_area(process: ProcessState, r: Registers) -> None:
    _draw_border(process, _PLAIN, read_rect(process, r.bx), r.cx)


@service(0x7B8D)
def draw_typed_border(process: ProcessState, r: Registers) -> None:
    _draw_border(process, r.bx, process.server.current.picture.bounds, r.cx)


@service(0x7C8D)
def draw_typed_border_of_area(process: ProcessState, r: Registers) -> None:
    _draw_border(process, r.bx, read_rect(process, r.cx), r.dx)


def _with_grey(process: ProcessState) -> Drawable:
    """Return the drawable in use, or raise "General failure" if it cannot show grey."""
    if not process.server.current.picture.grey:
        raise OplError(Err.GENERAL)
    return process.server.current


def _draw_border(process: ProcessState, type_: int, area: Rect, flags: int) -> None:
    drawable = process.server.current
    corner = borders.CUT if flags & _CUT else borders.PLAIN
    if flags & _ROUND:
        corner = borders.ROUND
    depth = 1 if flags & _SHADOW else 0
    if flags & _DEEP_SHADOW:
        depth = 2
    if flags & _GAP:
        area = area.inset(1)
    lit = bool(flags & _SHADOW_ON)
    if type_ == _PLAIN:
        for plane in drawable.planes:
            borders.draw_border(plane, area, corner, depth, lit, drawable.mode)
        process.server.spend_on_area(rates.BORDERING, area.width, area.height)
    else:
        borders.draw_bevel(
            _with_grey(process).picture, area, corner, depth or 1, lit, drawable.mode
        )
        process.server.spend_on_area(rates.BEVELLING, area.width, area.height)


@service(0x7A8D)
def draw_object(process: ProcessState, r: Registers) -> None:
    area = read_rect(process, r.cx)
    borders.draw_lozenge(_with_grey(process).picture, area, rounded=bool(r.dx & _ROUND))
    process.server.spend_on_area(rates.COPYING, area.width, area.height)


@service(0x7E8D)
def draw_typed_button(process: ProcessState, r: Registers) -> None:
    """Draw a button of type BX, if AL is zero. Other values of AL set things such as key clicks."""
    if r.al:
        return
    area, label = read_rect(process, r.cx), c_text(process.memory.c_string(r.dx))
    if r.bx == _PLAIN:
        text.print_plain_button(process.server.current, label, area, pressed=bool(r.di))
    else:
        text.print_shaded_button(_with_grey(process), label, area, depth=min(r.di, 2))
    process.server.spend_on_area(rates.BUTTON_DRAWING, area.width, area.height)


@service(0x608D)
def draw_button(process: ProcessState, r: Registers) -> None:
    area, words = read_rect(process, r.bx), c_text(process.memory.c_string(r.cx))
    text.print_plain_button(process.server.current, words, area, pressed=bool(r.dx))
    process.server.spend_on_area(rates.BUTTON_DRAWING, area.width, area.height)


def copy_to(process: ProcessState, point_at: int, source: Drawable, area: Rect, mode: int) -> None:
    """Copy an area of `source` to a point of the drawable in use."""
    with _pen_at(process, *process.memory.words(point_at, 2)) as drawable:
        drawable.copy(source, area, _mode(mode))
    process.server.spend_on_area(rates.COPYING, area.width, area.height)


@service(0x298D)
def copy_bitmap(process: ProcessState, r: Registers) -> None:
    copy_to(process, r.bx, process.server_objects.drawable(r.cx), read_rect(process, r.dx), r.di)


@service(0x1E8D)
def copy_area(process: ProcessState, r: Registers) -> None:
    current = process.server.current
    source = Drawable(current.picture.copy(), current.font)
    copy_to(process, r.cx, source, read_rect(process, r.bx), r.dx)


@service(0x218D)
def fill_with_pattern(process: ProcessState, r: Registers) -> None:
    tile = None if r.cx == GREY_PATTERN else process.server_objects.drawable(r.cx)
    area = read_rect(process, r.bx)
    process.server.current.pattern(tile, area, _mode(r.dx))
    process.server.spend_on_area(rates.PATTERNING, area.width, area.height)


def _take_text(process: ProcessState, r: Registers) -> str:
    """Return the DI characters at DX, and spend the handheld's time for drawing them."""
    words = decode(process.memory.read(r.dx, min(r.di, _LONGEST_TEXT)))
    process.server.spend(len(words) * _LETTER_COST, process.server.current)
    return words


@service(0x288D)
def print_text(process: ProcessState, r: Registers) -> None:
    with _pen_at(process, r.bx, r.cx) as drawable:
        drawable.write(text.at_pen(drawable, _take_text(process, r)), drawable.text_mode)


@service(0xAC8D)
def print_clipped_text(process: ProcessState, r: Registers) -> None:
    with _pen_at(process, r.bx, r.cx) as drawable:
        shown = text.fitting(drawable.font, drawable.style, _take_text(process, r), signed(r.si))
        drawable.write(text.at_pen(drawable, shown), drawable.text_mode)
    r.ax = len(shown)


@service(0x2D8D)
def print_boxed_text(process: ProcessState, r: Registers) -> None:
    """Print in a box with a margin of CX. SI is the baseline, plus 256 times the alignment."""
    box, (side, baseline) = read_rect(process, r.bx), divmod(r.si, 0x100)
    with _pen_at(process, box.x, box.y + baseline) as drawable:
        font = drawable.font.info(drawable.style)
        above = baseline - font.ascent
        below = box.height - above - font.height
        align = _ALIGNMENTS.get(side, Align.CENTRE)
        words = _take_text(process, r)
        text.print_boxed(drawable, words, box.width, align, above, below, signed(r.cx))


@service(0x4B8D)
def print_highlighted_text(process: ProcessState, r: Registers) -> None:
    usual, thin = next((pair for flag, pair in _EFFECTS.items() if r.si & flag), (0, 0))
    with _pen_at(process, r.bx, r.cx) as drawable:
        effect = thin if r.si & _THIN else usual
        text.print_highlighted(drawable, _take_text(process, r), effect, low=False)
