"""Our own drawings of the system's pictures."""

from functools import cache
from math import cos, sin, sqrt, tau

from psioncrib.graphics.fonts.fontset import own_font
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Plane
from psioncrib.graphics.rect import Rect
from psioncrib.graphics.system_pictures import SYSTEM_PICTURES

# For each size of face, this is the box of its dial. The hands turn about its middle.
_DIALS = {
    (36, 32): Rect(1, 0, 33, 31),
    (66, 60): Rect(1, 0, 62, 59),
    (58, 51): Rect(3, 0, 52, 50),
    (99, 99): Rect(2, 2, 95, 95),
}


@cache
def own_picture(machine: str, name: str) -> Picture:
    found = {(each.machine, each.name): each for each in SYSTEM_PICTURES}[machine, name]
    picture = Picture.blank(*found.size, grey=found.planes > 1)
    if name.endswith("clock"):
        _clock(picture, grey_dial=found.planes > 1 and name != "round-clock")
    elif name == "mode-diamond":
        _diamond(picture)
    elif name.endswith("icon"):
        _icon(picture, "OPL" if name == "opl-icon" else "")
    else:
        _disk(picture, name[-1].upper())
    return picture


def _diamond(picture: Picture) -> None:
    middle = picture.width // 2
    for step in range(middle + 1):
        picture.fill(Rect(step, middle - step, picture.width - 2 * step, 2 * step + 1))


def _clock(picture: Picture, *, grey_dial: bool) -> None:
    """Draw a clock's face. A dial is grey if its hands will be white."""
    dial = _DIALS[picture.size]
    large = dial.height > 55
    shadow = 2 if large else 1
    picture.stamp(_oval(dial), dial.x + shadow, dial.y + min(shadow, picture.height - dial.bottom))
    rings = [Ink.BLACK, *([Ink.PAPER, Ink.PAPER, Ink.GREY] if grey_dial else [Ink.PAPER])]
    for inset, ink in enumerate(rings):
        ring = dial.inset(inset)
        picture.stamp(_oval(ring), ring.x, ring.y, ink)
    marks = dial.inset(len(rings) + (dial.height // 11 if large else 2))
    for hour in range(1, 13):
        if hour % 3 == 0 and large:
            mark = _text(str(hour), 11 if picture.grey else 1)
        else:
            side = 2 if large or picture.grey else 1
            across = side + 2 if hour in (3, 9) else side
            down = side + 2 if hour in (6, 12) else side
            mark = Plane(across, down, [(1 << across) - 1] * down)
        x = marks.x + (marks.width * (1 + sin(hour * tau / 12)) - mark.width) / 2
        y = marks.y + (marks.height * (1 - cos(hour * tau / 12)) - mark.height) / 2
        picture.stamp(mark, round(x), round(y))


def _icon(picture: Picture, label: str) -> None:
    """Draw a program's icon, which is a listing on a card."""
    scale = picture.width // 24
    card = Rect(0, scale, 23 * scale, 21 * scale)
    picture.fill(card.moved(scale, scale))
    picture.fill(card, Ink.GREY if picture.grey else Ink.PAPER)
    picture.outline(card)
    if label:
        text = _text(label, 12 if scale > 1 else 1)
        picture.fill(card._replace(height=text.height + 4 * scale))
        picture.stamp(text, (card.width - text.width) // 2, 3 * scale, Ink.PAPER)
        for line, (indent, length) in enumerate([(3, 11), (6, 14), (3, 8)]):
            picture.fill(Rect(indent * scale, (14 + 2 * line) * scale, length * scale, scale))


def _disk(picture: Picture, letter: str) -> None:
    """Draw a disk, with its grip at the outer end. Drive A is on the machine's left."""
    body = Rect(0, 0, picture.width - 1, picture.height - 1)
    grip = body.width // 4
    picture.fill(body.moved(1, 1), Ink.GREY)
    picture.fill(body)
    picture.fill(
        Rect(1 if letter == "A" else body.width - grip, 1, grip - 1, body.height - 2), Ink.PAPER
    )
    text = _text(letter, 10 if body.height > 10 else 1)
    x = (body.width - grip - text.width) // 2 + (grip if letter == "A" else 0)
    picture.stamp(text, x, (body.height - text.height) // 2, Ink.PAPER)


def _text(words: str, font_id: int) -> Plane:
    """Return the pixels of some capitals or figures, with no margin."""
    font = own_font(font_id)
    return font.render(words).part(Rect(0, 0, font.width(words) - 1, font.ascent))


def _oval(box: Rect) -> Plane:
    heights = ((2 * y + 1) / box.height - 1 for y in range(box.height))
    margins = (round(box.width * (1 - sqrt(1 - height**2)) / 2) for height in heights)
    return Plane(box.width, box.height, ((1 << box.width - x) - (1 << x) for x in margins))
