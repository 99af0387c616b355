"""Draws text in boxes, with highlights, and on buttons."""

from psioncrib.formats.dtext import Align
from psioncrib.graphics import borders
from psioncrib.graphics.fonts import Font, Style
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.windows.drawable import BLACK, Drawable
from psioncrib.runtime.windows.words import Word

# These are gXPRINT's effects.
_INVERSE, _WIDE_INVERSE, _THIN_INVERSE, _THIN_WIDE_INVERSE = 1, 2, 3, 4
_UNDERLINE, _THIN_UNDERLINE = 5, 6
EFFECTS = range(7)


def at_pen(drawable: Drawable, text: str) -> Word:
    """Return text in the drawable's font, with its baseline starting at the pen."""
    font, style = drawable.font, drawable.style
    return Word(drawable.x, drawable.y - font.info(style).ascent, text, font, style)


def print_boxed(
    drawable: Drawable, text: str, width: int, align: Align, above: int, below: int, margin: int
) -> Rect:
    """Print as gPRINTB does, and return the box that was cleared."""
    word = at_pen(drawable, text)
    spare, height = width - word.area.width, word.area.height
    box = Rect(word.x, word.y - above, width, above + height + below)
    room = box
    if align is Align.CENTRE:
        indent = max(margin, 0) + (spare - abs(margin)) // 2
        room = box._replace(x=box.x + max(margin, 0), width=width - abs(margin))
    else:
        indent = margin if align is Align.LEFT else spare - margin
    drawable.fill(box, _ground(drawable))
    drawable.write(word._replace(x=word.x + indent, align=align), Mode.REPLACE, room)
    return box


def print_highlighted(drawable: Drawable, text: str, effect: int, *, low: bool) -> Rect:
    """Print as gXPRINT does, and return the box. If `low`, it ignores double height."""
    word = at_pen(drawable, text)
    x, y, width, height = word.area
    if low:
        y, height = drawable.y - drawable.font.ascent, drawable.font.height
    if effect in (_THIN_INVERSE, _THIN_WIDE_INVERSE, _THIN_UNDERLINE):
        height -= 1
    box = Rect(x - 1, y - 1, width + 1, height + 2)
    sides = [Rect(column, y, 1, height) for column in (x - 2, x + width)]
    for part in (box, *sides):
        drawable.fill(part, _ground(drawable))
    drawable.write(word._replace(style=word.style & ~int(Style.INVERSE)), Mode.INVERT)
    if effect in (_UNDERLINE, _THIN_UNDERLINE):
        drawable.fill(box._replace(y=box.bottom - 1, height=1), Mode.SET)
    elif effect:
        for part in (box, *sides) if effect in (_WIDE_INVERSE, _THIN_WIDE_INVERSE) else (box,):
            drawable.fill(part, Mode.INVERT)
    return box


def fitting(font: Font, style: int, text: str, width: int) -> str:
    """Return as much of the start of `text` as fits `width`."""
    for count, char in enumerate(text):
        width -= font.width(char, style)
        if width < 0:
            return text[:count]
    return text


def label(drawable: Drawable, text: str, face: Rect) -> Word:
    """Return text centred on a button's face. Text of double height grows upwards."""
    word, font = at_pen(drawable, text), drawable.font
    x = face.x + (face.width - word.area.width) // 2
    baseline = face.y + (face.height - font.height) // 2 + font.ascent
    return word.moved(x - drawable.x, baseline - drawable.y)._replace(align=Align.CENTRE)


def print_plain_button(drawable: Drawable, text: str, area: Rect, *, pressed: bool) -> None:
    """Draw the Series 3's button, with its label."""
    depth = int(pressed)
    for plane in drawable.planes:
        borders.draw_plain_key(plane, area, depth, drawable.mode)
    face = Rect(area.x + depth, area.y + depth, area.width - 1, area.height - 1)
    drawable.write(label(drawable, text, face), drawable.mode)


def print_shaded_button(drawable: Drawable, text: str, area: Rect, *, depth: int) -> None:
    """Draw the Series 3a's button, with its label, pressed in by 0, 1 or 2 pixels."""
    borders.draw_key(drawable.picture, area, depth)
    face = Rect(area.x + depth, area.y + depth, area.width - 1, area.height + 1)
    if area.height > drawable.font.height:
        drawable.write(label(drawable, text, face), Mode.SET, setting=BLACK)


def _ground(drawable: Drawable) -> Mode:
    return Mode.SET if drawable.style & Style.INVERSE else Mode.CLEAR
