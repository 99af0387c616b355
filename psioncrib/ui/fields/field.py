"""What a dialog asks of each of its lines."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from psioncrib.graphics.rect import Rect
from psioncrib.keys import Key
from psioncrib.ui.canvas import Canvas


class Slot(NamedTuple):
    """Where a field's value is drawn: beside the prompts, or right across if it has none."""

    area: Rect
    focused: bool
    way: tuple[int, ...]  # The keys that bring the focus here


class Field(Protocol):
    """The defaults are those of one row that only shows something."""

    prompt: str = ""
    focusable: bool = False
    rule: bool = False  # Under the line

    def width(self, canvas: Canvas) -> int:
        """Of its value."""

    def rows(self, canvas: Canvas) -> int:
        return 1

    def exits(self) -> Sequence[int]:
        """The keys that it offers for closing the dialog."""
        return ()

    def press(self, key: Key, canvas: Canvas) -> bool:
        """With the focus, it sees each key before the dialog does. True if it has used it."""
        return False

    def draw(self, canvas: Canvas, slot: Slot) -> None: ...

    def draw_over(self, canvas: Canvas, slot: Slot) -> None:
        """With the focus, draw whatever it has opened in front of the dialog."""
        return
