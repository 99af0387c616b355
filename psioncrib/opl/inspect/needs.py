"""Finds what a program asks for that `psioncrib run` lacks, by reading its Q-code.

Only constants count. A service whose number is computed is passed over, so as not to mislead.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from psioncrib.formats.common import ENCODING
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.procedure import Procedure
from psioncrib.machines import unknown_screen
from psioncrib.opl import support
from psioncrib.opl.inspect.values import Value, follow_stack
from psioncrib.opl.instructions import Data, Instruction, decode

Kind = Literal["service", "device", "library", "object", "machine code", "screen"]
Decoded = tuple[Procedure, Sequence[Instruction | Data]]
_Finding = tuple[Kind, str]

# Reports give this as the machine of a program that fits none of our screens.
ANOTHER_MACHINE = "Psion with a larger screen"
_MOST_PLACES = 3
_MACHINE_CODE = ("USR", "USR$")
_SENDS = ("SEND", "ENTERSEND", "ENTERSEND0")
_LIBRARY_KEYWORDS = ("LOADLIB", "FINDLIB", "NEWOBJ", "NEWOBJH", *_SENDS)
_WANTED = frozenset(("CALL", "OS", "IOOPEN", "LOPEN", "SCREEN", *_MACHINE_CODE, *_LIBRARY_KEYWORDS))
_ADDRESS = re.compile(r"ADDR\(([^(),]+(?:\(\d+\))?)\)")  # This finds the variable in ADDR(x).
_SYSTEM_OBJECT = re.compile(r"PEEKW\((\d+)\)")
_CLASS_NUMBERS = {number for _, number in support.CLASSES}
_NUMBER_SIZES = {"store.int": 2, "store.long": 4, "POKEB": 1, "POKEW": 2, "POKEL": 4}
_POKED = "(poked)"  # No variable has this name.
_LONGEST_CODE = (
    64  # This many bytes are kept of the constants put in a variable, which may be code.
)


class Need(NamedTuple):
    """Something that a program asks for and cannot have, and the procedures that ask."""

    kind: Kind
    text: str
    procedures: tuple[str, ...]

    @property
    def with_places(self) -> str:
        """The text, followed by the first few of the procedures."""
        more = " and others" if len(self.procedures) > _MOST_PLACES else ""
        return f"{self.text} (in {', '.join(self.procedures[:_MOST_PLACES])}{more})"


def needs_of(module: ObjectFile) -> list[Need]:
    return find_needs([(procedure, decode(procedure)[0]) for procedure in module.procedures])


def has_unknown_screen(needs: Iterable[Need]) -> bool:
    """Return whether the program is for a machine with a larger screen, such as the MC400."""
    return any(need.kind == "screen" for need in needs)


def find_needs(procedures: Sequence[Decoded]) -> list[Need]:
    """Return the needs of a module's decoded procedures, each once."""
    families = [
        {item.opcode.family for item in items if isinstance(item, Instruction)}
        for _, items in procedures
    ]
    runs_code = any(each.intersection(_MACHINE_CODE) for each in families)
    reader = _Reader(_constant_blocks(procedures) if runs_code else {})
    found: dict[_Finding, dict[str, None]] = {}
    for (procedure, items), used in zip(procedures, families, strict=True):
        if used & _WANTED:
            for finding in reader.read(procedure, items):
                found.setdefault(finding, {})[procedure.name] = None
    return [
        Need(kind, text, tuple(names))
        for (kind, text), names in found.items()
        if not (kind == "screen" and reader.has_usable_screen)
    ]


def _constant_blocks(procedures: Sequence[Decoded]) -> dict[tuple[str, str], bytes]:
    """Return the bytes of the constants that each variable is given, by procedure and name.

    All the constants that a procedure POKEs make one more block, which is named `_POKED`.
    """
    blocks: dict[tuple[str, str], bytes] = {}
    for procedure, items in procedures:
        for instruction, arguments in follow_stack(procedure, items):
            if instruction.opcode.family == "store":
                key = procedure.name, arguments[0].source.partition("(")[0]
            elif instruction.opcode.name in _NUMBER_SIZES:
                key = procedure.name, _POKED
            else:
                continue
            value = arguments[1].known
            if isinstance(value, str):
                blocks[key] = value.encode(ENCODING, "replace")
            elif value is not None and (size := _NUMBER_SIZES.get(instruction.opcode.name)):
                stored = (value % (1 << 8 * size)).to_bytes(size, "little")
                blocks[key] = (blocks.get(key, b"") + stored)[:_LONGEST_CODE]
    return blocks


def _can_run(code: bytes) -> bool:
    return support.is_menu_patch(code) or bool(support.ONE_SERVICE.match(code))


def _service(number: int) -> Iterator[_Finding]:
    group = support.find_service(number)
    if group is None or group.level is support.Level.LACKING:
        yield "service", support.describe_service(number)


class _Reader:
    """Reads one procedure after another for the keywords that may ask too much."""

    def __init__(self, blocks: dict[tuple[str, str], bytes]) -> None:
        """`blocks` has the constants that may be machine code, as `_constant_blocks` gives them."""
        self._blocks = blocks
        self._has_runnable_code = any(map(_can_run, blocks.values()))
        # A program with both a SCREEN that fits and one that does not picks one, and so can run.
        self.has_usable_screen = False

    def read(self, procedure: Procedure, items: Sequence[Instruction | Data]) -> Iterator[_Finding]:
        stored: dict[str, str | int | None] = {}  # This has what each variable was last given.
        expressions: dict[str, str] = {}  # This has the source of each variable's last value.
        for instruction, arguments in follow_stack(procedure, items):
            keyword = instruction.opcode.family
            if keyword == "store":
                stored[arguments[0].source] = arguments[1].known
                expressions[arguments[0].source] = arguments[1].source
            elif keyword == "OS":
                yield from self._os(arguments, stored)
                stored.clear()
            elif keyword.startswith("POKE") or "proc" in instruction.opcode.operands:
                stored.clear()
            elif keyword in _MACHINE_CODE:
                yield from self._machine_code(procedure, keyword, arguments[0])
            elif keyword == "SCREEN":
                yield from self._screen(arguments)
            elif keyword in _SENDS:
                handle = arguments[0].source
                yield from _method(expressions.get(handle, handle), arguments[1].known)
            elif keyword in _WANTED:
                yield from _by_arguments(keyword, arguments)

    def _os(
        self, arguments: list[Value], stored: dict[str, str | int | None]
    ) -> Iterator[_Finding]:
        """Find the service of `OS(interrupt, ADDR(x))`, where x was just given the value for AX."""
        interrupt = arguments[0].known
        if not isinstance(interrupt, int):
            return
        variable = _ADDRESS.fullmatch(arguments[1].source) if arguments[1:] else None
        ax = stored.get(variable[1]) if variable else None
        if not support.has_functions(interrupt & 0xFF):
            yield from _service(interrupt & 0xFF)
        elif isinstance(ax, int):
            yield from _service(support.service_number(interrupt & 0xFF, ax))

    def _machine_code(self, procedure: Procedure, keyword: str, at: Value) -> Iterator[_Finding]:
        """Report USR, unless its machine code is of one of the few kinds that we run.

        If this procedure does not set up the code, any such code in the program is taken to be it.
        """
        variable = _ADDRESS.search(at.source)
        name = variable[1].partition("(")[0] if variable else ""
        code = self._blocks.get((procedure.name, name))
        can_run = self._has_runnable_code if code is None else _can_run(code)
        if keyword != "USR" or not can_run:
            yield "machine code", f"8086 machine code, for {keyword}"
        elif code and (stub := support.ONE_SERVICE.match(code)) and stub["ah"]:
            yield from _service(support.service_number(stub["interrupt"][0], stub["ah"][0] << 8))

    def _screen(self, arguments: list[Value]) -> Iterator[_Finding]:
        match [each.known for each in arguments[:2]]:
            case int(columns), int(rows) if words := unknown_screen(columns, rows):
                yield "screen", words.removeprefix("it asks for ")
            case _:
                self.has_usable_screen = True


def _by_arguments(keyword: str, arguments: list[Value]) -> Iterator[_Finding]:
    """Yield the lacking service, device, library or class that a keyword's arguments name."""
    match keyword, *(each.known for each in arguments):
        case "CALL", int(number), *_:
            yield from _service(support.service_number(number & 0xFF, number))
        case ("IOOPEN", _, str(name), _) | ("LOPEN", str(name)):
            device, colon, _ = name.upper().partition(":")
            if colon and device in support.LACKING_DEVICES:
                yield "device", f"{device}:, {support.LACKING_DEVICES[device]}"
        case "LOADLIB", _, name, *_:
            yield "library", f"the library {name}" if name else "a library of machine code"
        case "FINDLIB", _, str(name) if "{" not in name:
            if name.upper() not in support.ROM_LIBRARIES:
                yield "library", f"the library {name}"
        case "NEWOBJ" | "NEWOBJH", _, int(class_number) if class_number not in _CLASS_NUMBERS:
            yield "object", f"class {class_number} of a library"


def _method(handle: str, method: str | int | None) -> Iterator[_Finding]:
    """Report a lacking method of one of the objects that the system makes for each process.

    Their handles are at fixed addresses, so `handle` is then an expression such as `PEEKW(56)`.
    """
    pointer = _SYSTEM_OBJECT.fullmatch(handle)
    if not pointer or not isinstance(method, int):
        return
    if (int(pointer[1]), method) not in support.SYSTEM_METHODS:
        yield "object", f"method {method} of the system's object at ${int(pointer[1]):X}"
