"""Generates the code for a procedure's statements, and assembles it into bytes."""

from dataclasses import replace
from itertools import accumulate

from psioncrib.formats.procedure import Procedure
from psioncrib.formats.proctable import MAX_CODE_SIZE
from psioncrib.opl import syntax as ast
from psioncrib.opl.instructions import Operand, encode
from psioncrib.opl.opcodes import BY_NAME, Target, type_of
from psioncrib.opl.translator.coder import Coder, JumpTarget, PendingOperand, Step
from psioncrib.opl.translator.diagnostics import Report, SourceError
from psioncrib.opl.translator.scope import Scope, Symbol

_MAX_JUMP = 0x7FFF
# A pseudo-opcode for bytes that are copied into the code as they are. Its operand is their hex.
RAW_CODE = replace(BY_NAME["const.str"], name="bytes")


def translate_procedure(proc: ast.Proc, scope: Scope, target: Target, report: Report) -> Procedure:
    """Return a procedure's code and tables. Errors go into `report`, and names into `scope`."""
    coder = StatementCoder(scope, target, report, type_of(proc.name))
    coder.procedure(proc)
    procedure = Procedure(name=proc.name)
    with report.collecting_errors():
        procedure = scope.lay_out(proc)
        if not report.errors:
            code = _assemble(coder.steps, proc)
            procedure = replace(procedure, code=code, max_stack=max(coder.peak, proc.least_stack))
    return procedure


def stack_needed(statement: ast.Statement, target: Target, result: str) -> int:
    """Return the stack bytes that a statement needs, in a procedure that returns `result`."""
    coder = StatementCoder(Scope(), target, Report([]), result)
    coder.block([statement])
    return coder.peak


class StatementCoder(Coder):
    """Turns the statements of one procedure into steps."""

    def __init__(self, scope: Scope, target: Target, report: Report, result: str) -> None:
        super().__init__(scope, target)
        self._report = report
        self._result = result
        self._labels: dict[str, JumpTarget] = {}
        self._references: list[ast.Label] = []
        self._loop: dict[str, JumpTarget] = {}  # The keys are BREAK and CONTINUE.

    def procedure(self, proc: ast.Proc) -> None:
        """Declare a procedure's names, and generate the code for its body."""
        for parameter in proc.parameters:
            with self._report.collecting_errors():
                self._scope.add_parameter(parameter)
        for declaration in proc.declarations:
            with self._report.collecting_errors():
                self._scope.declare(declaration)
        for use in proc.hidden_uses:
            with self._report.collecting_errors():
                if isinstance(use, ast.Call):
                    self._scope.call(use)
                else:
                    self._scope.variable(use)
        self.block(proc.body)
        if not (proc.body and isinstance(proc.body[-1], ast.Return | ast.RawCode)):
            self.block([ast.Return(at=proc.end)])
        self._check_labels()

    def block(self, statements: list[ast.Statement]) -> None:
        for statement in statements:
            self.depth = 0
            try:
                self._statement(statement)
            except SourceError as error:
                self._report.error(error.at, str(error), error.see)

    def _check_labels(self) -> None:
        for label in self._references:
            if self._labels[label.name].step is None:
                message = f"this procedure has no label {label.name.lower()}::"
                self._report.error(label.at, message)

    def _statement(self, node: ast.Statement) -> None:
        match node:
            case ast.Assign(target, value):
                type_ = self.reference(target)
                self.value_as(value, type_, "this assignment")
                self.emit(f"store.{type_}")
            case ast.Command():
                self._command(node)
            case ast.Function() | ast.Call() | ast.CallByName():
                self.action(node)
            case ast.Print():
                self._print(node)
            case ast.If():
                self._if(node)
            case ast.Loop():
                self._loop_statement(node)
            case ast.RawCode(code):
                self.steps.append((RAW_CODE, (code.hex(),)))
            case ast.Return(None):
                self.emit(f"RETURN.empty.{self._result}")
            case ast.Return(value) if value is not None:
                self.value_as(value, self._result, "this procedure's RETURN")
                self.emit("RETURN")
            case _:
                self._jump(node)

    def _jump(self, node: ast.Statement) -> None:
        match node:
            case ast.LoopJump(keyword):
                self.emit("GOTO", self._loop[keyword])
            case ast.Label(name):
                if (mark := self._labels.setdefault(name, JumpTarget())).step is not None:
                    raise SourceError(node.at, f"the label {name.lower()}:: is used twice")
                self._place(mark)
            case ast.Jump(keyword, label):
                self.emit(keyword, self._refer(label) if label else JumpTarget(len(self.steps)))
            case ast.Vector(selector, labels):
                self.value_as(selector, "int", "VECTOR")
                self.emit("VECTOR", [self._refer(label) for label in labels])

    def _command(self, node: ast.Command) -> None:
        opcode, operands = self.keyword(node)
        if node.keyword == "LOADM":
            self._scope.loads_modules = True
        self._scope.opened_fields.update(node.fields)
        if node.file is not None:
            operands = (node.file, node.fields) if "fields" in opcode.operands else (node.file,)
        if node.trap:
            self.emit("TRAP")
        self.steps.append((opcode, operands))

    def _print(self, node: ast.Print) -> None:
        for value, separator in node.items:
            self.emit(f"{node.keyword}.{self.value(value)}")
            self.depth = 0
            if separator == ",":
                self.emit(f"{node.keyword}.comma")
        newline = f"{node.keyword}.newline"
        if newline in BY_NAME and not (node.items and node.items[-1].separator):
            self.emit(newline)

    def _if(self, node: ast.If) -> None:
        end = JumpTarget()
        for arm in node.arms:
            following = JumpTarget()
            self._test(arm.condition, following)
            self.block(arm.body)
            if arm is not node.arms[-1] or node.otherwise is not None:
                self.emit("GOTO", end)
            self._place(following)
        self.block(node.otherwise or [])
        self._place(end)

    def _loop_statement(self, node: ast.Loop) -> None:
        top, out, outer = JumpTarget(len(self.steps)), JumpTarget(), self._loop
        test = top if node.keyword == "WHILE" else JumpTarget()
        self._loop = {"BREAK": out, "CONTINUE": test}
        if test is top:
            self._test(node.arm.condition, out)
            self.block(node.arm.body)
            self.emit("GOTO", top)
        else:
            self.block(node.arm.body)
            self._place(test)
            self._test(node.arm.condition, top)
        self._place(out)
        self._loop = outer

    def _test(self, condition: ast.Expression, otherwise: JumpTarget) -> None:
        self.depth = 0
        with self._report.collecting_errors():
            type_ = self.value(condition)
            if type_ == "str":
                raise SourceError(condition.at, "a condition is a number, not a string")
            if type_ != "int":
                self.emit(f"const.{type_}", 0)
                self.emit(f"ne.{type_}")
        self.emit("jumpfalse", otherwise)

    def _refer(self, label: ast.Label) -> JumpTarget:
        self._references.append(label)
        return self._labels.setdefault(label.name, JumpTarget())

    def _place(self, mark: JumpTarget) -> None:
        mark.step = len(self.steps)


def _assemble(steps: list[Step], proc: ast.Proc) -> bytes:
    """Encode the steps. Jumps have a fixed size, so a pass with no distances gives each offset."""
    jumps = [n for n, (opcode, _) in enumerate(steps) if opcode.operands in (("rel",), ("table",))]
    parts = [encode_without_jumps(step) for step in steps]
    offsets = list(accumulate(map(len, parts), initial=0))

    def distance(mark: JumpTarget, origin: int) -> int:
        assert mark.step is not None
        if not -_MAX_JUMP - 1 <= (far := offsets[mark.step] - origin) <= _MAX_JUMP:
            message = f"a jump in this procedure spans more than {_MAX_JUMP:,} bytes: split it"
            raise SourceError(proc.at, message)
        return far

    if offsets[-1] > MAX_CODE_SIZE:
        message = f"this procedure needs {offsets[-1]:,} bytes; the limit is {MAX_CODE_SIZE:,}"
        raise SourceError(proc.at, message)
    for number in jumps:
        (opcode, (to,)), origin = steps[number], offsets[number]
        if isinstance(to, JumpTarget):
            parts[number] = encode(opcode, distance(to, origin))
        elif isinstance(to, list):
            parts[number] = encode(opcode, tuple(distance(mark, origin) for mark in to))
    return b"".join(parts)


def encode_without_jumps(step: Step) -> bytes:
    """Return an instruction's bytes, with 0 for the distance of any jump."""
    opcode, operands = step
    if opcode is RAW_CODE:
        return bytes.fromhex(str(operands[0]))
    return encode(opcode, *map(_first_pass, operands))


def _first_pass(operand: PendingOperand) -> Operand:
    if isinstance(operand, Symbol):
        return operand.offset
    if isinstance(operand, list):
        return (0,) * len(operand)
    return 0 if isinstance(operand, JumpTarget) else operand
