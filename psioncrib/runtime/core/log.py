"""Lines for the user's standard error: notes on what is unsupported, and the trace."""

from collections.abc import Callable

_MAX_NOTES, _MAX_INDENT = 50, 20


class Log:
    """Passes notes and trace lines to the caller's functions. They may hold control characters."""

    def __init__(
        self, note: Callable[[str], None], trace: Callable[[str], None] | None = None
    ) -> None:
        self._note = note
        self._trace = trace
        self._notes: set[str] = set()
        self.tracing = trace is not None
        self.depth = 0  # The number of traced calls in progress, which indents the trace.

    def note(self, message: str) -> None:
        """Tell the user, once, of something that the program wanted and cannot have."""
        if message not in self._notes and len(self._notes) < _MAX_NOTES:
            self._notes.add(message)
            self._note(message)

    def trace(self, message: str) -> None:
        if self._trace:
            self._trace("  " * min(self.depth, _MAX_INDENT) + message)
