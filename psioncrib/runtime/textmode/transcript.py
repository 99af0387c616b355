"""The words that the screen's pixels spell, as lines of text."""

from psioncrib.graphics.picture import Picture
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.textmode import typeset
from psioncrib.runtime.textmode.layout import is_covered, visible_letters
from psioncrib.runtime.windows.screen import Layer, ProgramScreen, view
from psioncrib.runtime.windows.words import Letter, Word, Words


def transcribe(screen: ProgramScreen) -> str:
    """Return the lines of text in the program's windows, and then those in each layer.

    A layer is something that the system draws, such as a dialog or the status window.
    The screen is painted from the back, and a letter is dropped once its pixels are changed.
    """
    picture = Picture.blank(*screen.emulated_machine.size, grey=screen.machine.grey)
    groups = [_paint(layer, picture) for layer in screen.behind]
    windows, program = screen.visible_windows(), []
    for number, window in enumerate(windows):
        source = view(window, ("clock",))
        picture.cover(source.shown, window.left, window.top)
        covers = [each.place for each in windows[number + 1 :]]
        program += visible_letters(
            source.words.letters(source.shown), window, picture.bounds, covers
        )
    places = [window.place for window in windows]
    groups = [program, *(_uncovered(group, places) for group in groups)]

    layers = screen.in_front
    # A Series 3 program on a later machine is enlarged to fit. A `native` layer is drawn at the
    # later machine's own size, and so after the enlarging.
    if screen.emulated_machine is not screen.machine:
        layers = sorted(layers, key=lambda layer: layer.native)
    for layer in layers:
        if layer.native and picture.size != screen.machine.size:
            picture = screen.enlarged(picture)
            groups = [_enlarged(group, screen) for group in groups]
        before = picture.copy()
        letters = _paint(layer, picture)
        groups = [_unchanged(group, before, picture) for group in groups]
        groups.append(letters)
    return "\n".join(line for group in groups for line in typeset.lines(group))


def _paint(layer: Layer, picture: Picture) -> list[Letter]:
    """Paint a layer without its cursor, and return the letters of it that can be read."""
    blinked, layer.blinked = layer.blinked, True
    words = Words()
    for caption in layer.paint(picture):
        words.add(Word(*caption), 0, picture)
    layer.blinked = blinked
    return words.letters(picture)


def _uncovered(letters: list[Letter], covers: list[Rect]) -> list[Letter]:
    return [letter for letter in letters if not is_covered(letter, covers)]


def _unchanged(letters: list[Letter], before: Picture, after: Picture) -> list[Letter]:
    return [letter for letter in letters if before.part(letter.area) == after.part(letter.area)]


def _enlarged(letters: list[Letter], screen: ProgramScreen) -> list[Letter]:
    """Return letters of a Series 3's screen, moved to their places on a later machine's."""
    moved = []
    for letter in letters:
        area = Rect(*(side * screen.scale for side in letter.area))
        moved.append(letter._replace(area=area.moved(0, screen.top)))
    return moved
