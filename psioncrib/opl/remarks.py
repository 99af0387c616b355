"""Remarks that carry what OPL cannot say, from `decompile` to `translate`.

A handheld's translator ignores them, so the source is still good there.
"""

import re

from psioncrib.opl.words import MAX_LINE

_ORIGIN = "REM Decompiled from "
_BYTES_IN_LINE = 32

TARGET_REMARK = re.compile(r"(?i)\s*REM\s.*\bTranslate with --target[ =](\w+)\.?\s*")
# The @ tells this remark from an APPEND statement that someone has commented out.
APPEND_REMARK = re.compile(r"(?i)\s*REM\s+@append\b(.*)")
# These remarks go inside a procedure whose code has bytes that no OPL statement produces.
PROCEDURE_REMARK = re.compile(r"(?i)\s*REM\s+@(?P<kind>bytes|stack|external|calls)\s(?P<value>.*)")


def heading(origin: str, target: str) -> str:
    """Return a source's first line, which names the original source and the target."""
    advice = f". Translate with --target {target}"
    return f"{_ORIGIN}{origin}"[: MAX_LINE - len(advice)] + advice


def append_remarks(appended: bytes) -> list[str]:
    """Return the remarks that hold the bytes found after an object file's end."""
    return [
        "REM These bytes follow the end of the program, and psioncrib translate puts them back.",
        *hex_remarks("append", appended),
    ]


def hex_remarks(kind: str, data: bytes) -> list[str]:
    """Return bytes as lines of the form "REM @kind 0A1B..."."""
    rows = (data[at : at + _BYTES_IN_LINE] for at in range(0, len(data), _BYTES_IN_LINE))
    return [f"REM @{kind} {row.hex().upper()}" for row in rows]
