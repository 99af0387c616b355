"""The base class of every error that bad input can cause."""

from collections.abc import Callable

Warn = Callable[[str], object]  # Shows the user one line that does not stop the work.


class PsioncribError(Exception):
    """An error from bad input. The message is one line, fit to show to a user."""


def os_reason(error: OSError) -> str:
    """Return the system's words for an error, ready to follow a file name and a colon."""
    # Windows has several wordings for a missing file.
    is_missing = isinstance(error, FileNotFoundError)
    reason = "no such file or directory" if is_missing else error.strerror or str(error)
    return reason[:1].lower() + reason[1:]
