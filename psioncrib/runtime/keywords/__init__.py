"""The keywords, by subject. Each opcode that is not an operator or a jump has one function.

    @keyword("gAT", on=WindowServer, cost=400)
    def g_at(server: WindowServer, x: int, y: int) -> None: ...

The first argument is `process.part(on)`: by default the process, and nothing if `on` is None.
Next come any logical file (0 to 3) and field names, and then the arguments in source order:

| In the opcode table | Given as |
|---|---|
| int, long, real, str | int, int, float, bytes |
| uint, addr.* | an int from 0 to 65535 |
| ref.* | a `Slot`; or for INPUT and EDIT a `Reference`, since that may be a field |
| ON, OFF | True, False |

Give defaults to the arguments that only some forms have. A function may also ask, by a keyword-only
parameter, for its procedure's `frame: Frame` or for `trapped: bool`.

An int or long result is cut to size, so an address may be unsigned. True is -1. Raise `OplError`
for what the machine raises. `cost` is in microseconds on a Series 3a; for more, `clock.charge`.
To wait, use `clock.wait` or `keyboard.key`; to act later, `clock.after`.
"""

import importlib
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from psioncrib.opl.opcodes import BY_NAME

if TYPE_CHECKING:
    from psioncrib.runtime.process import Process

# Modules of this package. They are imported in turn, only until a keyword is found.
SUBJECTS = (
    *("maths", "strings", "console", "keys", "control", "memory", "dates"),
    *("files", "data", "io", "system"),
    *("drawing", "lettering", "windows", "sprites"),
    *("dialogs", "menus", "notices"),
)

_Function = TypeVar("_Function", bound=Callable[..., object])
Part = Callable[["Process"], object]


class Keyword(NamedTuple):
    function: Callable[..., object]
    on: Part | None
    cost: int
    wants: tuple[str, ...]  # Its keyword-only parameters


_KEYWORDS: dict[str, Keyword] = {}


def _the_process(process: "Process") -> "Process":
    return process


def keyword(
    *names: str, on: Part | None = _the_process, cost: int = 100
) -> Callable[[_Function], _Function]:
    """`names` are those of opcodes. With `on=None` it must change nothing, and give what fits."""

    def register(function: _Function) -> _Function:
        code = function.__code__
        wants = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
        for name in names:
            assert name in BY_NAME and name not in _KEYWORDS, name
            _KEYWORDS[name] = Keyword(function, on, cost, wants)
        return function

    return register


def find_keyword(name: str) -> Keyword | None:
    for subject in SUBJECTS:
        if name in _KEYWORDS:
            break
        importlib.import_module(f"{__name__}.{subject}")
    return _KEYWORDS.get(name)
