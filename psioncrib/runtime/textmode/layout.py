"""The screen in 80 by 20 characters: drawings as blocks, with their text laid over them."""

from collections.abc import Sequence

from psioncrib.graphics.blocks import BLOCKS, block_rows
from psioncrib.graphics.cells import TEXT_SIZE, Cells
from psioncrib.graphics.fonts import Style
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.graphics.shrink import shrink
from psioncrib.machines import Machine
from psioncrib.runtime.console.drawn import DrawnConsole
from psioncrib.runtime.textmode import typeset
from psioncrib.runtime.windows.drawable import Window
from psioncrib.runtime.windows.screen import Layer, ProgramScreen, view
from psioncrib.runtime.windows.words import Letter, Word

_COLUMNS, _ROWS = TEXT_SIZE
_FRAME = 5  # A border may be drawn this many pixels inside the console's edge.


def as_cells(screen: ProgramScreen, console: DrawnConsole | None, blocks: str) -> Cells:
    """Return the screen in cells. Drawings are in `blocks`: "octants", "sextants" or "half"."""
    windows, machine = screen.visible_windows(), screen.emulated_machine
    picture = Picture.blank(*machine.size, grey=True)
    texts = []
    for number, window in enumerate(windows):
        letters = _lift_text(window, picture, console)
        covers = [each.place for each in windows[number + 1 :]]
        texts.append(visible_letters(letters, window, picture.bounds, covers))
    on_grid: list[Letter] = []
    runs: list[typeset.Run] = []
    for window, letters in zip(windows, texts, strict=True):
        if console and window is console.window and _clear_if_bare(picture, window, letters):
            on_grid = letters
        else:
            runs += typeset.runs(letters, window.place, picture)
    cells = Cells(*TEXT_SIZE)
    across, down = BLOCKS[blocks]
    inks = shrink(picture, _COLUMNS * across, _ROWS * down)
    cells.rows = [list(row) for row in block_rows(inks, blocks)]
    if screen.behind:
        _show_behind(cells, screen.behind, windows, machine)
    if console and on_grid:
        typeset.write_grid(cells, on_grid, console, machine)
    typeset.write_runs(cells, runs, machine)
    for layer in screen.in_front:
        layer.write(cells)
    return cells


def _lift_text(window: Window, picture: Picture, console: DrawnConsole | None) -> list[Letter]:
    """Draw a window on the screen's `picture` without its letters, and return them."""
    source = view(window, ("clock",))
    letters = source.words.letters(source.shown)
    bare = source.shown.part(source.shown.bounds)
    for letter in letters:
        plane = bare.grey if letter.is_grey and bare.grey else bare.black
        mode = Mode.SET if letter.light else Mode.CLEAR
        if letter.word.style & Style.UNDERLINE:
            plane.fill(letter.area, mode)
        else:
            plane.copy(letter.glyph, letter.area.x, letter.area.y, mode)
        # A black letter may have been drawn in the grey bitmap too. The pixel at its top right,
        # which letters leave blank, shows what to restore there.
        if bare.grey and plane is bare.black:
            corner = bare.grey.part(Rect(letter.area.right - 1, letter.area.y, 1, 1))
            ground = Mode.SET if corner.rows[0] else Mode.CLEAR
            bare.grey.copy(letter.glyph, letter.area.x, letter.area.y, ground)
    overlays: tuple[str, ...] = ("cursor", "sprite")
    if console and window is console.window and console.has_cursor:
        overlays = ("sprite",)
        area = console.server.cursor.area()
        if area:
            blank = Word(area.x, area.y, " ", console.font, console.style, console=True)
            letters = _with_cursor(letters, Letter(" ", area, blank, 0, light=True))
    picture.cover(view(window, overlays, bare).shown, window.left, window.top)
    return letters


def _with_cursor(letters: list[Letter], cursor: Letter) -> list[Letter]:
    """Return the letters with the one under the cursor inverted, or else with the cursor added."""
    for number, letter in enumerate(letters):
        if cursor.area.contains(*letter.middle):
            lit = letter._replace(light=not letter.light)
            return [*letters[:number], lit, *letters[number + 1 :]]
    return [*letters, cursor]


def visible_letters(
    letters: list[Letter], window: Window, bounds: Rect, covers: list[Rect]
) -> list[Letter]:
    """Return the letters that no cover hides, moved to their places on the screen."""
    if window.left or window.top:
        letters = [each._replace(area=each.area.moved(window.left, window.top)) for each in letters]
    return [
        letter
        for letter in letters
        if bounds.contains(*letter.middle) and not is_covered(letter, covers)
    ]


def is_covered(letter: Letter, covers: list[Rect]) -> bool:
    return any(cover.contains(*letter.middle) for cover in covers)


def _clear_if_bare(picture: Picture, window: Window, letters: list[Letter]) -> bool:
    """Return whether the window shows only console text, and if so erase its highlights."""
    if not all(letter.word.console for letter in letters):
        return False
    rest = picture.part(picture.bounds)
    highlights = [letter.area for letter in letters if letter.light]
    for area in highlights:
        rest.fill(area, Ink.PAPER)
    inside = window.place.inset(_FRAME).overlap(picture.bounds)
    if inside and any(black or grey for black, grey in rest.part(inside).pairs()):
        return False
    picture.cover(rest, 0, 0)
    return True


def _show_behind(
    cells: Cells, behind: Sequence[Layer], windows: Sequence[Window], machine: Machine
) -> None:
    """Draw the layers that are behind the windows, in the cells that no window covers."""
    under = Cells(*TEXT_SIZE)
    for layer in behind:
        layer.write(under)
    across, down = machine.width // _COLUMNS, machine.height // _ROWS
    places = [window.place for window in windows]
    for y, row in enumerate(under.rows):
        for x, cell in enumerate(row):
            middle = x * across + across // 2, y * down + down // 2
            if not any(place.contains(*middle) for place in places):
                cells.rows[y][x] = cell
