"""The code generator's model of OPL's stack, on which values are Python expressions."""

from collections.abc import Callable
from math import trunc
from typing import NamedTuple, NoReturn

from psioncrib.opl.opcodes import SIZES, TYPES
from psioncrib.runtime.codegen.environment import Environment
from psioncrib.runtime.codegen.units import Frame
from psioncrib.runtime.core.memory import Slot, storable
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.numeric.arithmetic import (
    add,
    divide,
    multiply,
    overflow,
    quotient,
    whole_power,
)
from psioncrib.runtime.numeric.functions import power

# Generated code calls these by their own names.
_HELPERS: tuple[Callable[..., object], ...] = (
    *(len, abs, trunc, OplError, Slot, Frame, storable),
    *(add, multiply, divide, quotient, whole_power, overflow, power),
)
RANGES = {"int": (-0x8000, 0x7FFF), "long": (-0x8000_0000, 0x7FFF_FFFF)}
# These are sizes on OPL's stack: of a variable's reference, and of an empty string.
_REFERENCE_SIZE, _EMPTY_STRING_SIZE = 6, 2
_MAX_EXPRESSION = 120  # A longer expression gets a temporary, to keep Python's parser shallow.


class DamageError(Exception):
    """The Q-code is damaged: no translator would have made this instruction."""


class ExposedError(Exception):
    """The procedure takes a variable's address, so its variables cannot be Python locals."""


class Line(NamedTuple):
    """A line of generated Python, with the Q-code offset that it came from."""

    text: str
    offset: int | None = None
    indent: int = 0


class Term(NamedTuple):
    """A Python expression that can neither fail nor change anything, and needs no brackets."""

    type: str  # The OPL type, or "any" for a call's result until something uses it.
    text: str
    bounds: tuple[int, int] | None = None  # An integer's range, if narrower than its type's.
    # If the value is always -1 or 0, a Python condition that is true for -1.
    test: str | None = None
    changeable: bool = False  # Whether the expression reads a variable.
    in_range: bool = False  # Whether a real is known to be in the range that a variable holds.
    real_constant: float | None = None  # A real's value, if it is known before the code runs.
    site: str = ""  # The name of the call site that gave the value.

    @property
    def low(self) -> int:
        return (self.bounds or RANGES[self.type])[0]

    @property
    def high(self) -> int:
        return (self.bounds or RANGES[self.type])[1]

    @property
    def is_constant(self) -> bool:
        """Whether an integer can have only one value."""
        return self.low == self.high

    @property
    def truth(self) -> str:
        return self.test or self.text


class VariableRef(NamedTuple):
    """A variable, element or field that code refers to, as Python expressions that reach it."""

    type: str
    place: str = ""  # What Python assigns to. A field, or a string in OPL's memory, has none.
    address: str = ""  # The address in OPL's memory, or "" if it is not kept there.
    max_length: str = "0"
    field: str = ""  # The expression for a data file's field.
    # True for an array's element while the procedure's scalars are Python locals. Through its
    # address, PEEK and POKE would expect to find those too.
    hidden: bool = False

    def exposed(self) -> "VariableRef":
        """Return this variable for a use that needs its address, or raise if it has none."""
        if self.field:
            raise DamageError("a field where a variable is needed")
        if self.hidden or not self.address:
            raise ExposedError
        return self


def _fail(code: int, name: str = "", detail: str = "") -> NoReturn:
    raise OplError(code, name, detail=detail)


class Namespace:
    """The globals of one generated function."""

    def __init__(self, environment: Environment) -> None:
        core = environment.core
        self.values: dict[str, object] = {
            "__builtins__": {},
            **{each.__name__: each for each in _HELPERS},
            "fail": _fail,
            "core": core,
            "clock": core.clock,
            "memory": core.memory,
            "octets": core.memory.bytes,
            "string": core.memory.string,
            "set_string": core.memory.set_string,
            "take_cell": core.heap.take_cell,
            "release_cell": core.heap.release_cell,
            "by_name": environment.by_name,
            "opl_globals": environment.globals,
        }
        self._known: dict[int, str] = {}

    def of(self, value: object) -> str:
        """Return the name of a global that holds `value`, adding one if need be."""
        if id(value) not in self._known:
            name = self._known[id(value)] = f"k{len(self._known)}"
            self.values[name] = value
        return self._known[id(value)]


class Stack:
    """OPL's stack during one block, as Python expressions.

    An operation that can fail is emitted at once into `lines`, so errors happen in OPL's order.
    """

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.offset = 0
        self.result_types: dict[
            str, str
        ] = {}  # This has the type that each call's result was used as.
        self._items: list[Term | VariableRef] = []
        self._steady = 0  # This many items at the bottom are known to read no variable.
        self._temporaries = 0

    def __len__(self) -> int:
        return len(self._items)

    def size(self) -> int:
        """Return the stack's size in bytes on the machine, counting strings as empty."""
        return sum(
            SIZES.get(each.type, _EMPTY_STRING_SIZE) if isinstance(each, Term) else _REFERENCE_SIZE
            for each in self._items
        )

    def begin(self, offset: int) -> None:
        self.offset = offset
        if not self._items:
            self._temporaries = 0

    def emit(self, text: str, indent: int = 0) -> None:
        self.lines.append(Line(text, self.offset, indent))

    def require(self, condition: str, code: Err) -> None:
        self.emit(f"if not ({condition}): fail({code:d})")

    def temporary(self, text: str) -> str:
        """Emit an assignment of `text` to a new local, and return the local's name."""
        self._temporaries += 1
        self.emit(f"t{self._temporaries} = {text}")
        return f"t{self._temporaries}"

    def in_temporary(self, term: Term) -> Term:
        """Return `term` in a temporary, so that later assignments cannot change it."""
        return term._replace(text=self.temporary(term.text), test=None, changeable=False)

    def simple(self, term: Term) -> Term:
        """Return `term` as a name or number, which is cheap to mention twice."""
        without_sign = term.text.strip("(-)")  # A negative number is written as "(-5)".
        return term if without_sign.isalnum() else self.in_temporary(term)

    def storable(self, term: Term) -> Term:
        """Return `term`, after emitting a check that a real is in a variable's range."""
        if term.type == "real" and not term.in_range:
            term = self.simple(term)
            self.emit(f"if not 1e-99 <= abs({term.text}) < 1e100: storable({term.text})")
        return term

    def freeze_variables(self) -> None:
        """Put each term that reads a variable in a temporary, before code that may assign."""
        for index in range(self._steady, len(self._items)):
            if isinstance(item := self._items[index], Term) and item.changeable:
                self._items[index] = self.in_temporary(item)
        self._steady = len(self._items)

    def push(self, item: Term | VariableRef) -> None:
        if isinstance(item, Term) and len(item.text) > _MAX_EXPRESSION:
            item = self.in_temporary(item)
        self._items.append(item)

    def pop(self, type_: str, default_type: str = "real") -> Term:
        """Pop a value of `type_`, which may be "any".

        A call's result has no type until now. It gets `type_`, or for "any" the `default_type`.
        """
        term = self._pop()
        if not isinstance(term, Term) or (type_ != term.type and "any" not in (type_, term.type)):
            raise DamageError("a value of the wrong type")
        if term.type == "any":
            self.result_types[term.site] = default_type if type_ == "any" else type_
            return term._replace(type=self.result_types[term.site])
        return term

    def pop_target(self, type_: str) -> VariableRef:
        target = self._pop()
        allowed = TYPES[:3] if type_ == "num" else (type_,)
        if not isinstance(target, VariableRef) or target.type not in allowed:
            raise DamageError("a variable of the wrong type")
        return target

    def _pop(self) -> Term | VariableRef:
        if not self._items:
            raise DamageError("too few values")
        self._steady = min(self._steady, len(self._items) - 1)
        return self._items.pop()


def integer_term(type_: str, value: int) -> Term:
    return Term(type_, f"({value:d})" if value < 0 else f"{value:d}", (value, value))
