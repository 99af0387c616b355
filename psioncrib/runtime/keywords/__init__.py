"""The keywords, by subject. Each opcode that is not an operator or a jump has one function.

    @keyword("gAT", on="server", cost=400)
    def g_at(server: WindowServer, x: int, y: int) -> None: ...

The first argument is the attribute of `ProcessState` that `on` names. By default it is the state
itself, and with `on=None` there is none.
Next come any logical file (0 to 3) and field names, and then the arguments in source order:

| Its kind in `opl/opcodes.py` | Given as |
|---|---|
| int, long, real, str | int, int, float, bytes |
| uint, or addr.TYPE (an address) | an int from 0 to 65535 |
| ref.TYPE (a variable) | a `Slot` to get and set; for INPUT and EDIT it may be a file's field |
| ON, OFF | True, False |

Give defaults to the arguments that only some forms have. A function may also ask, by a keyword-only
parameter, for its procedure's `frame: Frame` or for `trapped: bool`.

An int or long result is wrapped to its type, so 65535 gives -1. True is -1. Raise `OplError`
for what the machine raises. `cost` is in microseconds on a Series 3a; for more, `clock.charge`.
To wait, use `clock.wait` or `keyboard.key`; to act later, `clock.after`.
"""

import importlib
from collections.abc import Callable
from typing import TypeVar

from psioncrib.opl.opcodes import BY_NAME
from psioncrib.runtime.codegen.environment import Keyword
from psioncrib.runtime.state import ProcessState

# These modules of this package are imported in turn, only until a keyword is found.
SUBJECTS = (
    *("maths", "strings", "console", "keys", "control", "memory", "dates"),
    *("files", "data", "io", "system"),
    *("drawing", "lettering", "windows", "sprites"),
    *("dialogs", "menus", "notices"),
)
_IO_SUBJECTS = ("files", "data", "io")

_Function = TypeVar("_Function", bound=Callable[..., object])
_WHOLE_STATE = ""
# The key is the opcode's name. Each entry has the text that was given as `on`, in whose place
# `find_keyword` puts that attribute of a process.
KEYWORDS: dict[str, Keyword] = {}


def keyword(
    *names: str, on: str | None = _WHOLE_STATE, cost: int = 100
) -> Callable[[_Function], _Function]:
    """Register a function for the opcodes `names`.

    With `on=None` the function must be pure, and its result must fit its type.
    """

    def register(function: _Function) -> _Function:
        code = function.__code__
        wants = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
        does_io = function.__module__.rpartition(".")[2] in _IO_SUBJECTS
        for name in names:
            assert name in BY_NAME and name not in KEYWORDS, name
            KEYWORDS[name] = Keyword(function, on, cost, wants, does_io)
        return function

    return register


def find_keyword(state: ProcessState, name: str) -> Keyword | None:
    """Return the keyword of an opcode's name, with its first argument taken from `state`."""
    for subject in SUBJECTS:
        if name in KEYWORDS:
            break
        importlib.import_module(f"{__name__}.{subject}")
    found = KEYWORDS.get(name)
    if found is None or not isinstance(found.receiver, str):
        return found
    return found._replace(receiver=getattr(state, found.receiver) if found.receiver else state)
