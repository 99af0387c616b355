"""Bookmarks: where the player has got to in a popup, as a list of numbers for a saved game."""

from collections.abc import Sequence

from psioncrib.game.forms.pages import PagedPopup
from psioncrib.game.forms.widgets import NumberLine
from psioncrib.game.storage.saved_game import number_for_file, number_from_file
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Choice
from psioncrib.ui.menu import Menu
from psioncrib.ui.popup import Popup
from psioncrib.ui.reader import Reader

_SECOND_PAGE_IN_1_0 = 78  # The bookmark that release 1.0 saved for the second page of keys
_PAST_THE_END = 999  # A bookmark that opens a `Reader` at its last page


def bookmark(popup: Popup) -> list[int]:
    """Return the numbers that record a popup's focus, values and page."""
    match popup:
        case Dialog():
            values = (_value(field) for field in _editable(popup))
            numbers = [popup.focus, *map(number_for_file, values)]
            if isinstance(popup.current, Choice) and popup.current.listed is not None:
                numbers.append(popup.current.listed)
            return numbers
        case Menu():
            return [popup.card, popup.option]
        case Reader():
            return [popup.place]
        case PagedPopup():
            return popup.place
    return []


def upgraded(name: str, numbers: list[int], fresh: list[int]) -> list[int]:
    """Return a bookmark from an earlier release's save, as today's popup `name` needs it.

    `fresh` is the bookmark of the popup as it has just been opened.
    """
    if name == "keys" and numbers == [_SECOND_PAGE_IN_1_0]:
        return [_PAST_THE_END]
    if name == "progress" and len(numbers) == 1:  # The old bookmark had no page number.
        return [0, *numbers]
    if name == "options" and 0 < len(numbers) < len(fresh):
        # The old dialog had only the first two lines of today's.
        focus_and_values, open_list = numbers[:3], numbers[3:]
        return [*focus_and_values, *fresh[3:], *open_list]
    if name == "table" and 0 < len(numbers) < len(fresh):
        # The old dialog had only the last three lines of today's options.
        return [numbers[0] + 2, *fresh[1:3], *numbers[1:]]
    return numbers


def go_to_bookmark(popup: Popup, numbers: Sequence[int]) -> None:
    """Put a popup where `numbers` says. They come from a file, so any list is accepted."""
    first, second, *_ = (*numbers, 0, 0)
    match popup:
        case Dialog():
            popup.focus = first % max(len(popup.focusable_lines), 1)
            for field, number in zip(_editable(popup), numbers[1:], strict=False):
                if isinstance(field, Choice):
                    field.value = number % len(field.options)
                else:
                    field.number.value = number_from_file(number, field.number.most)
            rest = numbers[1 + len(_editable(popup)) :]
            if rest and isinstance(popup.current, Choice):
                popup.current.listed = rest[0] % len(popup.current.options)
        case Menu() | PagedPopup():
            popup.go_to(first, second)
        case Reader():
            popup.place = max(first, 0)


def _value(field: Choice | NumberLine) -> int | None:
    return field.value if isinstance(field, Choice) else field.number.value


def _editable(dialog: Dialog) -> list[Choice | NumberLine]:
    return [field for field in dialog.fields if isinstance(field, Choice | NumberLine)]
