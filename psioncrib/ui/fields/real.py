"""The field for a real that dFLOAT adds to a dialog."""

from collections.abc import Callable
from typing import NamedTuple

from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields.edit import Edit
from psioncrib.ui.fields.field import RefusalError

_LIMIT = 20  # The most characters that can be typed


class Notation(NamedTuple):
    """The functions that read and write reals as the machine does."""

    read: Callable[[str], float | None]
    write: Callable[[float], str]


class Real(Edit):
    """A field for a real between `low` and `high`, which is edited as text."""

    shrinks = False
    when_full = "Maximum number of characters reached"

    def __init__(
        self, prompt: str, value: float, low: float, high: float, notation: Notation
    ) -> None:
        self.value = min(max(value, low), high)
        self._low, self._high = low, high
        self._notation = notation
        super().__init__(prompt, notation.write(self.value), _LIMIT)

    def width(self, canvas: Canvas) -> int:
        return canvas.metrics.edits.real

    def leave(self) -> None:
        value = None if " " in self.text else self._notation.read(self.text)
        if value is None:
            raise RefusalError("Number is not valid")
        if not self._low <= value <= self._high:
            name, limit = ("Min", self._low) if value < self._low else ("Max", self._high)
            raise RefusalError(f"Value out of range: {name} = {self._notation.write(limit)}")
        self.value = value

    def check(self) -> None:
        self.leave()
