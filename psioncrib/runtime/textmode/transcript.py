"""The words that the screen's pixels spell, as lines of text."""

from psioncrib.graphics.picture import Picture
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.textmode import typeset
from psioncrib.runtime.textmode.layout import visible_letters
from psioncrib.runtime.windows.screen import Layer, ProgramScreen, view
from psioncrib.runtime.windows.words import Letter, Word, Words


def transcribe(screen: ProgramScreen) -> str:
    """Return the program's rows, and then those of each layer, such as the status window.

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
    groups = [
        [each for each in group if not any(p.contains(*each.middle) for p in places)]
        for group in groups
    ]
    groups.insert(0, program)

    emulating = screen.emulated_machine is not screen.machine
    for layer in sorted(screen.in_front, key=lambda layer: layer.native and emulating):
        if layer.native and picture.size != screen.machine.size:
            picture = screen.enlarged(picture)
            groups = [
                [each._replace(area=_scaled(each.area, screen.scale)) for each in group]
                for group in groups
            ]
        before = picture.copy()
        letters = _paint(layer, picture)
        groups = [
            [each for each in group if picture.part(each.area) == before.part(each.area)]
            for group in groups
        ]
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


def _scaled(area: Rect, scale: int) -> Rect:
    return Rect(*(side * scale for side in area))
