"""Finds a name in a list as its first letters are typed."""

from collections.abc import Sequence

from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas


class PrefixSearch:
    """Keeps the letters typed so far, and finds the first name that starts with them."""

    def __init__(self) -> None:
        self.typed = ""

    def press(self, key: Key, names: Sequence[str], at: int) -> int | None:
        """Return the line to go to. Return None, and start afresh, if the key types nothing."""
        if key.code == Code.BACKSPACE:
            typed = self.typed[:-1]
        elif key.char:
            typed = self.typed + key.char.lower()
        else:
            self.typed = ""
            return None
        for line, name in enumerate(names):
            if name and name.lower().startswith(typed):
                self.typed = typed
                return line
        return at

    def draw(self, canvas: Canvas, row: Rect, name: str, *, bold: bool = False) -> None:
        """Draw a cursor on the next letter of `name` to type."""
        done = min(len(self.typed), len(name) - 1)
        place = row.moved(canvas.measure(name[:done], bold=bold), 0)
        canvas.cursor(place._replace(width=canvas.measure(name[done], bold=bold)))
