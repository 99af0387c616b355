"""Dialogs, menus, alerts and messages under `--plain`: a line for each question, and its answer.

An empty line keeps what is offered, and Esc cancels.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from psioncrib.keys import Code, Key
from psioncrib.runtime.characters import decode, encode
from psioncrib.runtime.console import open_console
from psioncrib.runtime.process import Process
from psioncrib.ui.cell_canvas import CellCanvas
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Button, Buttons, Choice, RefusalError, TextLine
from psioncrib.ui.fields.field import TypedField
from psioncrib.ui.fields.secret import Secret

if TYPE_CHECKING:
    from psioncrib.ui.alert import Alert
    from psioncrib.ui.help import Topic
    from psioncrib.ui.menu import Menu

_LONGEST = 255


class _CancelledError(Exception):
    pass


def tell(process: Process, *lines: str) -> None:
    console = process.part(open_console)
    console.clear()
    for line in lines:
        console.write(encode(line))
        console.newline()


def ask_dialog(process: Process, dialog: Dialog) -> Key:
    picks = [line for line in dialog.lines if isinstance(line, TextLine) and line.focusable]
    try:
        for line in dialog.lines:
            if isinstance(line, TextLine):
                numbers = [f"{n}." for n, pick in enumerate(picks, 1) if pick is line]
                tell(process, " ".join(filter(None, [*numbers, line.prompt, line.body])))
            elif isinstance(line, Choice | TypedField) and not line.indent:  # A name has its disk.
                _fill_in(process, line)
        if picks:
            picked = picks[_pick(process, "Choose [1]", [pick.body for pick in picks], 0)]
            lines = (dialog.lines[stop] for stop in dialog.stops)
            dialog.focus = next(n for n, line in enumerate(lines) if line is picked)
        if dialog.lines and isinstance(last := dialog.lines[-1], Buttons):
            return _press_button(process, last.buttons)
        if not dialog.stops:
            _line(process, "[Enter]")
    except _CancelledError:
        return Key(Code.ESC)
    return Key(Code.ENTER)


def ask_menu(process: Process, menu: "Menu") -> Key:
    places = [(c, o) for c, card in enumerate(menu.cards) for o in range(len(card.options))]
    options = [option for card in menu.cards for option in card.options]
    keys = [option.key.upper() if option.shifted else option.key for option in options]
    items = iter(zip(keys, options, strict=True))
    for card in menu.cards:
        listed = (next(items) for _ in card.options)
        tell(process, f"{card.title}: " + ", ".join(f"{each.text} ({key})" for key, each in listed))
    try:
        at = _pick(process, "Menu", [option.text for option in options], len(places), keys)
    except _CancelledError:
        at = len(places)
    if at == len(places):
        return Key(Code.ESC)
    menu.go_to(*places[at])
    return Key(Code.ENTER)


def ask_alert(process: Process, alert: "Alert") -> Key:
    tell(process, *filter(None, alert.lines))
    try:
        return _press_button(process, alert.buttons)
    except _CancelledError:
        return Key(Code.ESC)


def read_help(process: Process, topic: "Topic") -> None:
    """An empty line goes back."""
    pages = [topic]
    while pages:
        topics = pages[-1].topics()
        tell(process, f"Help: {pages[-1].title}", *pages[-1].lines)
        tell(process, *(f"{n}. {each.title}" for n, each in enumerate(topics, 1)))
        try:
            titles = [each.title for each in topics]
            at = _pick(process, "Topic", titles, len(topics)) if topics else 0
        except _CancelledError:
            return
        pages = [*pages, topics[at]] if at < len(topics) else pages[:-1]


def _press_button(process: Process, buttons: Sequence[Button]) -> Key:
    """An empty line is Enter, or the only button."""
    codes = [button.code for button in buttons]
    usual = codes.index(Code.ENTER) if Code.ENTER in codes else 0 if len(codes) == 1 else None
    prompt = ", ".join(f"{button.label} ({button.name})" for button in buttons)
    labels, names = [each.label for each in buttons], [each.name for each in buttons]
    return Key(codes[_pick(process, prompt, labels, usual, names)])


def _fill_in(process: Process, field: Choice | TypedField) -> None:
    prompt = " ".join(field.prompt.split()).removesuffix(":")
    if isinstance(field, Choice):
        offer = f"{prompt} ({', '.join(field.options)}) [{field.options[field.value]}]"
        at = _pick(process, offer.lstrip(), field.options, field.value)
        for _ in range((at - field.value) % len(field.options)):
            field.press(Key(Code.RIGHT), CellCanvas())
        return

    def take(text: str) -> None:
        if text:
            field.take(text)
        field.leave()
        if (question := field.check()) and _pick(process, question, ["No", "Yes"], 0) == 0:
            raise RefusalError

    offer = f"{prompt} [{field.text}]" if field.text else prompt
    _insist(process, offer.lstrip(), take, secret=isinstance(field, Secret))


def _pick(
    process: Process, prompt: str, names: Sequence[str], usual: int | None, keys: Sequence[str] = ()
) -> int:
    """By its key, its name, the start of its name, or its number."""
    picked: list[int] = []

    def take(text: str) -> None:
        folded = text.lower()
        for found in (
            [usual] if not text and usual is not None else [],
            [n for n, key in enumerate(keys) if key == text],
            [n for n, key in enumerate(keys) if key.lower() == folded],
            [n for n, name in enumerate(names) if name.lower() == folded],
            [n for n in range(len(names)) if str(n + 1) == text],
            [n for n, name in enumerate(names) if text and name.lower().startswith(folded)],
        ):
            picked.extend(found)
        if not picked:
            raise RefusalError("That is not one of them")

    _insist(process, prompt, take)
    return picked[0]


def _insist(
    process: Process, prompt: str, take: Callable[[str], None], *, secret: bool = False
) -> None:
    while True:
        try:
            take(_line(process, f"{prompt}:", secret=secret))
            return
        except RefusalError as refusal:
            tell(process, *filter(None, [str(refusal).strip()]))


def _line(process: Process, prompt: str, *, secret: bool = False) -> str:
    console, keyboard = process.part(open_console), process.keyboard
    tell(process)
    console.write(encode(f"{prompt} "))
    if secret:
        return "".join(key.char for key in takewhile(_not_enter, iter(keyboard.key, None)))
    if (typed := console.edit(b"", _LONGEST, escapable=True)) is None:
        tell(process)
        raise _CancelledError
    return decode(typed)


def _not_enter(key: Key) -> bool:
    if key.code == Code.ESC:
        raise _CancelledError
    return key.code != Code.ENTER
