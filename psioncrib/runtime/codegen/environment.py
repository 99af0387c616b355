"""What generated code is given of the process that runs it."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from psioncrib.runtime.codegen.units import CompiledProcedure, Function
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.core.memory import Value

# Generated code reaches a variable through its address in OPL's memory and two memoryviews there:
# one of its numbers, or None for a string, and one of an array's length, or None for a scalar.
Binding = tuple[int, object, object]


class Keyword(NamedTuple):
    """The function that carries out a keyword, and how to call it."""

    function: Callable[..., object]
    receiver: object  # The first argument, such as the window server. None for a pure function.
    cost: int  # The microseconds that it takes on a Series 3a.
    extras: tuple[str, ...]  # The names of its keyword-only parameters.
    does_io: bool = False  # Whether it uses a file or device, during which keys are noticed.


class Tracer(Protocol):
    """A debugger. Code that is compiled with one calls it, and keeps every variable in memory."""

    def enter(
        self, unit: CompiledProcedure, frame: int, arguments: list[Value], externals: list[int]
    ) -> None:
        """Note that a procedure has begun. `frame` and `externals` are addresses."""

    def before_statement(self, offset: int) -> None: ...

    def unwinding(self, error: BaseException) -> None:
        """Note that an error is leaving the innermost procedure, whose variables still exist."""

    def leave(self) -> None: ...


class Environment(NamedTuple):
    """Everything outside itself that generated code can reach."""

    core: Core
    find_keyword: Callable[[str], Keyword | None]  # Finds a keyword by its opcode's name.
    data_files: Callable[[], object]  # Returns the open data files, for their fields.
    # OPL's GLOBALs last only while their procedure runs, and hide those of its callers.
    # This has the one that is now visible for each name and type.
    globals: dict[str, Binding | None]
    # Finds and calls a call site's procedure, the first time that the site is reached. It takes the
    # caller, the site's name, and the arguments.
    link: Callable[..., object]
    # Finds the procedure for `@(name$):`, a call whose name is worked out as the program runs.
    by_name: Callable[[bytes, tuple[str, ...], str], Function]
    tracer: Tracer | None = None
