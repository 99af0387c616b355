"""Writes a syntax tree as OPL, with brackets only where they are needed."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from psioncrib.formats.common import ENCODING
from psioncrib.opl import syntax as ast
from psioncrib.opl.instructions import FILES
from psioncrib.opl.opcodes import SUFFIXES
from psioncrib.opl.reals import spell_real
from psioncrib.opl.remarks import hex_remarks
from psioncrib.opl.words import MAX_LINE, sized

INDENT = "  "
WIDTH = 76  # A list that may be split over lines is split at this column.
_ENDS_IN_NAME = re.compile(r"[^\W\d][^\W_]*\Z")


class Printer:
    """Prints a tree. `terse` makes it as short as possible, for lines that would be too long."""

    def __init__(self, *, terse: bool = False) -> None:
        self._terse = terse

    def app(self, app: ast.AppBlock) -> list[str]:
        settings = (f"{INDENT}{word} {self._text(each)}" for word, each in app.settings.items())
        return [f"APP {app.name}", *settings, "ENDA"]

    def proc(self, proc: ast.Proc) -> list[str]:
        lines = [f"PROC {proc.name.lower()}:{self._bracketed(proc.parameters)}"]
        lines += (INDENT + line for line in self._declarations(proc.declarations))
        if proc.least_stack:
            lines.append(f"{INDENT}REM @stack {proc.least_stack}")
        for use in proc.hidden_uses:
            if isinstance(use, ast.Call):
                lines.append(f"{INDENT}REM @calls {use.name.lower()}: {len(use.arguments)}")
            else:
                lines.append(f"{INDENT}REM @external {self._text(use)}")
        self._block(proc.body, lines, INDENT)
        return [*lines, "ENDP"]

    def _declarations(self, declarations: list[ast.Declaration]) -> Iterator[str]:
        for keyword, alike in groupby(declarations, key=lambda each: each.keyword):
            for row in _rows(sized(each.name, each.elements, each.max_length) for each in alike):
                yield f"{keyword} {','.join(row)}"

    def _block(self, statements: list[ast.Statement], lines: list[str], indent: str) -> None:
        def add(text: str) -> None:
            room = max(MAX_LINE - len(text), 0)  # A long line loses some of its indent.
            lines.append(indent[:room] + text if text else "")

        for node in statements:
            if isinstance(node, ast.If):
                for arm in node.arms:
                    add(f"{'IF' if arm is node.arms[0] else 'ELSEIF'} {self._text(arm.condition)}")
                    self._block(arm.body, lines, indent + INDENT)
                if node.otherwise is not None:
                    add("ELSE")
                    self._block(node.otherwise, lines, indent + INDENT)
                add("ENDIF")
            elif isinstance(node, ast.Loop):
                condition, is_do = self._text(node.arm.condition), node.keyword == "DO"
                add("DO" if is_do else f"WHILE {condition}")
                self._block(node.arm.body, lines, indent + INDENT)
                add(f"UNTIL {condition}" if is_do else "ENDWH")
            elif isinstance(node, ast.Label):
                lines.append(f"{node.name.lower()}::")
            else:
                for text in self._simple(node):
                    add(text)

    def _simple(self, node: ast.Statement) -> list[str]:
        match node:
            case ast.Assign(target, value):
                return [f"{self._text(target)}={self._text(value)}"]
            case ast.Command(keyword, arguments, trap, file, fields):
                words = [*map(self._text, arguments), *([] if file is None else [FILES[file]])]
                listed = ",".join([*words, *map(str.lower, fields)])
                command = f"{keyword} {listed}" if listed else keyword
                return [f"TRAP {command}" if trap else command]
            case ast.Print():
                return self._print(node)
            case ast.Return(value):
                return ["RETURN" if value is None else f"RETURN {self._text(value)}"]
            case ast.LoopJump(keyword):
                return [keyword]
            case ast.Jump(keyword, label):
                return [f"{keyword} {label.name.lower()}::" if label else f"{keyword} OFF"]
            case ast.Vector(selector, labels):
                rows = _rows(label.name.lower() for label in labels)
                return [
                    f"VECTOR {self._text(selector)}",
                    *(INDENT + ",".join(r) for r in rows),
                    "ENDV",
                ]
            case ast.RawCode(code):
                return hex_remarks("bytes", code)
            case ast.Remark(text):
                return [f"REM {text}"[:MAX_LINE] if text else ""]
        assert isinstance(node, ast.Action)
        return [self._text(node)]

    def _print(self, node: ast.Print) -> list[str]:
        """Print a PRINT. A long one is split, since a final separator continues the line."""
        texts = (self._text(value) + separator for value, separator in node.items)
        lines = [f"{node.keyword} {''.join(row)}" for row in _rows(texts)] or [node.keyword]
        if node.keyword == "gPRINT":  # gPRINT has no newline for a semicolon to hold back.
            return [line.removesuffix(";") for line in lines]
        return lines

    def _text(self, node: ast.Expression, least: int = 0) -> str:
        """Print an expression, in brackets if it binds more loosely than the level `least`."""
        match node:
            case ast.Variable(name, array, index):
                if not array:
                    return name.lower()
                return f"{name.lower()}({'' if index is None else self._text(index)})"
            case ast.Constant():
                return self._constant(node)
            case ast.Binary():
                text = self._percent(node) if node.percent else self._binary(node)
                return f"({text})" if ast.BINARY[node.operator].level < least else text
            case ast.Function(keyword, arguments):
                return keyword + self._bracketed(arguments)
            case ast.Call(name, arguments):
                return f"{name.lower()}:{self._bracketed(arguments)}"
            case ast.Unary(operator, operand):
                text = self._join("", operator, self._text(operand, ast.UNARY_LEVEL))
                return f"({text})" if least > ast.UNARY_LEVEL else text
        return self._other_text(node)

    def _other_text(self, node: ast.Expression) -> str:
        match node:
            case ast.CallByName(type_, name, arguments):
                return f"@{SUFFIXES[type_]}({self._text(name)}):{self._bracketed(arguments)}"
            case ast.FileField(file, name):
                return f"{FILES[file]}.{name.lower()}"
            case ast.CalcMemory(number):
                return f"M{number}"
            case ast.Address(value):
                return f"#{self._text(value)}"
            case ast.Bracketed(inner):
                return f"({self._text(inner)})"
        assert isinstance(node, ast.Switch)
        return node.word

    def _binary(self, node: ast.Binary) -> str:
        level = ast.BINARY[node.operator].level
        power = level == ast.POWER_LEVEL
        left = self._text(node.left, ast.ATOM_LEVEL if power else level)
        right = self._text(node.right, ast.UNARY_LEVEL if power else level + 1)
        return self._join(left, node.operator, right)

    def _percent(self, node: ast.Binary) -> str:
        """Write a percentage, such as `a+b%` for a plus b per cent."""
        # The sign applies to the nearest binary operator, so any on the right need brackets.
        core = node.right
        while isinstance(core, ast.Unary):
            core = core.operand
        right = self._text(node.right, ast.ATOM_LEVEL if isinstance(core, ast.Binary) else 0)
        left = self._text(node.left, ast.BINARY[node.operator].level)
        return f"{left}{node.operator}{right}{' %' if _ENDS_IN_NAME.search(right) else '%'}"

    def _join(self, left: str, operator: str, right: str) -> str:
        if not operator.isalpha():
            return left + operator + right
        before = "" if not left or (self._terse and left[-1] in ')"%&$') else " "
        after = "" if self._terse and right[0] in '("-' else " "
        return left + before + operator + after + right

    def _bracketed(self, arguments: Iterable[ast.Expression]) -> str:
        listed = ",".join([self._text(argument) for argument in arguments])
        return f"({listed})" if listed else ""

    def _constant(self, node: ast.Constant) -> str:
        value = node.value
        if isinstance(value, str):
            return '"' + value.replace('"', '""') + '"'
        if isinstance(value, float):
            return spell_real(value, terse=self._terse) or str(value)
        if node.type == "int" and value >= 0 and node.style == "plain" and not self._terse:
            return str(value)
        # A minus sign is an operator, and a small decimal is an int: hex keeps the type.
        if node.type == "long":
            in_hex, needs_hex = f"&{value & 0xFFFFFFFF:X}", value < 0x8000
        else:
            in_hex, needs_hex = f"${value & 0xFFFF:X}", value < 0
        if needs_hex:
            return in_hex
        forms = {"plain": str(value), "hex": in_hex}
        if node.type == "int" and ord(" ") < value <= 0xFF and value != 0x7F:
            forms["character"] = "%" + bytes([value]).decode(ENCODING)
        return min(forms.values(), key=len) if self._terse else forms.get(node.style, str(value))


def _rows(texts: Iterable[str]) -> list[list[str]]:
    """Group the items of a list into rows that fit in WIDTH."""
    rows: list[list[str]] = []
    used = WIDTH
    for text in texts:
        if used + len(text) > WIDTH - len("  GLOBAL "):
            rows.append([])
            used = 0
        rows[-1].append(text)
        used += len(text) + 1
    return rows
