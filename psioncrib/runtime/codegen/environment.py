"""What the code generator is given of the process whose code it makes."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from psioncrib.runtime.codegen.units import CompiledProcedure, Function
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.core.memory import Value

# A variable is bound to its address, a view of its values, and a view of an array's length.
Binding = tuple[int, object, object]


class Keyword(NamedTuple):
    """The function that carries out a keyword, and how to call it."""

    function: Callable[..., object]
    subject: object  # The function's first argument, or None for a pure function.
    cost: int  # The microseconds that it takes on a Series 3a.
    extras: tuple[str, ...]  # The names of its keyword-only parameters.
    does_io: bool = False  # Whether it adds to the clock's `io_count`.


class Tracer(Protocol):
    """A debugger. Code that is compiled with one calls it, and keeps every variable in memory."""

    def enter(
        self, unit: CompiledProcedure, frame: int, arguments: list[Value], externals: list[int]
    ) -> None:
        """A procedure has begun. `frame` and `externals` are addresses."""

    def before_statement(self, offset: int) -> None: ...

    def unwinding(self, error: BaseException) -> None:
        """An exception is about to leave the innermost procedure, whose variables still exist."""

    def leave(self) -> None: ...


class Environment(NamedTuple):
    """Everything outside itself that generated code can reach."""

    core: Core
    find_keyword: Callable[[str], Keyword | None]  # It takes an opcode's name.
    data_files: Callable[[], object]  # It returns the open data files, for their fields.
    globals: dict[str, Binding | None]  # The innermost global of each name and type.
    link: Callable[..., object]  # It takes the caller, a call site's name, and the arguments.
    by_name: Callable[[bytes, tuple[str, ...], str], Function]  # It finds the procedure for `@`.
    tracer: Tracer | None = None
