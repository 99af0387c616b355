"""OPP's macros. A name is any run of characters between delimiters, so `N` is not in `N%`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from psioncrib.opl.translator.preprocessor.reader import DirectiveError, check_length

WORD = r'[^\s();.,=+\-*/<>#:|!"]+'
# A word may begin with % only as a character constant, whose character can be a delimiter.
_TOKEN = re.compile(rf'"[^"]*"|%.|{WORD}|!!|\s+|.', re.DOTALL)
_DEFINITION = re.compile(rf"({WORD})(?:\(([^)]*)(\)?))?\s*(.*)", re.DOTALL)
_C_HEX = re.compile(r"0[xX]([0-9A-Fa-f]+)")
# Limits that stop runaway expansion: on nesting, and on steps of work for the whole source.
_MAX_DEPTH, _MAX_WORK = 64, 2_000_000


class Macro(NamedTuple):
    """What replaces a name: text, or a function of its arguments for a built-in macro."""

    parameters: tuple[str, ...] | None  # None if the name takes no brackets.
    body: str | Callable[..., str]


class _Token(NamedTuple):
    """A piece of a line, and the macros that it came from, which may not expand it again."""

    text: str
    made_by: frozenset[str] = frozenset()


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


class Macros(dict[str, Macro]):
    """The macros that are defined, by name."""

    _work = 0

    def define(self, definition: str) -> None:
        found = _DEFINITION.fullmatch(definition.rstrip())
        if not found:
            raise DirectiveError("#define takes a name")
        name, listed, closing_bracket, body = found.groups()
        parameters = None
        if listed is not None:
            parameters = tuple(map(str.strip, listed.split(","))) if listed.strip() else ()
            if not closing_bracket or not all(re.fullmatch(WORD, each) for each in parameters):
                raise DirectiveError(f"the parameters of {name} must be names, in brackets")
        self[name] = Macro(parameters, body)

    def add_built_in(self, name: str, count: int | None, body: Callable[..., str]) -> None:
        """Define a macro with `count` arguments, whose text is worked out each time it is used."""
        self[name] = Macro(None if count is None else ("",) * count, body)

    def expand(self, line: str) -> str:
        """Replace the macros in a line, and write C's | and 0x as OPL does."""
        return _text_of(self._expand(_tokens(line), 0))

    def _expand(self, tokens: list[_Token], depth: int) -> list[_Token]:
        done: list[_Token] = []
        length = 0
        pending = tokens[::-1]  # Reversed, so that pop() gives the next token.
        while pending:
            self._work += 1
            if depth > _MAX_DEPTH or self._work > _MAX_WORK:
                raise DirectiveError("the macros here take too long to expand", fatal=True)
            token = pending.pop()
            replacement = self._replacement(token, pending, depth)
            if replacement is None:
                done.append(token._replace(text=_as_opl(token.text)))
                length += len(token.text)
            else:
                made_by = token.made_by | {token.text}
                pending += (_Token(text, made_by | more) for text, more in reversed(replacement))
            check_length(max(length, len(pending)))
        return done

    def _replacement(self, name: _Token, pending: list[_Token], depth: int) -> list[_Token] | None:
        """Return what replaces a token, or None if it stays. Arguments are taken from `pending`."""
        if name.text not in self or name.text in name.made_by:
            return None
        parameters, body = self[name.text]
        arguments: list[list[_Token]] = []
        if parameters is not None:
            if next((each.text for each in reversed(pending) if each.text.strip()), "") != "(":
                return None
            arguments = _take_arguments(name.text, len(parameters), pending)
        if callable(body):
            return _tokens(body(*(_text_of(self._expand(each, depth + 1)) for each in arguments)))
        return self._substitute(body, dict(zip(parameters or (), arguments, strict=True)), depth)

    def _substitute(
        self, body: str, arguments: dict[str, list[_Token]], depth: int
    ) -> list[_Token]:
        """Put arguments into a body. `!name` quotes one, and `!!` joins it to its neighbour."""
        words = _TOKEN.findall(body)
        result: list[_Token] = []
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            if word == "!!" or (word == "!" and after in arguments):
                continue
            if word not in arguments:
                tokens = [_Token(word)]
            elif before == "!":
                tokens = [_Token(quoted(_text_of(arguments[word])))]
            elif "!!" in (before, after):
                tokens = arguments[word]
            else:
                tokens = self._expand(arguments[word], depth + 1)
            if before == "!!" and result:
                tokens = _tokens(result.pop().text + _text_of(tokens))
            result += tokens
            check_length(len(result))
        return result


def _tokens(text: str) -> list[_Token]:
    return [_Token(word) for word in _TOKEN.findall(text)]


def _text_of(tokens: list[_Token]) -> str:
    return "".join(token.text for token in tokens)


def _as_opl(word: str) -> str:
    if word == "|":
        return " OR "
    if hexadecimal := _C_HEX.fullmatch(word):
        digits = hexadecimal[1]
        return f"&{digits}" if len(digits) > 4 else f"${digits}"
    return word


def _take_arguments(name: str, wanted: int, pending: list[_Token]) -> list[list[_Token]]:
    """Remove a bracketed list from the end of `pending`, and return its items."""
    while pending.pop().text != "(":
        pass
    arguments: list[list[_Token]] = [[]]
    depth = 0
    while pending and (depth or pending[-1].text != ")"):
        token = pending.pop()
        depth += {"(": 1, ")": -1}.get(token.text, 0)
        if token.text == "," and depth == 0:
            arguments.append([])
        elif arguments[-1] or token.text.strip():
            arguments[-1].append(token)
    if not pending:
        raise DirectiveError(f"the arguments of {name} have no closing bracket")
    pending.pop()
    for argument in arguments:
        while argument and argument[-1].text.isspace():
            argument.pop()
    if wanted == 0 and arguments == [[]]:
        return []
    if len(arguments) != wanted:
        raise DirectiveError(f"the macro {name} takes {wanted}, not {len(arguments)}, arguments")
    return arguments
