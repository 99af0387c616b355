"""What dialogs, menus and readers have in common."""

from typing import Protocol

from psioncrib.keys import Key
from psioncrib.ui.canvas import Canvas


class Popup(Protocol):
    """Something that takes all the keys until one of them closes it."""

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        """Take a key, and return it if it closes the popup. `canvas` is not drawn on."""

    def draw(self, canvas: Canvas) -> None: ...
