"""What `psioncrib.run` gives."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from psioncrib.errors import PsioncribError

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, kw_only=True)
class RunResult:
    picture: "Image" = field(repr=False)
    text: str
    files: dict[str, bytes] = field(repr=False)
    ended: bool  # By itself, and not because the keys did


class RunError(PsioncribError):
    """An error that the program did not handle. `run` is how things then stood."""

    def __init__(self, message: str, code: int | None, run: RunResult) -> None:
        super().__init__(message, code, run)
        self.code = code
        self.run = run

    def __str__(self) -> str:
        return str(self.args[0])
