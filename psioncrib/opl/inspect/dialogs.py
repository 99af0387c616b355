"""A program's dialogs, alerts and menus, read from its Q-code.

A part that is computed at run time shows as a placeholder: `Games won: {NUM$(won%,3)}`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from psioncrib.formats.common import ENCODING
from psioncrib.formats.dtext import BOLD, RULE, SELECTABLE, Align
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.procedure import Procedure
from psioncrib.opl.inspect.values import Value, follow_stack
from psioncrib.opl.instructions import ENDS, Data, Instruction, decode

# One dTEXT can belong to several dialogs, as when an IF chooses between two dINITs. No more than
# this many are followed at once.
MAX_SHARING = 16

_OPENERS = ("dINIT", "dINITS")
_EDITORS = ("dLONG", "dFLOAT", "dTIME", "dDATE", "dEDIT", "dXINPUT", "dFILE")
_LINES = ("dTEXT", "dCHOICE", "dBUTTONS", *_EDITORS)
_WANTED = frozenset((*_OPENERS, *_LINES, "ALERT", "mCARD"))
_KEYS = {8: "Delete", 9: "Tab", 13: "Enter", 27: "Esc", 32: "Space"}
_KEYS |= dict(enumerate(("Up", "Down", "Right", "Left", "PgUp", "PgDn", "Home", "End"), 256))
_KEYS |= dict(enumerate(("Menu", "Help", "Diamond"), 290))


class FoundLine(NamedTuple):
    """A line of a dialog. On a menu card, `prompt` is the option and `body` its hot-key."""

    keyword: str
    prompt: str
    body: str
    flags: int = 0  # These are dTEXT's flags.

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.prompt, self.body)))

    @property
    def align(self) -> Align:
        return Align.of(self.flags)

    @property
    def bold(self) -> bool:
        return bool(self.flags & BOLD)

    @property
    def rule(self) -> bool:
        """Whether the line is underlined by a rule."""
        return bool(self.flags & RULE)

    @property
    def selectable(self) -> bool:
        return bool(self.flags & SELECTABLE)


class FoundDialog(NamedTuple):
    """A dialog, or one of the things that look like one: an alert, or a card of a menu."""

    procedure: str
    offset: int  # This counts from the start of the procedure's code.
    title: str
    lines: tuple[FoundLine, ...]
    kind: Literal["dialog", "alert", "menu"] = "dialog"

    @property
    def heading(self) -> str:
        if self.kind == "menu":
            return f"Menu: {self.title}"
        return self.title or ("Alert" if self.kind == "alert" else "(no title)")


def find_all(module: ObjectFile) -> list[FoundDialog]:
    """Return a file's dialogs, alerts and menu cards, in the order of the code."""
    return [
        dialog
        for procedure in module.procedures
        for dialog in dialogs_in(procedure, decode(procedure).items)
    ]


def find_dialogs(module: ObjectFile) -> list[FoundDialog]:
    """Return a file's dialogs, without its alerts and menus."""
    return [dialog for dialog in find_all(module) if dialog.kind == "dialog"]


def dialogs_in(procedure: Procedure, items: Sequence[Instruction | Data]) -> list[FoundDialog]:
    """Return one procedure's dialogs, alerts and menu cards. `items` are from `decode`."""
    code = {item.offset: item for item in items if isinstance(item, Instruction)}
    if not any(instruction.opcode.family in _WANTED for instruction in code.values()):
        return []
    found = []
    titles: dict[int, str] = {}
    lines: dict[int, FoundLine] = {}
    for instruction, arguments in follow_stack(procedure, items):
        keyword, offset = instruction.opcode.family, instruction.offset
        if keyword in _OPENERS:
            titles[offset] = arguments[0].text if arguments else ""
        elif keyword in _LINES:
            lines[offset] = _line(keyword, arguments)
        elif keyword == "ALERT":
            found.append(FoundDialog(procedure.name, offset, "", _alert(arguments), "alert"))
        elif keyword == "mCARD":
            title, options = arguments[0].text, _options(arguments[1:])
            found.append(FoundDialog(procedure.name, offset, title, options, "menu"))

    # Lines that no dINIT leads to make a dialog with no title, so that none is lost.
    visits: Counter[int] = Counter()
    for start in [*titles, *lines]:
        if start in titles or not visits[start]:
            reached = sorted(_until_shown(code, start, visits))
            own = tuple(lines[offset] for offset in reached if offset in lines)
            found.append(FoundDialog(procedure.name, start, titles.get(start, ""), own))
    return sorted(found, key=lambda dialog: dialog.offset)


def _until_shown(code: dict[int, Instruction], start: int, visits: Counter[int]) -> Iterator[int]:
    """Yield the offsets that control can reach from `start` before DIALOG or another dINIT."""
    seen, pending = {start}, [start]
    while pending:
        instruction = code[pending.pop()]
        visits[instruction.offset] += 1
        yield instruction.offset
        keyword = instruction.opcode.family
        onward = [] if keyword == "ONERR" else list(instruction.targets)
        if instruction.opcode not in ENDS:
            onward.append(instruction.end)
        for offset in onward:
            if offset in seen or offset not in code or visits[offset] >= MAX_SHARING:
                continue
            if code[offset].opcode.family not in ("DIALOG", *_OPENERS):
                seen.add(offset)
                pending.append(offset)


def _line(keyword: str, arguments: list[Value]) -> FoundLine:
    if keyword == "dTEXT":
        flags = arguments[-1].known
        prompt, body = arguments[0].text, arguments[1].text
        return FoundLine(keyword, prompt, body, flags if isinstance(flags, int) else 0)
    if keyword == "dBUTTONS":
        pairs = zip(arguments[::2], arguments[1::2], strict=True)
        return _buttons([f"{text.text}: {_key(key)}" for text, key in pairs])
    variable, prompt_value, *rest = arguments
    shown = rest[0] if keyword == "dCHOICE" else variable
    return FoundLine(keyword, prompt_value.text, shown.text, SELECTABLE)


def _buttons(labels: list[str]) -> FoundLine:
    return FoundLine("dBUTTONS", "", " ".join(f"[{label}]" for label in labels), Align.CENTRE)


def _alert(arguments: list[Value]) -> tuple[FoundLine, ...]:
    messages = tuple(FoundLine("ALERT", "", value.text, Align.CENTRE) for value in arguments[:2])
    labels = [value.text for value in arguments[2:]]
    return (*messages, _buttons(labels)) if labels else messages


def _options(arguments: list[Value]) -> tuple[FoundLine, ...]:
    def hot_key(key: Value) -> str:
        shifted = isinstance(key.known, int) and ord("A") <= abs(key.known) <= ord("Z")
        return f"Shift-Psion-{_key(key)}" if shifted else f"Psion-{_key(key)}"

    pairs = zip(arguments[::2], arguments[1::2], strict=True)
    return tuple(FoundLine("mCARD", text.text, hot_key(key), SELECTABLE) for text, key in pairs)


def _key(key: Value) -> str:
    if not isinstance(key.known, int):
        return key.text
    code = abs(key.known)  # A minus sign marks the button that cancels.
    if code in _KEYS or not ord(" ") < code <= 0xFF:
        return _KEYS.get(code, f"key {code}")
    return bytes([code]).upper().decode(ENCODING)
