"""What the process's streams and variables say about the terminal."""

import locale
import os
import sys
from collections.abc import Mapping

from psioncrib.errors import PsioncribError
from psioncrib.terminal.abilities import Known
from psioncrib.terminal.theme import Colours


def require_terminal() -> None:
    for name, stream in (("input", sys.stdin), ("output", sys.stdout)):
        if stream is None or not stream.isatty():
            raise PsioncribError(f"this needs a terminal, and standard {name} is not one")
    if (term := os.environ.get("TERM")) in ("dumb", "unknown"):
        raise PsioncribError(f"this needs a terminal that can move its cursor, but TERM={term}")


def terminal_name() -> str:
    """Enough to tell one of a user's terminals from another."""
    return " ".join(os.environ.get(name, "") for name in ("TERM", "TERM_PROGRAM")).strip()


def colours(environ: Mapping[str, str], known: Known) -> Colours:
    if environ.get("NO_COLOR"):
        return None
    term = environ.get("TERM", "")
    direct = environ.get("COLORTERM", "").lower() in ("truecolor", "24bit") or "direct" in term
    # GNU screen passes COLORTERM on, but not the colours.
    if known.truecolor or (direct and known.name != "screen") or sys.platform == "win32":
        return "truecolor"
    return "256" if "256" in term else "standard"


def speaks_utf8() -> bool:
    if not _is_utf8(sys.stdout.encoding):
        return False
    if sys.platform == "win32":
        return True
    # Python swaps the C locale for UTF-8 unasked. That suits a container with no locale set,
    # but someone who sets LANG=C means it.
    swapped = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") in ("C.UTF-8", "UTF-8")
    if swapped and os.environ.get("LANG") in ("C", "POSIX"):
        return False
    return _is_utf8(locale.getencoding())


def _is_utf8(encoding: str) -> bool:
    return encoding.lower().replace("-", "") == "utf8"
