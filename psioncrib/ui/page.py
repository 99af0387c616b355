"""A window with a heading over a scrolling list. Help and the file list both use it."""

from collections.abc import Iterator, Sequence

from psioncrib.graphics.fonts import Sign
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code
from psioncrib.ui.canvas import Canvas, Panel
from psioncrib.ui.scrolling import Scroller


def page_rows(canvas: Canvas, headings: int) -> int:
    """Return how many rows of the list fit under that many rows of heading."""
    return (canvas.screen.height - _frame_height(canvas)) // canvas.metrics.pitch - headings


def page_window(canvas: Canvas, width: int, rows: int) -> Rect:
    """Return a centred window for this many `rows`, including the heading's."""
    screen, height = canvas.screen, _frame_height(canvas) + rows * canvas.metrics.pitch
    width = min(width, screen.width)
    return Rect((screen.width - width) // 2, (screen.height - height) // 2, width, height)


def draw_page(
    canvas: Canvas,
    window: Rect,
    headings: Sequence[str],
    cursor: Scroller,
    *,
    gutter: bool,
    dim: bool = False,
) -> Iterator[tuple[int, Rect]]:
    """Draw a page, and yield each visible line's index and row. A `gutter` is room for arrows."""
    sizes, dialog, pitch = canvas.metrics.page, canvas.metrics.dialog, canvas.metrics.pitch
    canvas.click_area(canvas.screen, Code.ESC)
    canvas.click_area(window)
    canvas.panel(window, Panel.PAGE, dim=dim)
    row = Rect(window.x, window.y + sizes.top, window.width, pitch)
    if gutter:
        row = row.extended(0, -canvas.measure(Sign.MORE_BELOW))
    for number, heading in enumerate(headings, 1):
        area = row.extended(*(-side for side in sizes.heading))
        canvas.centre(area, heading, bold=number == len(headings))
        row = row.moved(0, pitch)
    rule = window.extended(*(-inset for inset in sizes.rule_inset))
    canvas.rule(rule.x, row.y + dialog.rule_at, rule.width)
    rows = (window.height - _frame_height(canvas)) // pitch - len(headings)
    first = row.moved(0, dialog.rule).extended(-sizes.text, sizes.text - sizes.margins)
    return cursor.lay_out(canvas, first, rows, window.right - sizes.arrow)


def _frame_height(canvas: Canvas) -> int:
    return canvas.metrics.page.top + canvas.metrics.dialog.rule + canvas.metrics.page.bottom
