"""What a dialog asks of each of its lines."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from psioncrib.graphics.rect import Rect
from psioncrib.keys import Key
from psioncrib.ui.canvas import Canvas


class RefusalError(Exception):
    """A field will not take a key, or be left as it is. Its text, if any, is for the user."""


class ValueArea(NamedTuple):
    """Where a field's value is drawn: beside the prompts, or right across."""

    area: Rect
    focused: bool
    way: tuple[int, ...]  # The keys that bring the focus here


class Field(Protocol):
    """The defaults are those of one row that only shows something."""

    prompt: str = ""
    indent: str = ""  # The prompt starts where this text would end.
    focusable: bool = False
    rule: bool = False  # Under the line
    shrinks: bool = False  # Its value makes do with the room that there is.

    @property
    def in_column(self) -> bool:
        """Whether its value is beside the prompts, and not right across the dialog."""
        return bool(self.prompt) or self.focusable

    @property
    def is_open(self) -> bool:
        """Whether something that it has opened in front of the dialog takes all the keys."""
        return False

    def width(self, canvas: Canvas) -> int:
        """Of its value."""

    def rows(self, canvas: Canvas) -> int:
        return 1

    def exits(self) -> Sequence[int]:
        """The keys that it offers for closing the dialog."""
        return ()

    def cancels(self) -> Sequence[int]:
        """Those of `exits` that throw the changes away."""
        return ()

    def press(self, key: Key, canvas: Canvas) -> bool:
        """With the focus, it sees each key before the dialog does. True if it has used it."""
        return False

    def leave(self) -> None:
        """The focus is about to go. May raise `RefusalError`, as may `press` and `check`."""
        return

    def arrive(self) -> None:
        """The focus has come from another line."""
        return

    def check(self) -> str | None:
        """The dialog is about to close. Returns a question if the user must first agree."""
        return None

    def follow(self, canvas: Canvas, box: Rect) -> None:
        """Scroll to the cursor, in the area that it has. It is called after each key."""
        return

    def draw(self, canvas: Canvas, slot: ValueArea) -> None: ...

    def draw_over(self, canvas: Canvas, slot: ValueArea) -> None:
        """With the focus, draw whatever it has opened in front of the dialog."""
        return


@runtime_checkable
class TypedField(Field, Protocol):
    """One whose whole value can be given as a line of text, where there is no screen."""

    @property
    def text(self) -> str: ...

    def take(self, text: str) -> None: ...
