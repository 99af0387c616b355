"""Rewrites what OPP adds to the language as plain OPL, a line at a time.

That is: pointers to STRUCTs, arrays of several dimensions, ++, += and so on, EXTERN and LIBPROC.
"""

import re
from math import prod
from typing import NamedTuple

from psioncrib.opl.translator.preprocessor.opp.structs import Struct, Structs, variable_key
from psioncrib.opl.translator.preprocessor.reader import DirectiveError
from psioncrib.opl.words import MAX_DEPTH

_STEM = r"[^\W\d]\w*"
_TOKEN = re.compile(
    rf"""
      "[^"]*" | %.                                  # A literal
    | @[%&$]?                                       # The start of a call by name
    | ->\s*{_STEM}[\#%&$@]?                         # A field of a STRUCT
    | [$&][0-9A-Fa-f]+ | [\d.]+(?:[Ee][-+]?\d+)?    # A number
    | (?:[A-Da-d]\.)?{_STEM}[%&$@]?:{{0,2}}         # A name, call or label
    | \+\+ | -- | [-+*/]= | \s+ | .
    """,
    re.VERBOSE | re.DOTALL,
)
_NAME = re.compile(rf"{_STEM}[%&$]?")
_CALL = re.compile(rf"{_STEM}[%&$]?:")
_DECLARATION = re.compile(
    rf"\s*(?:<\s*(?P<struct>\w+)\s*\*\s*>\s*)?(?P<name>{_NAME.pattern})(?:\((?P<sizes>.*)\))?\s*"
)

Tokens = list[str]


class _Variable(NamedTuple):
    """What OPP must remember of a declaration."""

    struct: Struct | None  # The STRUCT that the variable points to, if any.
    dimensions: tuple[int, ...]  # An array's sizes, given only if it has two or more.


class _Operand(NamedTuple):
    """A name with any index and field after it, as OPL. `end` is the index of the next token."""

    value: str
    end: int
    poke: str = ""  # For a field of a STRUCT, the start of the POKE statement that writes it.


class Extensions:
    """Rewrites lines as plain OPL, remembering what earlier lines declared and called."""

    def __init__(self, structs: Structs) -> None:
        self.procedure = ""  # The name of the procedure being read.
        self._structs = structs
        self._globals: dict[tuple[str, bool], _Variable] = {}
        self._locals: dict[tuple[str, bool], _Variable] = {}
        self._locals_of: dict[str, dict[tuple[str, bool], _Variable]] = {}  # By procedure.
        self._called: set[str] = set()
        self._skipping = False

    def skips(self, line: str) -> bool:
        """Return whether a line is part of a LIBPROC that no earlier line has called."""
        if heading := re.match(rf"(?i)\s*LIBPROC\s+({_STEM}[%&$@]?:)", line):
            self._skipping = variable_key(heading[1]) not in self._called
        if self._skipping and re.search(r"(?i)(^|[\s:])ENDP\s*$", line):
            self._skipping = False
            return True
        return self._skipping

    def return_to(self, procedure: str) -> None:
        """Read further lines as if they were in a procedure that has already been read."""
        self.procedure = procedure
        self._locals = self._locals_of.get(variable_key(procedure), {})

    def to_opl(self, line: str) -> str:
        """Return one line as plain OPL."""
        tokens = [_without_pointer_suffix(token) for token in _TOKEN.findall(line)]
        if tokens.count("(") > MAX_DEPTH:
            raise DirectiveError(f"this line has over {MAX_DEPTH} brackets")
        return ":".join(self._statement(statement) for statement in _split(tokens, ":"))

    def _statement(self, tokens: Tokens) -> str:
        start = 0
        while start < len(tokens) and _may_precede_a_statement(tokens[start]):
            start += 1
        prefix, tokens = "".join(tokens[:start]), tokens[start:]
        keyword = tokens[0].upper() if tokens else ""
        if keyword in ("PROC", "LIBPROC"):
            return prefix + self._heading(tokens[1:])
        if keyword in ("LOCAL", "GLOBAL", "EXTERN"):
            scope = self._locals if keyword == "LOCAL" else self._globals
            declared = ",".join(self._declare(each, scope) for each in _split(tokens[1:], ","))
            return prefix if keyword == "EXTERN" else f"{prefix}{tokens[0]} {declared} "
        if _NAME.match(keyword) and (assignment := self._assignment(tokens)):
            return prefix + assignment
        return prefix + self._expression(tokens)

    def _heading(self, tokens: Tokens) -> str:
        self.procedure = "".join(tokens).strip().partition(":")[0]
        self._locals = self._locals_of[variable_key(self.procedure)] = {}
        if "(" not in tokens:
            return "PROC" + "".join(tokens)
        opening = tokens.index("(")
        closing = _closing_bracket(tokens, opening)
        parameters = _split(tokens[opening + 1 : closing], ",")
        listed = ",".join(self._declare(each, self._locals) for each in parameters)
        return "".join(["PROC", *tokens[: opening + 1], listed, *tokens[closing:]])

    def _declare(self, tokens: Tokens, scope: dict[tuple[str, bool], _Variable]) -> str:
        """Record one variable, and return its declaration in OPL."""
        found = _DECLARATION.fullmatch("".join(tokens))
        if not found:
            return "".join(tokens)  # The translator will say what is wrong with it.
        name, listed = found["name"], found["sizes"]
        sizes = listed.split(",") if listed else []
        length = [sizes.pop()] if sizes and name.endswith("$") else []
        dimensions = tuple(map(_whole_number, sizes)) if len(sizes) > 1 else ()
        struct = self._structs.named(found["struct"]) if found["struct"] else None
        key = variable_key(name), bool(sizes)
        self._locals[key] = scope[key] = _Variable(struct, dimensions)
        if dimensions:
            sizes = [str(prod(dimensions))]
        return f"{name}({','.join(sizes + length)})" if listed else name

    def _assignment(self, tokens: Tokens) -> str | None:
        """Rewrite ++, --, += and so on, or an assignment to a field. Otherwise return None."""
        target = self._operand(tokens, 0)
        at = _skip_spaces(tokens, target.end)
        sign = tokens[at] if at < len(tokens) else ""
        if not (sign in ("++", "--", "+=", "-=", "*=", "/=") or (sign == "=" and target.poke)):
            return None
        value = self._expression(tokens[at + 1 :]).strip()
        if sign in ("++", "--"):
            if value:
                return None  # These are two ordinary signs, as in PRINT --1.
            value = f"{target.value}{sign[0]}1"
        elif sign != "=":
            value = f"{target.value}{sign[0]}({value})"
        return f"{target.poke}{value} " if target.poke else f"{target.value}={value} "

    def _expression(self, tokens: Tokens) -> str:
        parts = []
        at = 0
        while at < len(tokens):
            value, at, _ = self._operand(tokens, at)
            parts.append(value)
        return "".join(parts)

    def _operand(self, tokens: Tokens, at: int) -> _Operand:
        name, end = tokens[at], at + 1
        if _CALL.fullmatch(name):
            self._called.add(variable_key(name))
        if name.startswith("->"):
            raise DirectiveError("-> needs a variable that was declared as <struct*>name%")
        is_array = tokens[end : end + 1] == ["("]
        key = variable_key(name), is_array
        variable = self._locals.get(key) or self._globals.get(key)
        if not is_array and variable is None:
            return _Operand(name, end)
        value = name
        if is_array and _NAME.fullmatch(name):
            indexes, end = self._indexes(tokens, end)
            value += f"({_flat_index(name, indexes, variable)})"
        arrow = _skip_spaces(tokens, end)
        if variable and variable.struct and "".join(tokens[arrow : arrow + 1]).startswith("->"):
            return self._field(value, variable.struct, tokens, arrow)
        return _Operand(value, end)

    def _field(self, pointer: str, struct: Struct, tokens: Tokens, at: int) -> _Operand:
        name, end = tokens[at].removeprefix("->").strip(), at + 1
        field = struct.field(name)
        offset = str(field.offset)
        if field.is_array:
            indexes: list[str] = []
            if tokens[end : end + 1] == ["("]:
                indexes, end = self._indexes(tokens, end)
            if len(indexes) != 1:
                raise DirectiveError(f"the field {name} is an array, and needs one index")
            offset += f"+{field.size}*(({indexes[0]})-1)"
        address = pointer if offset == "0" else f"UADD({pointer},{offset})"
        letter = field.access_letter
        return _Operand(f" PEEK{letter}({address})", end, f"POKE{letter} {address},")

    def _indexes(self, tokens: Tokens, opening: int) -> tuple[list[str], int]:
        """Return the items of a bracketed list as OPL, and the number of the token after it."""
        closing = _closing_bracket(tokens, opening)
        items = _split(tokens[opening + 1 : closing], ",")
        return [self._expression(item) for item in items], closing + 1


def _flat_index(name: str, indexes: list[str], variable: _Variable | None) -> str:
    """Return what goes in a name's brackets. In memory, the last index changes fastest."""
    if variable is None or not variable.dimensions or len(indexes) == 1:
        return ",".join(indexes)
    if len(indexes) != len(variable.dimensions):
        raise DirectiveError(f"{name}() has {len(variable.dimensions)} dimensions")
    flat = f"({indexes[0]})"
    for size, index in zip(variable.dimensions[1:], indexes[1:], strict=True):
        flat = f"(({flat}-1)*{size}+({index}))"
    return flat[1:-1]


def _without_pointer_suffix(token: str) -> str:
    """Replace OPP's pointer suffix @ with %, since a pointer is a 16-bit integer here."""
    return token.replace("@", "%") if re.match(_STEM, token) else token


def _may_precede_a_statement(token: str) -> bool:
    return token.isspace() or token.endswith("::") or token.upper() in ("DO", "ELSE")


def _skip_spaces(tokens: Tokens, at: int) -> int:
    return at + 1 if at < len(tokens) and tokens[at].isspace() else at


def _split(tokens: Tokens, separator: str) -> list[Tokens]:
    """Split at each separator outside brackets, except at the colon of `@(name$):`."""
    parts: list[Tokens] = [[]]
    open_brackets: list[bool] = []  # Each says whether it holds the name for a call by name.
    after_call_by_name = False
    for at, token in enumerate(tokens):
        if token == separator and not open_brackets and not (after_call_by_name and token == ":"):
            parts.append([])
            continue
        after_call_by_name = False
        if token == "(":
            open_brackets.append(at > 0 and tokens[at - 1].startswith("@"))
        elif token == ")" and open_brackets:
            after_call_by_name = open_brackets.pop()
        parts[-1].append(token)
    return parts


def _closing_bracket(tokens: Tokens, opening: int) -> int:
    depth = 0
    for at in range(opening, len(tokens)):
        depth += {"(": 1, ")": -1}.get(tokens[at], 0)
        if depth == 0:
            return at
    raise DirectiveError("a bracket on this line is not closed")


def _whole_number(text: str) -> int:
    found = re.fullmatch(r"\s*(?:([0-9]{1,5})|\$([0-9A-Fa-f]{1,4}))\s*", text)
    if not found:
        raise DirectiveError(
            f"an array's size is a plain number, not {text.strip()}: try OPPEVAL()"
        )
    return int(found[1]) if found[1] else int(found[2], 16)
