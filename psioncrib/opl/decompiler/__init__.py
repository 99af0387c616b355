"""Turns an object file back into OPL source, in small passes.

instructions -> flat statements (lift, spelling, prints) -> tree (structure) -> lines (printer)
"""

import re
from dataclasses import dataclass

from psioncrib.formats.common import ENCODING, MAX_FILE_SIZE
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.opl import syntax as ast
from psioncrib.opl.decompiler.parts import Decompiler
from psioncrib.opl.decompiler.printer import Printer
from psioncrib.opl.fingerprint import Fingerprint
from psioncrib.opl.instructions import decode
from psioncrib.opl.opcodes import BY_NAME, Target
from psioncrib.opl.remarks import append_remarks, heading
from psioncrib.opl.words import MAX_LINES
from psioncrib.printable import printable

# These characters cannot stand between quotes: the first set in a file, the second on a terminal.
_NOT_IN_FILES = re.compile("[\0\r\n]")
_NOT_ON_SCREEN = re.compile("[\0-\x08\n-\x1f\x7f]")
# This line is added to a source whose bytes would otherwise be mistaken for UTF-8.
_NOT_UTF_8 = "REM Code page 850: é".encode(ENCODING)
_OPENING_LINES = 9  # At most this many lines come before the first procedure.
# A file that uses this opcode is for the Workabout, an industrial relative of the Series 3a.
_WORKABOUT_ONLY = BY_NAME["dINITS"]


@dataclass(frozen=True)
class Decompilation:
    """A program as source. The APP block is kept apart, since the caller names the icon's file."""

    target: Target
    heading: str
    app: ast.AppBlock | None
    icon_file: bytes
    body: str
    warnings: tuple[str, ...]

    def source(self, icon_name: str = "ICON.PIC") -> str:
        """Return the source, with LF line ends. The ICON line calls the icon `icon_name`."""
        lines = [self.heading]
        if self.app:
            icon = {"ICON": ast.Constant("str", icon_name)} if self.icon_file else {}
            lines += ["", *Printer().app(ast.AppBlock(self.app.name, self.app.settings | icon))]
        return "\n".join(lines) + "\n" + self.body

    def for_machine(self, icon_name: str) -> bytes:
        """Return the source as the handheld keeps it: in code page 850, with CRLF."""
        data = self.source(icon_name).replace("\n", "\r\n").encode(ENCODING)
        if not data.isascii() and "\N{REPLACEMENT CHARACTER}" not in data.decode(errors="replace"):
            data = data.replace(b"\r\n", b"\r\n" + _NOT_UTF_8 + b"\r\n", 1)
        return data


def decompile_module(module: ObjectFile, *, for_screen: bool = False) -> Decompilation:
    """Decompile a file.

    With `for_screen`, control characters in strings are written with CHR$. That is safe to show,
    but does not translate back to the same Q-code.
    """
    target = _target(module)
    decompiler = Decompiler(module, target, _NOT_ON_SCREEN if for_screen else _NOT_IN_FILES)
    app = decompiler.app(module.app) if module.app else None
    texts = [decompiler.procedure(procedure) for procedure in module.procedures]
    if module.appended:
        texts.append(append_remarks(module.appended))
    if module.original and not module.damage:
        texts.append(Fingerprint.of(module).remarks())
    body = "".join("\n" + "\n".join(lines) + "\n" for lines in texts)
    line_count = body.count("\n") + _OPENING_LINES
    if line_count > MAX_LINES or len(body) + line_count > MAX_FILE_SIZE:
        decompiler.warnings.append("the source is too long for `translate` to take")
    origin = printable(module.source_name) or "an unnamed source"
    return Decompilation(
        target=target,
        heading=heading(origin, target),
        app=app,
        icon_file=module.icon_file if app else b"",
        body=body,
        warnings=(*decompiler.names.warnings, *decompiler.warnings),
    )


def _target(module: ObjectFile) -> Target:
    if not module.series_3a:
        return Target.S3
    suspects = (each for each in module.procedures if _WORKABOUT_ONLY.encoding in each.code)
    opcodes = (getattr(item, "opcode", None) for each in suspects for item in decode(each).items)
    return Target.WORKABOUT if _WORKABOUT_ONLY in opcodes else Target.S3A
