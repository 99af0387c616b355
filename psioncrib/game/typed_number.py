"""A number that the player types: a count, or a seed."""

from dataclasses import dataclass

from psioncrib.keys import Code, Key


@dataclass
class TypedNumber:
    """A number from 0 to `most`, typed or stepped by arrows. A first digit replaces `value`."""

    most: int
    blank: str  # The text that is shown when there is no number
    value: int | None = None
    _typing: bool = False

    def shown(self) -> str:
        return self.blank if self.value is None else str(self.value)

    def press(self, key: Key) -> bool:
        """Handle a key, and return whether it was used."""
        value = self.value
        if key.code == Code.LEFT:
            self.value = value - 1 if value else None
            self._typing = False
        elif key.code == Code.RIGHT:
            self.value = 0 if value is None else min(value + 1, self.most)
            self._typing = False
        elif key.code in (Code.BACKSPACE, Code.DELETE):
            shorter = (value or 0) // 10 if key.code == Code.BACKSPACE else 0
            self.value, self._typing = shorter or None, True
        elif key.char.isdecimal():
            longer = (value or 0) * 10 + int(key.char)
            self.value = longer if self._typing and longer <= self.most else int(key.char)
            self._typing = True
        else:
            return False
        return True
