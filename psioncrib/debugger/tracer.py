"""Follows the program statement by statement, and decides where to stop it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from psioncrib.debugger.calls import Call, show
from psioncrib.debugger.expressions import Expression
from psioncrib.debugger.listing import Listing
from psioncrib.errors import PsioncribError
from psioncrib.opl.instructions import read_instruction
from psioncrib.opl.opcodes import BY_NAME
from psioncrib.runtime.codegen.units import CompiledProcedure, Module
from psioncrib.runtime.core.memory import Value
from psioncrib.runtime.errors import OplError
from psioncrib.runtime.failure import ProgramSource

_ONERR = BY_NAME["ONERR"]


@dataclass
class Breakpoint:
    """A place to stop: a procedure's first statement, or line `row` of the source `listing`."""

    description: str
    procedure: str = ""
    listing: Listing | None = None
    row: int = 0


@dataclass
class Watch:
    """An expression whose change stops the program. It ends when the call `owner` returns."""

    description: str
    expression: Expression
    owner: Call | None
    value: Value | list[Value] | None = None

    def look(self) -> Value | list[Value] | None:
        """Return the value, or None if it has none now, such as a field of a closed file."""
        try:
            return self.expression.read()
        except PsioncribError:
            return None


class DebugTracer:
    """Receives the runtime's reports of each call and statement, and stops the program.

    It calls `stop` with the reasons, and the program goes on when that returns. It calls
    `stop_at_end` with an error that is about to end the program.
    """

    def __init__(
        self,
        source: ProgramSource | None,
        stop: Callable[[list[str]], None],
        stop_at_end: Callable[[BaseException], None],
    ) -> None:
        self.calls: list[Call] = []
        self.breakpoints: dict[int, Breakpoint] = {}
        self.watches: dict[int, Watch] = {}
        self.numbers = count(1)  # Breakpoints and watches are numbered together.
        # The program stops at the next line whose depth of calls is at most this.
        self.stop_depth: float = float("inf")
        self.is_stopped = False  # While this is set, only the debugger's own expressions run.
        self._source = source
        self._stop, self._stop_at_end = stop, stop_at_end
        self._listings: dict[Module, Listing] = {}
        self._reasons: list[str] = []
        self._last_error: BaseException | None = None

    def listing(self, module: Module) -> Listing:
        if module not in self._listings:
            self._listings[module] = Listing(module.path.leaf, module.file, self._source)
        return self._listings[module]

    def enter(
        self, unit: CompiledProcedure, frame: int, arguments: list[Value], externals: list[int]
    ) -> None:
        listing = self.listing(unit.module)
        info = listing.info(unit.procedure.name)
        self.calls.append(Call(unit, listing, info, frame, arguments, externals))

    def leave(self) -> None:
        call = self.calls[-1]
        if not self.is_stopped:
            self._check_watches()
            for number, watch in list(self.watches.items()):
                if watch.owner is call:
                    del self.watches[number]
                    self._reasons.append(f"Watch {number} has ended, as its procedure has.")
        self.calls.pop()

    def before_statement(self, offset: int) -> None:
        call = self.calls[-1]
        row, is_first = call.info.lines.get(offset, 0), call.offset < 0
        # A loop on one line comes to that line again each time round.
        is_new_line = is_first or (row != 0 and (row != call.row or offset <= call.offset))
        if not self.is_stopped:
            self._check_watches()
        call.offset, call.row = offset, row or call.row
        if not self.is_stopped:
            if is_new_line:
                self._check_breakpoints(call, is_first=is_first)
            if self._reasons or (is_new_line and len(self.calls) <= self.stop_depth):
                self.stop()
        code = call.unit.procedure.code
        if code.startswith(_ONERR.encoding, offset):
            call.has_handler = bool(read_instruction(code, offset).targets)

    def unwinding(self, error: BaseException) -> None:
        """Stop at an exception that will end the program, while its calls can still be seen."""
        is_handled = isinstance(error, OplError) and any(call.has_handler for call in self.calls)
        if error is self._last_error or is_handled or self.is_stopped:
            return
        self._last_error = error
        self.is_stopped = True  # Never cleared, since the program cannot go on.
        self._stop_at_end(error)

    def stop(self) -> None:
        reasons, self._reasons = self._reasons, []
        self.is_stopped = True
        self._stop(reasons)
        self.is_stopped = False

    def _check_breakpoints(self, call: Call, *, is_first: bool) -> None:
        for number, each in self.breakpoints.items():
            is_at_row = each.listing is call.listing and each.row == call.row
            if is_at_row or (is_first and each.procedure == call.unit.procedure.name):
                self._reasons.append(f"Breakpoint {number}")

    def _check_watches(self) -> None:
        self.is_stopped = True
        for number, watch in self.watches.items():
            value = watch.look()
            if value is not None and value != watch.value:
                changer = next(call for call in reversed(self.calls) if call.offset >= 0)
                change = _describe_change(watch.description, watch.value, value)
                self._reasons.append(f"Watch {number}: {change}, after {changer.describe()}")
                watch.value = value
        self.is_stopped = False


def _describe_change(name: str, old: Value | list[Value] | None, new: Value | list[Value]) -> str:
    if isinstance(old, list) and isinstance(new, list):
        for index, (before, after) in enumerate(zip(old, new, strict=False), 1):
            if before != after:
                return _describe_change(f"{name.removesuffix('()')}({index})", before, after)
    if old is None:
        return f"{name} is now {show(new)}"
    return f"{name} changed from {show(old)} to {show(new)}"
