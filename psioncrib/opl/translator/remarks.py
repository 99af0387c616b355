"""Follows the remarks that `decompile` leaves for the translator."""

from psioncrib.opl.opcodes import Target
from psioncrib.opl.remarks import APPEND_REMARK, TARGET_REMARK
from psioncrib.opl.syntax import SourcePosition
from psioncrib.opl.translator.diagnostics import Report


def stated_target(lines: list[str], report: Report) -> Target:
    """Return the target that the opening remarks ask for, or else the Series 3a."""
    for number, line in enumerate(lines, 1):
        if found := TARGET_REMARK.fullmatch(line):
            try:
                return Target(found[1].lower())
            except ValueError:
                message = f"'{found[1]}' is not a target: give one of {', '.join(Target)}"
                report.error(SourcePosition(number, found.start(1) + 1), message)
        elif line.strip()[:3].upper() not in ("", "REM"):
            break
    return Target.S3A


def appended_bytes(lines: list[str], report: Report) -> bytes:
    rows = []
    for number, line in enumerate(lines, 1):
        if found := APPEND_REMARK.fullmatch(line):
            try:
                rows.append(bytes.fromhex(found[1]))
            except ValueError:
                report.error(
                    SourcePosition(number, found.start(1) + 2), "@append takes pairs of hex digits"
                )
    return b"".join(rows)
