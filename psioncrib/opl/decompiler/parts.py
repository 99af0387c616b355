"""Decompiles the parts of one file: its APP record, and each procedure through every pass."""

import re
from collections import Counter
from contextlib import suppress

from psioncrib.formats.common import counted
from psioncrib.formats.objectfile import AppRecord, ObjectFile
from psioncrib.formats.procedure import Procedure
from psioncrib.opl import syntax as ast
from psioncrib.opl.decompiler.flat import DecompileError
from psioncrib.opl.decompiler.junk import Items, readings
from psioncrib.opl.decompiler.lift import Lifter
from psioncrib.opl.decompiler.names import Names
from psioncrib.opl.decompiler.printer import Printer
from psioncrib.opl.decompiler.prints import join_prints
from psioncrib.opl.decompiler.spelling import Speller
from psioncrib.opl.decompiler.structure import structure
from psioncrib.opl.frame import call_offsets
from psioncrib.opl.inspect.listing import Listing, plain
from psioncrib.opl.instructions import Data, Decoded, Instruction, decode
from psioncrib.opl.opcodes import SUFFIXES, Target, type_of
from psioncrib.opl.variables import Variables
from psioncrib.opl.words import (
    MAX_EXT,
    MAX_LINE,
    MAX_PATH,
    STEM,
    capitals,
    is_stored_name,
    keywords,
)

# An unused local leaves only a gap in its procedure's block of variables. We declare a stand-in
# to fill each gap, up to this many in one file.
MAX_UNUSED_LOCALS = 50_000


class Decompiler:
    """Decompiles the parts of one file, and gathers the warnings."""

    def __init__(self, module: ObjectFile, target: Target, unsafe: re.Pattern[str]) -> None:
        self.names = Names(module, target)
        self.warnings: list[str] = []
        self._target = target
        self._unsafe = unsafe
        self._speller = Speller(target)
        self._stand_ins_left = MAX_UNUSED_LOCALS

    def app(self, app: AppRecord) -> ast.AppBlock:
        """Return the APP block for an application's record, without any part that is not valid."""
        block = ast.AppBlock(app.name)
        stored = capitals(app.name)
        if (
            not is_stored_name(stored)
            or type_of(stored) != "real"
            or stored in keywords(self._target)
        ):
            block.name = "Unnamed"
            self.warnings.append(f"the application '{app.name}' has no valid name")
        type_ = app.type - (app.type >> 15 << 16)  # As a signed 16-bit number.
        if type_:
            block.settings["TYPE"] = ast.Constant("int", type_, "hex" if type_ > 9 else "plain")
        for word, text, most in (("PATH", app.path, MAX_PATH), ("EXT", app.extension, MAX_EXT)):
            if not text.isprintable() or len(text) > most:
                self.warnings.append(
                    f"the application's {word} '{text}' is not valid, so is left out"
                )
            elif text != ast.APP_DEFAULTS[word]:
                block.settings[word] = ast.Constant("str", text)
        return block

    def procedure(self, procedure: Procedure) -> list[str]:
        """Return a procedure's source lines, or a listing in remarks if it cannot be decompiled."""
        name, decoded = self.names.define(procedure.name), decode(procedure)
        errors = [str(fault) for fault in decoded.faults if not procedure.missing_bytes]
        for items in readings(procedure, decoded):
            try:
                lines = self._lines(name, procedure, items)
            except DecompileError as error:
                errors.append(str(error))
                continue
            if junk := sum(item.end - item.offset for item in items if isinstance(item, Data)):
                self._warn(procedure, f"has {counted(junk, 'byte')} of junk, kept in remarks")
            return lines
        self._warn(procedure, f"is only listed: {errors[0]}")
        return self._listed(name, procedure, decoded, errors[0])

    def _listed(self, name: str, procedure: Procedure, decoded: Decoded, error: str) -> list[str]:
        """Write a procedure as a listing in remarks.

        If it is whole and its variables can be declared, its bytes follow, so that it rebuilds.
        """
        remarks = [f"This could not be decompiled: {error}"]
        remarks += map(plain, Listing(procedure, decoded).rows())
        proc = ast.Proc(name)
        if not procedure.missing_bytes:
            with suppress(DecompileError):
                variables = self._variables(procedure, [])
                proc, _ = self._tree(name, procedure, [Data(0, len(procedure.code))], variables)
        proc.body[:0] = map(ast.Remark, remarks)
        return Printer().proc(proc)

    def _variables(self, procedure: Procedure, items: Items) -> Variables:
        names = self.names
        variables = Variables(procedure, items, names.variable, names.taken, self._stand_ins_left)
        if variables.fault:
            raise DecompileError(variables.fault)
        if variables.stand_ins > self._stand_ins_left:
            raise DecompileError(f"the file has over {MAX_UNUSED_LOCALS:,} unused locals")
        self._stand_ins_left -= variables.stand_ins
        return variables

    def _lines(self, name: str, procedure: Procedure, items: Items) -> list[str]:
        variables = self._variables(procedure, items)
        proc, changes = self._tree(name, procedure, items, variables)
        lines = Printer().proc(proc)
        too_long = "\n".join(line for line in lines if len(line) > MAX_LINE)
        if too_long:
            variables.shorten_names(Counter(re.findall(f"{STEM}[%&$]?", capitals(too_long))))
            lines = Printer(terse=True).proc(self._tree(name, procedure, items, variables)[0])
            if max(map(len, lines)) > MAX_LINE:
                raise DecompileError(f"a statement needs more than {MAX_LINE} characters")
        for change in sorted(changes):
            self._warn(procedure, change)
        return lines

    def _tree(
        self,
        name: str,
        procedure: Procedure,
        items: Items,
        variables: Variables,
    ) -> tuple[ast.Proc, set[str]]:
        lifter = Lifter(procedure, variables, self.names, self._unsafe)
        lifter.lift(items, cut_short=procedure.missing_bytes > 0)
        result = lifter.result or "real"
        self._speller.match(lifter.flats, procedure.max_stack, result)
        body = structure(join_prints(lifter.flats), lifter.end)
        if procedure.missing_bytes:
            body.append(
                ast.Remark(f"The file ends here, {counted(procedure.missing_bytes, 'byte')} short")
            )
        elif body[-1:] == [ast.Return()]:
            # The translator adds this RETURN at ENDP. If another RETURN comes just before, it does
            # so only when a line is between them, so a blank line is written.
            body.pop()
            if body and isinstance(body[-1], ast.Return):
                body.append(ast.Remark())
        proc = ast.Proc(
            name + SUFFIXES[result] if procedure.name_lost else name,
            [ast.Variable(each.name) for each in variables.parameters],
            [
                ast.Declaration(each.role, each.name, each.elements, each.max_length)
                for each in variables.declarations()
            ],
            body,
        )
        if any(isinstance(item, Data) for item in items):
            proc.least_stack = procedure.max_stack
            proc.hidden_uses = self._hidden_uses(procedure, items, variables)
        return proc, lifter.changes

    def _hidden_uses(
        self, procedure: Procedure, items: Items, variables: Variables
    ) -> list[ast.Variable | ast.Call]:
        """Return the externals and calls to declare in remarks, because junk hides their uses."""
        code = [item for item in items if isinstance(item, Instruction)]
        uses: list[ast.Variable | ast.Call] = []
        slots = (variables.find(each) for each in code if each.opcode.operands == ("slot",))
        used = [each for each in dict.fromkeys(slots) if each and each.role == "external"]
        if used != variables.externals:
            uses += (ast.Variable(each.name, each.array) for each in variables.externals)
        called = dict.fromkeys(each.number for each in code if each.opcode.operands == ("proc",))
        if list(called) != list(call_offsets(procedure.globals, procedure.calls)):
            for callee in procedure.calls:
                arguments: list[ast.Expression] = [ast.Constant("int", 0)] * callee.argument_count
                uses.append(ast.Call(self.names.procedure(callee.name), arguments))
        return uses

    def _warn(self, procedure: Procedure, words: str) -> None:
        self.warnings.append(f"procedure {procedure.name} {words}")
