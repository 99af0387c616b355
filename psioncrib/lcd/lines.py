"""The kinds of line that a dialog holds."""

from dataclasses import dataclass

from psioncrib.lcd.canvas import Align


@dataclass(frozen=True)
class Text:
    text: str
    columns: tuple[str, ...] = ()  # Figures, set to the right under those of other lines
    align: Align = Align.LEFT
    bold: bool = False
    rule: bool = False  # Under the line
    selectable: bool = False


@dataclass
class Choice:
    """Left and right step through the options; a letter jumps to the next that it starts."""

    text: str
    options: tuple[str, ...]
    value: int = 0

    @property
    def shown(self) -> str:
        return self.options[self.value]

    @property
    def forms(self) -> tuple[str, ...]:
        """What the line may come to show, so that the dialog keeps its size."""
        return self.options

    def press(self, key: str) -> None:
        count = len(self.options)
        onward = [(self.value + step) % count for step in range(1, count + 1)]
        if key in ("left", "right", "space"):
            self.value = (self.value + (-1 if key == "left" else 1)) % count
        elif len(key) == 1:
            starts = (index for index in onward if self.options[index].lower().startswith(key))
            self.value = next(starts, self.value)

    def restore(self, value: int) -> None:
        self.value = value % len(self.options)


BLANK = -1


@dataclass
class Number:
    """Digits are typed or stepped. The first one typed replaces a number that was offered."""

    text: str
    most: int
    blank: str  # Shown when there is no number
    value: int = BLANK
    _typing: bool = False

    @property
    def shown(self) -> str:
        return self.blank if self.value == BLANK else str(self.value)

    @property
    def forms(self) -> tuple[str, ...]:
        return self.blank, "0" * len(str(self.most))

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self.restore(self.value + (-1 if key == "left" else 1))
            self._typing = False
        elif key in ("backspace", "delete"):
            self.value = self.value // 10 if self.value > 9 and key == "backspace" else BLANK
            self._typing = True
        elif len(key) == 1 and key in "0123456789":
            longer = max(self.value, 0) * 10 + int(key)
            self.value = longer if self._typing and longer <= self.most else int(key)
            self._typing = True

    def restore(self, value: int) -> None:
        self.value = max(BLANK, min(value, self.most))


@dataclass(frozen=True)
class Buttons:
    buttons: tuple[tuple[str, str], ...]  # Each is a key and what it does


Field = Choice | Number
Line = Text | Choice | Number | Buttons
