"""The public API, which `psioncrib` offers under the same names. See docs/api.md.

Arguments are checked here, so that the modules behind it can trust their types.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from psioncrib.api.paths import read_path
from psioncrib.api.results import RunError, RunResult
from psioncrib.archive.member import Member
from psioncrib.cribbage import cards, scoring
from psioncrib.cribbage.cards import DECK, Card, CardError
from psioncrib.cribbage.rules import Rules
from psioncrib.errors import PsioncribError, Warn
from psioncrib.formats import objectfile
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.machines import MACHINES
from psioncrib.opl.decompiler import decompile_module
from psioncrib.opl.inspect import dialogs
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator.diagnostics import TranslationError
from psioncrib.opl.translator.source import decode_source
from psioncrib.toolchain.building import BuildOptions, build_member, build_text
from psioncrib.toolchain.neighbours import ContainerIndex

__all__ = [
    "PsioncribError",
    "RunError",
    "RunResult",
    "TranslationError",
    "decompile",
    "find_dialogs",
    "parse_cards",
    "read_object_file",
    "run",
    "score_hand",
    "translate",
]

T = TypeVar("T")


class _ArgumentError(PsioncribError, ValueError):
    """An argument has the wrong type or value."""


def read_object_file(data: bytes | Path) -> ObjectFile:
    """Read all that can be read of an OPO or OPA: see the result's `warnings` and `damage`."""
    return objectfile.read_object_file(_bytes(data, "data"))


def find_dialogs(module: ObjectFile) -> list[dialogs.FoundDialog]:
    """Return the dialogs that a program's code builds."""
    return dialogs.find_dialogs(_module(module))


def decompile(module: ObjectFile, *, icon_name: str = "ICON.PIC", warn: Warn | None = None) -> str:
    """Return OPL source, with LF line ends. `icon_name` is what any ICON line says.

    `warn` is called with each reason why the source would not give the same program.
    """
    warn = _warner(warn)
    if not _text(icon_name, "icon_name").isprintable():
        raise _ArgumentError("icon_name must have no control characters")
    decompiled = decompile_module(_module(module))
    for warning in (*module.damage, *decompiled.warnings):
        warn(warning)
    return decompiled.source(icon_name)


def translate(
    source: str | bytes | Path,
    *,
    target: str | None = None,
    source_name: str = "",
    icon: bytes | Path | None = None,
    includes: Mapping[str, str | bytes | Path] | None = None,
    warn: Warn | None = None,
) -> bytes:
    """Return an OPO or OPA. `icon` is the PIC or PNG file that any ICON line stands for.

    A `Path` finds its own icon and includes, as `psioncrib translate` does, unless either is given.
    """

    def read_icon(name: str) -> bytes:
        if icon is None:
            raise PsioncribError(f"the content of {name} must be given as `icon`")
        return _bytes(icon, "icon")

    def read_header(name: str, includer: str) -> tuple[str, str | bytes]:
        if name.upper() not in headers:
            raise PsioncribError(f"the content of {name} must be given in `includes`")
        return name, headers[name.upper()]

    warn = _warner(warn)
    headers = {name.upper(): content for name, content in _files(includes, "includes").items()}
    chosen = (
        None if target is None else _choice(target, {each.value: each for each in Target}, "target")
    )
    options = BuildOptions(chosen, _text(source_name, "source_name") or None)
    if isinstance(source, Path) and icon is None and includes is None:
        member = Member(str(source), Path(source.name), source)
        read_path(source)  # Called only to raise an error that names an unreadable file.
        build = build_member(member, options, ContainerIndex([]), warn)
    else:
        name = source.name.upper() if isinstance(source, Path) else ""
        if isinstance(source, bytes | Path):
            source = decode_source(_bytes(source, "source"), None, warn)
        build = build_text(_text(source, "source"), options, name, read_icon, read_header)
    for warning in build.warnings:
        warn(str(warning))
    return build.data


def run(
    program: str | bytes | Path,
    keys: str = "wait:60",
    *,
    machine: str | None = None,
    files: Mapping[str, str | bytes | Path] | None = None,
    document: str | Path | None = None,
    plain: bool = False,
    clock: datetime | None = None,
    warn: Warn | None = None,
) -> RunResult:
    """Run source, or an OPO or OPA, until it or its keys end. It takes no real time to wait.

    Raises RunError for an error that the program does not handle.
    """
    from psioncrib.api.running import run_program  # The runtime is large, and slow to import.

    warn = _warner(warn)
    chosen = None if machine is None else _choice(machine, MACHINES, "machine")
    if not isinstance(document, str | Path | None):
        raise _ArgumentError("document must be a name on the handheld, or a Path")
    if not isinstance(program, str | Path):
        program = _bytes(program, "program, if it is no str,")
    return run_program(
        program,
        _text(keys, "keys"),
        chosen,
        _files(files, "files"),
        document=document,
        plain=_typed(plain, bool, "plain must be True or False"),
        clock=None if clock is None else _typed(clock, datetime, "clock must be a datetime"),
        warn=warn,
    )


def parse_cards(text: str | Iterable[str]) -> tuple[Card, ...]:
    """Return the cards that some text names, such as "5H JS"."""
    return cards.parse_cards(map(_card_text, _several(text)))


def score_hand(
    hand: str | Iterable[Card | str],
    starter: Card | str,
    *,
    box: bool = False,
    rules: str = "psion",
) -> tuple[scoring.Combination, ...]:
    """Return the combinations of four cards and the starter, in the order they are called."""
    return scoring.score_hand(
        cards.parse_cards(map(_card_text, _several(hand))),
        cards.parse_card(_card_text(starter)),
        box=box,
        rules=_choice(rules, {each.value: each for each in Rules}, "rules"),
    )


def _several(given: object) -> Iterable[object]:
    """Return a collection as it is, and a single string, card or other value in a list."""
    return given if isinstance(given, Iterable) and not isinstance(given, str | Card) else [given]


def _card_text(card: object) -> str:
    if isinstance(card, str) or (isinstance(card, Card) and card in DECK):
        return str(card)
    raise CardError(f"a card is a name such as '5H', or comes from parse_cards: not {card!r:.40}")


def _choice(value: object, choices: Mapping[str, T], name: str) -> T:
    try:
        return choices[_text(value, name).lower()]
    except (KeyError, ValueError):
        listed = ", ".join(choices)
        raise _ArgumentError(f"{name} must be one of {listed}, not {value!r:.40}") from None


def _warner(warn: Warn | None) -> Warn:
    """Return the caller's `warn` function, or one that does nothing if there is none."""
    if warn is not None and not callable(warn):
        raise _ArgumentError("warn must be a function, such as a list's append")
    return warn or (lambda _: None)


def _bytes(value: object, name: str) -> bytes:
    if isinstance(value, Path):
        return read_path(value)
    given = bytes(value) if isinstance(value, bytearray | memoryview) else value
    return _typed(given, bytes, f"{name} must be the bytes of a file, or its Path")


def _files(value: object, name: str) -> dict[str, str | bytes]:
    if not isinstance(value, Mapping | None):
        raise _ArgumentError(f"{name} must be a dict, but is of type {type(value).__name__}")
    return {
        _text(key, f"a key of {name}"): each if isinstance(each, str) else _bytes(each, key)
        for key, each in (value or {}).items()
    }


def _text(value: object, name: str) -> str:
    return _typed(value, str, f"{name} must be a str")


def _module(value: object) -> ObjectFile:
    return _typed(value, ObjectFile, "module must come from read_object_file")


def _typed(value: object, wanted: type[T], rule: str) -> T:
    """Return the value if it has the type, and otherwise raise an error that states `rule`."""
    if not isinstance(value, wanted):
        raise _ArgumentError(f"{rule}, but is of type {type(value).__name__}")
    return value
