"""Follows the remarks that `decompile` leaves for the translator."""

import re

from psioncrib.opl import syntax as ast
from psioncrib.opl.opcodes import Target
from psioncrib.opl.remarks import APPEND_REMARK, PROCEDURE_REMARK, TARGET_REMARK
from psioncrib.opl.syntax import SourcePosition
from psioncrib.opl.translator.diagnostics import Report
from psioncrib.opl.words import capitals, is_stored_name

_VALUES = {
    "bytes": re.compile(r"(?:[0-9A-F]{2})+"),
    "stack": re.compile(r"[0-9]{1,5}"),
    "external": re.compile(r"(?P<name>[^(]+)(?P<brackets>\(\))?"),
    "calls": re.compile(r"(?P<name>[^:]+): (?P<count>[0-9]{1,3})"),
}
_MAX_STACK, _MAX_ARGUMENTS = 0xFFFF, 0xFF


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
    """Return the bytes that the source's @append remarks put after the end of the program."""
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


def follow_procedure_remark(line: str, proc: ast.Proc, body: list[ast.Statement]) -> bool:
    """Obey a remark that stands for code that cannot be written as OPL. Return whether it was one.

    @bytes gives raw Q-code. @stack gives the stack that it needs, and @external and @calls give a
    variable or procedure that it uses, all of which go in the procedure's header.
    A remark whose value is not of the right form is only a remark.
    """
    remark = PROCEDURE_REMARK.fullmatch(line) if "@" in line else None
    if remark is None:
        return False
    kind = remark["kind"].lower()
    value = _VALUES[kind].fullmatch(capitals(remark["value"].strip()))
    if value is None or (kind in ("external", "calls") and not is_stored_name(value["name"])):
        return False
    if kind == "bytes":
        body.append(ast.RawCode(bytes.fromhex(value[0])))
    elif kind == "stack":
        proc.least_stack = min(int(value[0]), _MAX_STACK)
    elif kind == "external":
        proc.hidden_uses.append(ast.Variable(value["name"], bool(value["brackets"]), at=proc.at))
    else:
        count = min(int(value["count"]), _MAX_ARGUMENTS)
        arguments: list[ast.Expression] = [ast.Constant("int", 0)] * count
        proc.hidden_uses.append(ast.Call(value["name"], arguments, at=proc.at))
    return True
