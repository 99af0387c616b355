"""The streams, variables and clock that a terminal is reached through, and what they say of it."""

import locale
import os
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TextIO

from psioncrib.displays.terminal.abilities import Known
from psioncrib.displays.terminal.theme import Colours
from psioncrib.errors import PsioncribError


@dataclass(frozen=True)
class Environment:
    """All that the terminal code takes from its process, so that a test can replace it."""

    keyboard: TextIO
    out: TextIO
    variables: Mapping[str, str]
    clock: Callable[[], float]
    utf8: bool

    @classmethod
    def of_process(cls, advice: str = "") -> "Environment":
        """Return this process's environment.

        If it has no usable terminal, raise `PsioncribError` with `advice` at the end of the
        message.
        """
        if advice:
            advice = f": {advice}"
        for name, stream in (("input", sys.stdin), ("output", sys.stdout)):
            if stream is None or not stream.isatty():
                raise PsioncribError(
                    f"this needs a terminal, and standard {name} is not one{advice}"
                )
        if (term := os.environ.get("TERM")) in ("dumb", "unknown"):
            raise PsioncribError(
                f"this needs a terminal that can move its cursor, but TERM={term}{advice}"
            )
        return cls(sys.stdin, sys.stdout, dict(os.environ), time.monotonic, _speaks_utf8())

    @property
    def identity(self) -> str:
        """A name that tells one of a user's terminals from another, for remembering settings."""
        return " ".join(self.variables.get(name, "") for name in ("TERM", "TERM_PROGRAM")).strip()

    def colours(self, known: Known) -> Colours:
        """Return the terminal's colour system, or None under NO_COLOR."""
        if self.variables.get("NO_COLOR"):
            return None
        term, claimed = (self.variables.get(name, "") for name in ("TERM", "COLORTERM"))
        direct = claimed.lower() in ("truecolor", "24bit") or "direct" in term
        # GNU screen passes COLORTERM on, but not the colours.
        if known.truecolor or (direct and known.name != "screen") or sys.platform == "win32":
            return "truecolor"
        return "256" if "256" in term else "standard"


def _speaks_utf8() -> bool:
    if not _is_utf8(sys.stdout.encoding):
        return False
    if sys.platform == "win32":
        return True
    # Python swaps the C locale for UTF-8 unasked. That suits a Docker image with no locale set,
    # but someone who sets LANG=C means it.
    swapped = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") in ("C.UTF-8", "UTF-8")
    if swapped and os.environ.get("LANG") in ("C", "POSIX"):
        return False
    return _is_utf8(locale.getencoding())


def _is_utf8(encoding: str) -> bool:
    return encoding.lower().replace("-", "") == "utf8"
