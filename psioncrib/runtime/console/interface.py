"""What both consoles offer, and where the plain one writes."""

from typing import Protocol


class Console(Protocol):
    def write(self, text: bytes) -> None: ...

    def newline(self) -> None:
        """The one that ends a PRINT."""

    def move(self, column: int, row: int) -> None:
        """AT, which counts from 1."""

    def clear(self) -> None: ...

    def set_area(self, width: int, height: int, corner: tuple[int, int] | None) -> None:
        """SCREEN. With no corner it is centred."""

    def edit(self, text: bytes, max_length: int, *, escapable: bool) -> bytes | None:
        """Let the user change `text`. None is Esc on an empty line."""

    def end_edit(self) -> None:
        """Leave the line. After a trapped error the machine stays on it."""


class Teletype(Protocol):
    """What stands for the console under `--plain`."""

    @property
    def echoes(self) -> bool:
        """Whether what is typed is shown without the program's help."""

    def write(self, text: str) -> None: ...
