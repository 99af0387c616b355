"""An object file back to OPL source, in small passes.

instructions -> flat statements (lift, spelling, prints) -> tree (structure) -> lines (printer)
"""

import re
from dataclasses import dataclass

from psioncrib.formats.common import ENCODING
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.opl import syntax as ast
from psioncrib.opl.decompiler.parts import Decompiler
from psioncrib.opl.decompiler.printer import Printer
from psioncrib.opl.instructions import decode
from psioncrib.opl.opcodes import BY_NAME, Target
from psioncrib.opl.words import MAX_LINE, is_utf8
from psioncrib.printable import printable

# What cannot stand between quotes: in any file, and on a terminal.
_NOT_IN_FILES = re.compile("[\0\r\n]")
_NOT_ON_SCREEN = re.compile("[\0-\x08\n-\x1f\x7f]")
_WORKABOUT_ONLY = BY_NAME["dINITS"]


@dataclass(frozen=True)
class Decompilation:
    target: Target
    heading: str
    app: ast.AppBlock | None
    icon_file: bytes
    body: str
    warnings: tuple[str, ...]

    def source(self, icon_name: str = "ICON.PIC") -> str:
        """With LF line ends. `icon_name` is what the ICON line calls `icon_file`."""
        lines = [f"REM {self.heading}"[:MAX_LINE]]
        if self.app:
            icon = {"ICON": ast.Constant("str", icon_name)} if self.icon_file else {}
            lines += ["", *Printer().app(ast.AppBlock(self.app.name, self.app.settings | icon))]
        return "\n".join(lines) + "\n" + self.body

    def for_machine(self, icon_name: str) -> bytes:
        """Code page 850, with CRLF."""
        text = self.source(icon_name)
        if not text.isascii() and is_utf8(text.encode(ENCODING)):
            text = "REM Code page 850: é\n" + text  # Or it would pass for UTF-8
        return text.replace("\n", "\r\n").encode(ENCODING)


def decompile_module(module: ObjectFile, *, for_screen: bool = False) -> Decompilation:
    """`for_screen` writes control characters with CHR$: other code, but safe to show."""
    target = _target(module)
    decompiler = Decompiler(module, target, _NOT_ON_SCREEN if for_screen else _NOT_IN_FILES)
    app = decompiler.app(module.app) if module.app else None
    texts = map(decompiler.procedure, module.procedures)
    body = "".join("\n" + "\n".join(lines) + "\n" for lines in texts)
    origin = printable(module.source_name) or "an unnamed source"
    return Decompilation(
        target=target,
        heading=f"Decompiled from {origin}. Translate with --target {target}",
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
