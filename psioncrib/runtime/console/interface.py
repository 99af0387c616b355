"""What both consoles offer, and where the plain one writes."""

from typing import Protocol


class Console(Protocol):
    """Where PRINT writes and INPUT reads: the screen, or lines of text."""

    def write(self, text: bytes) -> None: ...

    def newline(self) -> None:
        """Write the newline that ends a PRINT."""

    def move(self, column: int, row: int) -> None:
        """Move the cursor as AT does, counting from 1."""

    def clear(self) -> None: ...

    def set_area(self, width: int, height: int, corner: tuple[int, int] | None) -> None:
        """Confine the text as SCREEN does. With no `corner` the area is centred."""

    def edit(self, text: bytes, max_length: int, *, escapable: bool) -> bytes | None:
        """Let the user change `text`, and return it. Return None for Esc on an empty line."""

    def end_edit(self) -> None:
        """Move off the edited line. This is not called after a trapped error."""


class Teletype(Protocol):
    """The stream that a program's text goes to under `--plain`."""

    @property
    def echoes(self) -> bool:
        """Whether the terminal itself shows what is typed."""

    def write(self, text: str) -> None: ...
