"""An object file back to OPL source, in small passes.

instructions -> flat statements (lift, tidy) -> syntax tree (structure) -> lines (printer)
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from psioncrib.formats.common import ENCODING, counted
from psioncrib.formats.objectfile import App, ObjectFile
from psioncrib.formats.procedure import Procedure
from psioncrib.opl import syntax as ast
from psioncrib.opl.decompiler.flat import DecompileError
from psioncrib.opl.decompiler.lift import Lifter
from psioncrib.opl.decompiler.names import Names
from psioncrib.opl.decompiler.printer import Printer
from psioncrib.opl.decompiler.structure import structure
from psioncrib.opl.decompiler.tidy import join_prints, match_max_stack
from psioncrib.opl.instructions import Data, Decoded, Instruction, decode
from psioncrib.opl.listing import Listing, plain
from psioncrib.opl.opcodes import BY_NAME, SUFFIXES, Target, type_of
from psioncrib.opl.variables import Variables
from psioncrib.opl.words import MAX_LINE, STEM, capitals, is_stored_name, is_utf8, keywords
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
    decoded = [decode(procedure) for procedure in module.procedures]
    target = _target(module, decoded)
    decompiler = _Decompiler(module, target, _NOT_ON_SCREEN if for_screen else _NOT_IN_FILES)
    app = decompiler.app(module.app) if module.app else None
    texts = map(decompiler.procedure, module.procedures, decoded)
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


def _target(module: ObjectFile, decoded: list[Decoded]) -> Target:
    if not module.series_3a:
        return Target.S3
    opcodes = (
        getattr(item, "opcode", None)
        for procedure, (items, _) in zip(module.procedures, decoded, strict=True)
        if _WORKABOUT_ONLY.encoding in procedure.code
        for item in items
    )
    return Target.WORKABOUT if _WORKABOUT_ONLY in opcodes else Target.S3A


class _Decompiler:
    def __init__(self, module: ObjectFile, target: Target, unsafe: re.Pattern[str]) -> None:
        self.names = Names(module, target)
        self.warnings: list[str] = []
        self._target = target
        self._unsafe = unsafe

    def app(self, app: App) -> ast.AppBlock:
        block = ast.AppBlock(app.name)
        stored = capitals(app.name)
        if (
            not is_stored_name(stored)
            or type_of(stored) != "real"
            or stored in keywords(self._target)
        ):
            block.name = "Unnamed"
            self.warnings.append(f"the application '{app.name}' has no valid name")
        type_ = app.type - (app.type >> 15 << 16)
        if type_:
            block.settings["TYPE"] = ast.Constant("int", type_, "hex" if type_ > 9 else "plain")
        for word, text, most in (("PATH", app.path, 19), ("EXT", app.extension, 3)):
            if not text.isprintable() or len(text) > most:
                self.warnings.append(
                    f"the application's {word} '{text}' is not valid, so is left out"
                )
            elif text != ast.APP_DEFAULTS[word]:
                block.settings[word] = ast.Constant("str", text)
        return block

    def procedure(self, procedure: Procedure, decoded: Decoded) -> list[str]:
        name = self.names.define(procedure.name)
        try:
            return self._source(name, procedure, decoded)
        except DecompileError as error:
            self.warnings.append(f"procedure {procedure.name} is only listed: {error}")
            listing = map(plain, Listing(procedure, decoded).rows())
            remarks = [f"This could not be decompiled: {error}", *listing]
            return Printer().proc(ast.Proc(name, body=[*map(ast.Remark, remarks)]))

    def _source(self, name: str, procedure: Procedure, decoded: Decoded) -> list[str]:
        items, faults = decoded
        if procedure.missing_bytes:
            items = items[:-1] if items and isinstance(items[-1], Data) else items
        elif faults:
            raise DecompileError(str(faults[0]))
        try:
            lines = self._lines(name, procedure, items)
        except DecompileError:
            # Junk can happen to read as instructions.
            if items == (reached := list(_reached(items))):
                raise
            lines = self._lines(name, procedure, items := reached)
        if junk := sum(item.end - item.offset for item in items if isinstance(item, Data)):
            self._warn(procedure, f"has {counted(junk, 'byte')} of data that never runs, left out")
        return lines

    def _lines(
        self, name: str, procedure: Procedure, items: Sequence[Instruction | Data]
    ) -> list[str]:
        variables = Variables(procedure, items, self.names.variable, self.names.taken)
        if variables.fault:
            raise DecompileError(variables.fault)
        proc, spelt_out = self._tree(name, procedure, items, variables)
        lines = Printer().proc(proc)
        if long := "\n".join(line for line in lines if len(line) > MAX_LINE):
            variables.shorten_names(Counter(re.findall(f"{STEM}[%&$]?", capitals(long))))
            lines = Printer(terse=True).proc(self._tree(name, procedure, items, variables)[0])
            if max(map(len, lines)) > MAX_LINE:
                raise DecompileError(f"a statement needs more than {MAX_LINE} characters")
        if spelt_out:
            self._warn(procedure, "has control characters in a string, which are written with CHR$")
        return lines

    def _tree(
        self,
        name: str,
        procedure: Procedure,
        items: Sequence[Instruction | Data],
        variables: Variables,
    ) -> tuple[ast.Proc, bool]:
        lifter = Lifter(procedure, variables, self.names, self._unsafe)
        lifter.lift(items, cut_short=procedure.missing_bytes > 0)
        result = lifter.result or "real"
        match_max_stack(lifter.flats, procedure.max_stack, self._target, result)
        body = structure(join_prints(lifter.flats), lifter.end)
        if procedure.missing_bytes:
            body.append(
                ast.Remark(f"The file ends here, {counted(procedure.missing_bytes, 'byte')} short")
            )
        elif body[-1:] == [ast.Return()]:
            # ENDP adds this RETURN, but after another it does so only if a line comes between.
            body[-1:] = (
                [ast.Remark()] if any(isinstance(s, ast.Return) for s in body[-2:-1]) else []
            )
        proc = ast.Proc(
            name + SUFFIXES[result] * procedure.name_lost,
            [ast.Variable(each.name) for each in variables.parameters],
            [
                ast.Declaration(each.role, each.name, each.elements, each.max_length)
                for each in variables.declarations()
            ],
            body,
        )
        return proc, lifter.spelt_out

    def _warn(self, procedure: Procedure, words: str) -> None:
        self.warnings.append(f"procedure {procedure.name} {words}")


def _reached(items: Sequence[Instruction | Data]) -> Iterator[Instruction | Data]:
    """With each stretch that never runs as data."""
    for runs, group in groupby(items, key=lambda item: getattr(item, "reached", False)):
        stretch = list(group)
        yield from stretch if runs else [Data(stretch[0].offset, stretch[-1].end)]
