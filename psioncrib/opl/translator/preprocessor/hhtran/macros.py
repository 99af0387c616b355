"""HHTRAN's macros. As in C, a name ends before `%`, `&` or `$`, and its case matters."""

import re
from collections.abc import Callable
from typing import NamedTuple

from psioncrib.opl.translator.preprocessor.reader import DirectiveError, check_length
from psioncrib.opl.translator.source import without_remark

NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_DEFINITION = re.compile(rf"({NAME.pattern})(?:\(([^)]*)(\)?))?\s*(.*)", re.DOTALL)
# A character constant such as %" or %( is matched whole, so it is not taken for punctuation.
_PART = re.compile(rf'{NAME.pattern}|(?<![\w)])%["(),]|"[^"]*"|[(),]')
_INSIDE_LITERAL = re.compile(r"(?:^|\W)(?:[%$&]|[0-9.]+)\Z")
# Limits that stop runaway expansion: on nesting, and on steps of work for the whole source.
_MAX_DEPTH, _MAX_WORK = 64, 4_000_000


class Macro(NamedTuple):
    """The text that replaces a name. `parameters` is None if the name takes no brackets."""

    parameters: tuple[str, ...] | None
    body: str


class Macros(dict[str, Macro]):
    """The macros that are defined, by name."""

    _work = 0

    def define(self, text: str) -> None:
        if not (found := _DEFINITION.fullmatch(text.rstrip())):
            raise DirectiveError("#define takes a name of letters, digits and _")
        name, listed, closed, body = found.groups()
        parameters = None
        if listed is not None:
            parameters = tuple(map(str.strip, listed.split(","))) if listed.strip() else ()
            if not closed or not all(map(NAME.fullmatch, parameters)):
                raise DirectiveError(f"the parameters of {name} must be names, in brackets")
        self[name] = Macro(parameters, body)

    def expand(self, line: str, warn: Callable[[str], None]) -> str:
        if self.keys().isdisjoint(NAME.findall(line)):
            return line
        code = without_remark(line)
        expanded = self._expand(code, (), warn)
        return expanded if code == line else f"{expanded} REM"

    def _expand(self, text: str, active: tuple[str, ...], warn: Callable[[str], None]) -> str:
        self._work += 1 + len(text) // 8
        if len(active) > _MAX_DEPTH or self._work > _MAX_WORK:
            raise DirectiveError("the macros here take too long to expand", fatal=True)
        done, at = "", 0
        while part := _PART.search(text, at):
            done += text[at : part.start()]
            name, at = part[0], part.end()
            if name not in self:
                done += name
                continue
            if name in active:
                raise DirectiveError(f"{name} is defined in terms of itself", fatal=True)
            if _INSIDE_LITERAL.search(done[-24:]):
                warn(f"{name} is replaced inside a number or character constant, as HHTRAN does")
            parameters, body = self[name]
            if parameters is not None:
                given, at = _arguments(name, len(parameters), text, at)
                values = (self._expand(each, (*active, ""), warn) for each in given)
                body = _substitute(body, dict(zip(parameters, values, strict=True)))
            done += self._expand(body, (*active, name), warn)
            check_length(len(done))
        return done + text[at:]


def _substitute(body: str, values: dict[str, str]) -> str:
    text = _PART.sub(lambda part: values.get(part[0], part[0]), body)
    check_length(len(text))
    return text


def _arguments(name: str, wanted: int, text: str, at: int) -> tuple[list[str], int]:
    """Return the arguments of a macro whose name ends at `at`, and where they end."""
    if not text[at:].lstrip().startswith("("):
        raise DirectiveError(f"the macro {name} needs brackets after it")
    given, depth, start = [], 0, text.index("(", at) + 1
    for part in _PART.finditer(text, start):
        if depth == 0 and part[0] in ",)":
            given.append(text[start : part.start()].strip())
            start = part.end()
        depth += {"(": 1, ")": -1}.get(part[0], 0)
        if depth < 0:
            given = [] if given == [""] and not wanted else given
            if len(given) != wanted:
                raise DirectiveError(
                    f"the macro {name} takes {wanted}, not {len(given)}, arguments"
                )
            return given, start
    raise DirectiveError(f"the arguments of {name} have no closing bracket")
