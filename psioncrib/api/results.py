"""The result and the error of `psioncrib.run`."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from psioncrib.errors import PsioncribError

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, kw_only=True)
class RunResult:
    """The screen, text and files that a run left."""

    picture: "Image" = field(repr=False)
    text: str
    files: dict[str, bytes] = field(repr=False)
    ended: bool  # False if the keys ran out before the program ended.
    # A screenshot for each `shot` in the script of keys.
    shots: list["Image"] = field(default_factory=list, repr=False)


class RunError(PsioncribError):
    """An error that the program did not handle. `run` is the result up to that point."""

    def __init__(self, message: str, code: int | None, run: RunResult) -> None:
        super().__init__(message, code, run)
        self.code = code
        self.run = run

    def __str__(self) -> str:
        return str(self.args[0])
