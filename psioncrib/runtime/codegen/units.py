"""A module as it is loaded, and a procedure as it is compiled."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.procedure import Procedure
from psioncrib.runtime.core.memory import Value
from psioncrib.runtime.files.names import FileName

UNIT = "unit"  # Generated code has its `CompiledProcedure` in a global of this name.

# A compiled procedure's first argument is how many bytes of OPL's stack are in use.
Function = Callable[..., Value]


class CallSite(NamedTuple):
    """A call site: the name, argument types and result type that the caller expects."""

    name: str
    arguments: tuple[str, ...]
    result: str


class Module:
    """A loaded object file, with those of its procedures that have been compiled."""

    def __init__(self, path: FileName, file: ObjectFile) -> None:
        self.path = path
        self.file = file
        self.procedures = {each.name: each for each in reversed(file.procedures)}
        self.units: dict[str, CompiledProcedure] = {}


@dataclass(eq=False)
class CompiledProcedure:
    """A procedure that has been compiled to a Python function."""

    module: Module
    procedure: Procedure
    function: Function
    namespace: dict[str, object]  # The function's globals, which include one for each site.
    sites: dict[str, CallSite]
    # A RETURN of the wrong type adds that type here as it runs. This is None if there is no such
    # RETURN.
    wrong_returns: list[str] | None
    offsets: list[int | None] = field(repr=False)  # The Q-code offset of each Python line.

    @property
    def title(self) -> str:
        return f"{self.module.path.name}\\{self.procedure.name}"


class Frame:
    """One call of a procedure, and what must be undone when it ends, such as its ESCAPE OFF."""

    def __init__(self) -> None:
        self._actions: dict[object, Callable[[], None]] = {}

    def on_leave(self, key: object, action: Callable[[], None]) -> None:
        """Run `action` when the procedure is left in any way, unless `key` has one already."""
        self._actions.setdefault(key, action)

    def leave(self) -> None:
        for action in self._actions.values():
            action()
