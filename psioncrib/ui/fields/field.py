"""What a dialog asks of each of its lines."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from psioncrib.graphics.rect import Rect
from psioncrib.keys import Key
from psioncrib.ui.canvas import Canvas


class RefusalError(Exception):
    """A field refuses a key, or refuses to be left as it is. Any text is for the user."""


class ValueArea(NamedTuple):
    """Where a field's value is drawn: beside the prompts, or right across."""

    area: Rect
    focused: bool
    focus_keys: tuple[int, ...]  # The keys that would bring the focus here, for a click.


class Field(Protocol):
    """One line of a dialog. The defaults suit one row that only shows something."""

    prompt: str = ""
    indent: str = ""  # The prompt starts where this text would end.
    focusable: bool = False
    rule: bool = False  # Whether there is a rule under the line.
    shrinks: bool = False  # Whether its value can be narrower than it asks.

    @property
    def in_column(self) -> bool:
        """Whether its value is beside the prompts, and not right across the dialog."""
        return bool(self.prompt) or self.focusable

    @property
    def is_open(self) -> bool:
        """Whether the field has opened a list or calendar, which takes all the keys."""
        return False

    def width(self, canvas: Canvas) -> int:
        """Return the width of the value."""

    def rows(self, canvas: Canvas) -> int:
        return 1

    def exits(self) -> Sequence[int]:
        """Return the codes of the keys with which this field closes the dialog."""
        return ()

    def cancels(self) -> Sequence[int]:
        """Return those of `exits` that throw the changes away."""
        return ()

    def press(self, key: Key, canvas: Canvas) -> bool:
        """Take a key before the dialog does, and return whether it was used."""
        return False

    def leave(self) -> None:
        """Handle losing the focus. This may raise `RefusalError`, as may `press` and `check`."""
        return

    def arrive(self) -> None:
        """Handle getting the focus from another line."""
        return

    def check(self) -> str | None:
        """Check the value as the dialog closes. Return a question if the user must first agree."""
        return None

    def follow(self, canvas: Canvas, box: Rect) -> None:
        """Scroll to keep the cursor in `box`. This is called after each key."""
        return

    def draw(self, canvas: Canvas, slot: ValueArea) -> None: ...

    def draw_over(self, canvas: Canvas, slot: ValueArea) -> None:
        """Draw whatever the field has opened in front of the dialog, while it has the focus."""
        return


@runtime_checkable
class TypedField(Field, Protocol):
    """A field whose whole value can be given to `take` as text, in a run with no screen."""

    @property
    def text(self) -> str: ...

    def take(self, text: str) -> None: ...
