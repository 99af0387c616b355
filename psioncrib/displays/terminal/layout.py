"""Chooses a display and a scale for a window, and places the LCD in it.

A *display* is a way of drawing the handheld's screen (the LCD): kitty or sixel graphics, block
characters, or text. The *glass* is the terminal's cells that the LCD covers.
"""

from dataclasses import dataclass
from typing import NamedTuple

from psioncrib.displays.monitor import Click
from psioncrib.displays.terminal.abilities import Abilities
from psioncrib.errors import PsioncribError
from psioncrib.graphics.blocks import BLOCKS
from psioncrib.graphics.cells import TEXT_SIZE
from psioncrib.graphics.rect import Rect
from psioncrib.machines import Machine

Size = tuple[int, int]

GRAPHICS = ("kitty", "sixel")
# Half blocks come before sextants, whose pixels are taller than they are wide.
BEST_FIRST = ("kitty", "sixel", "octants", "half", "sextants", "text")

# A cell is taken to have this many pixels if graphics are forced and the terminal does not say.
_USUAL_CELL = (8, 16)
# A picture is at most this many pixels wide. A wider one only costs time.
_WIDEST = 1920
# `--display auto` takes no picture narrower than this many columns: real text would be easier to
# read.
_NARROWEST = 40
# The handheld has this many blank pixels around its picture.
_MARGIN = 2


class NoDisplayError(PsioncribError):
    """The display cannot be shown in this window. `brief` says why in a few words."""

    def __init__(self, message: str, brief: str) -> None:
        super().__init__(message)
        self.brief = brief


class WindowSize(NamedTuple):
    """A terminal's size in characters, and one character's size in pixels if that is known."""

    columns: int
    rows: int
    cell_size: Size | None = None
    unicode: bool = True


@dataclass(frozen=True)
class Layout:
    """Which display is in use, and where and how large the LCD is in the window."""

    display: str
    window: WindowSize
    machine: Machine
    # The window's cells that the LCD covers.
    glass: Rect
    scale: int = 1
    # The dots in one cell, and where the LCD starts among the glass's dots. A dot is a pixel
    # of the window for graphics, and a part of a character for blocks.
    cell_dots: Size = (1, 1)
    origin: Size = (0, 0)
    blocks: str = "half"  # The text display draws pictures with this kind of block character.

    def click(self, x: int, y: int, *, in_dots: bool = False) -> Click | None:
        """Return the point of the LCD at a dot of the window, or at the middle of a cell."""
        across, down = self.cell_dots
        if not in_dots:
            x, y = x * across + across // 2, y * down + down // 2
        x = (x - self.glass.x * across - self.origin[0]) // self.scale
        y = (y - self.glass.y * down - self.origin[1]) // self.scale
        size = TEXT_SIZE if self.display == "text" else self.machine.size
        return Click(x, y) if Rect(0, 0, *size).contains(x, y) else None


def choose(display: str, machine: Machine, window: WindowSize, abilities: Abilities) -> Layout:
    """Lay out the named display, or for "auto" the best that is known to work and fits."""
    if display != "auto":
        return _place(display, machine, window, abilities)
    for name in BEST_FIRST[:-1]:
        if not abilities.trusts(name) or (name in GRAPHICS and not window.cell_size):
            continue
        try:
            layout = _place(name, machine, window, abilities)
        except NoDisplayError:
            continue
        if layout.glass.width >= _NARROWEST:
            return layout
    return _place("text", machine, window, abilities)


def _place(display: str, machine: Machine, window: WindowSize, abilities: Abilities) -> Layout:
    if display in GRAPHICS:
        return _place_graphics(display, machine, window, abilities)
    if display in BLOCKS:
        return _place_blocks(display, machine, window)
    _require(display, TEXT_SIZE, window)
    blocks = next(
        name for name in BLOCKS if name == "half" or (window.unicode and abilities.trusts(name))
    )
    return Layout(display, window, machine, _centre(TEXT_SIZE, window), blocks=blocks)


def _place_blocks(display: str, machine: Machine, window: WindowSize) -> Layout:
    if not window.unicode:
        message = f"the {display} display needs a UTF-8 locale and font; try --display auto"
        raise NoDisplayError(message, "Needs a UTF-8 terminal")
    dots = BLOCKS[display]
    _require(display, _cells_for(machine.size, dots), window)
    scale = _scale(machine.size, (window.columns * dots[0], window.rows * dots[1]))
    size = _cells_for((machine.width * scale, machine.height * scale), dots)
    return Layout(display, window, machine, _centre(size, window), scale, dots)


def _place_graphics(
    display: str, machine: Machine, window: WindowSize, abilities: Abilities
) -> Layout:
    dots = window.cell_size or _USUAL_CELL
    # A picture that touches the last row scrolls the window.
    least = _cells_for(machine.size, dots)
    _require(display, (least[0], least[1] + 1), window)
    columns, rows = window.columns, window.rows - 1
    if display == "sixel" and (limit := abilities.sixel_limit or abilities.known.sixel_limit):
        columns, rows = min(columns, limit[0] // dots[0]), min(rows, limit[1] // dots[1])
    scale = _scale(machine.size, (columns * dots[0], rows * dots[1]))
    if not scale:
        message = "this terminal's sixel pictures are too small; try --display auto"
        raise NoDisplayError(message, "Sixels are too small here")
    width, height = machine.width * scale, machine.height * scale
    margins = 2 * _MARGIN * scale
    wanted = _cells_for((width + margins, height + margins), dots)
    size = min(wanted[0], columns), min(wanted[1], rows)
    origin = (size[0] * dots[0] - width) // 2, (size[1] * dots[1] - height) // 2
    return Layout(display, window, machine, _centre(size, window), scale, dots, origin)


def _scale(lcd_size: Size, room: Size) -> int:
    return min(min(room[0], _WIDEST) // lcd_size[0], room[1] // lcd_size[1])


def _cells_for(size: Size, dots: Size) -> Size:
    return -(-size[0] // dots[0]), -(-size[1] // dots[1])


def _centre(size: Size, window: WindowSize) -> Rect:
    """Centre the LCD, a little high so as to leave room for the legend of keys."""
    spare = window.rows - size[1]
    return Rect((window.columns - size[0]) // 2, max(spare - 1, 0) // 2, *size)


def _require(display: str, size: Size, window: WindowSize) -> None:
    if window.columns >= size[0] and window.rows >= size[1]:
        return
    needed = f"{size[0]}x{size[1]}"
    advice = "enlarge it" if display == "text" else "enlarge it, or try --display auto"
    raise NoDisplayError(
        f"the window is too small: it is {window.columns}x{window.rows}, "
        f"and the {display} display needs {needed}; {advice}",
        f"Needs a {needed} window",
    )
