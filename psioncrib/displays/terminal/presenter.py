"""Draws the whole terminal window: the handheld's screen (LCD) in its case, or else a notice."""

import textwrap
from typing import TextIO

from rich.console import Console, Group, RenderableType
from rich.segment import Segment, Segments

from psioncrib.displays.monitor import Click, Hints, Showable
from psioncrib.displays.terminal.abilities import Abilities
from psioncrib.displays.terminal.case import Case
from psioncrib.displays.terminal.encoders.kitty import delete_images
from psioncrib.displays.terminal.encoders.patches import escape, move_to
from psioncrib.displays.terminal.input.decoder import Press
from psioncrib.displays.terminal.layout import GRAPHICS, Layout, WindowSize
from psioncrib.displays.terminal.surfaces import CellSurface, GraphicSurface
from psioncrib.displays.terminal.theme import Colours, Theme
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Key

_CLEAR = "\x1b[0m\x1b[2J"
# A terminal with synchronised output shows all that comes between these two codes at once.
_BEGIN_UPDATE, END_UPDATE = "\x1b[?2026h", "\x1b[?2026l"
_PIXEL_MOUSE, _CELL_MOUSE = "\x1b[?1016h", "\x1b[?1016l\x1b[?1006h"


class Presenter:
    """Draws frames for one layout and palette. The first clears the window; later ones patch it."""

    def __init__(
        self,
        out: TextIO,
        layout: Layout,
        palette: str,
        colours: Colours,
        abilities: Abilities,
        advice: str = "",
    ) -> None:
        self.palette = palette
        self._layout = layout
        self._console = _console(out, layout.window, colours)
        theme = Theme(palette, colours, unicode=layout.window.unicode)
        self._case = Case(layout, theme, advice if layout.display == "text" else "")
        graphics = layout.display in GRAPHICS
        self._surface = (
            GraphicSurface(layout, theme, abilities.known)
            if graphics
            else CellSurface(layout, theme)
        )
        self._doubtful = graphics and not abilities.trusts(layout.display)
        # Clicks are reported in pixels if possible: a cell may be taller than a line of a menu.
        self._pixel_mouse = graphics and abilities.pixel_mouse and bool(layout.window.cell_size)
        self._spills = layout.display == "sixel" and abilities.known.sixel_spills
        self._hints: Hints | None = None

    def show(self, drawable: Showable, hints: Hints) -> None:
        parts = [] if self._hints is not None else self._backdrop()
        if tuple(hints) != self._hints:
            self._hints = tuple(hints)
            parts.append(self._case.hint_line(hints))
        if patch := self._surface.update(drawable):
            parts.append(patch)
            if self._spills:
                parts.append(self._case.beside_glass())
        if parts:
            _print(self._console, parts)

    def pressed(self, press: Press) -> Key | Click | None:
        """Return the key of the legend, or the point on the LCD, that a mouse press is on."""
        across, down = self._layout.cell_dots if self._pixel_mouse else (1, 1)
        key = self._case.key_at(press.x // across, press.y // down)
        return key or self._layout.click(press.x, press.y, in_dots=self._pixel_mouse)

    def undo(self) -> str:
        """Return codes that delete our images and end pixel mouse reports, as clearing does not."""
        images = self._layout.glass.height if self._layout.display == "kitty" else 0
        return delete_images(images) + (_CELL_MOUSE if self._pixel_mouse else "")

    def _backdrop(self) -> list[RenderableType]:
        parts: list[RenderableType] = [
            Segments([escape(_CLEAR + (_PIXEL_MOUSE if self._pixel_mouse else ""))]),
            self._case,
        ]
        if self._doubtful:
            # If the graphics work, the picture covers this advice.
            advice = (
                f"No picture? This terminal may lack {self._layout.display} graphics. "
                "Press Ctrl-C, and try --display auto."
            )
            parts.append(_centred([advice], self._layout.glass))
        return parts


def show_notice(out: TextIO, window: WindowSize, paragraphs: list[str]) -> None:
    text = _centred(paragraphs, Rect(0, 0, window.columns, window.rows))
    _print(_console(out, window, None), [Segments([escape(_CLEAR)]), text])


def _centred(paragraphs: list[str], place: Rect) -> Segments:
    width = max(min(place.width - 2, 60), 1)
    lines = "\n\n".join(textwrap.fill(text, width) for text in paragraphs).splitlines()
    lines = lines[: place.height]
    top = place.y + (place.height - len(lines)) // 2
    return Segments(
        segment
        for y, line in enumerate(lines, top)
        for segment in (move_to(place.x + (place.width - len(line)) // 2, y), Segment(line))
    )


def _console(out: TextIO, window: WindowSize, colours: Colours) -> Console:
    return Console(
        file=out,
        force_terminal=True,
        legacy_windows=False,
        # With no colour system at all, rich would drop reverse video too.
        color_system=colours or "standard",
        no_color=False,
        width=window.columns,
        height=window.rows,
    )


def _print(console: Console, parts: list[RenderableType]) -> None:
    update = Group(Segments([escape(_BEGIN_UPDATE)]), *parts, Segments([escape(END_UPDATE)]))
    console.print(update, crop=False)
