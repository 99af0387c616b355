"""Dialogs, menus, alerts and messages under `--plain`: a line for each question, and its answer.

An empty line keeps what is offered, and Esc cancels.
"""

from collections.abc import Callable, Sequence

from psioncrib.keys import Code, Key
from psioncrib.runtime.characters import decode, encode
from psioncrib.runtime.console.interface import Console
from psioncrib.runtime.console.plain import read_line
from psioncrib.runtime.core.keyboard import Keyboard
from psioncrib.ui.alert import alert_buttons, alert_lines
from psioncrib.ui.cell_canvas import CellCanvas
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Button, Buttons, Choice, RefusalError, TextLine
from psioncrib.ui.fields.field import TypedField
from psioncrib.ui.fields.secret import Secret
from psioncrib.ui.help import Topic
from psioncrib.ui.menu import Menu

_LONGEST = 255  # The most characters in an answer


class _CancelledError(Exception):
    """The user pressed Esc in place of an answer."""


class PlainPresenter:
    """The `Presenter` that asks its questions on the console."""

    def __init__(self, console: Console, keyboard: Keyboard) -> None:
        self._console = console
        self._keyboard = keyboard

    def error_screen(self, place: str, message: str) -> None:
        """Do nothing, because standard error reports the failure."""

    def echo_message(self, text: str) -> None:
        self._tell(text)

    def _tell(self, *lines: str) -> None:
        console = self._console
        console.clear()
        for line in lines:
            console.write(encode(line))
            console.newline()

    def dialog(self, dialog: Dialog) -> Key:
        picks = [line for line in dialog.lines if isinstance(line, TextLine) and line.focusable]
        try:
            for line in dialog.lines:
                if isinstance(line, TextLine):
                    numbers = [f"{n}." for n, pick in enumerate(picks, 1) if pick is line]
                    self._tell(" ".join(filter(None, [*numbers, line.prompt, line.body])))
                elif isinstance(line, Choice | TypedField) and not line.indent:
                    self._fill_in(line)
            if picks:
                picked = picks[self._pick("Choose [1]", [pick.body for pick in picks], 0)]
                lines = (dialog.lines[stop] for stop in dialog.focusable_lines)
                dialog.focus = next(n for n, line in enumerate(lines) if line is picked)
            if dialog.lines and isinstance(last := dialog.lines[-1], Buttons):
                return self._press_button(last.buttons)
            if not dialog.focusable_lines:
                self._read_line("[Enter]")
        except _CancelledError:
            return Key(Code.ESC)
        return Key(Code.ENTER)

    def menu(self, menu: Menu) -> Key:
        places = [(c, o) for c, card in enumerate(menu.cards) for o in range(len(card.options))]
        options = [option for card in menu.cards for option in card.options]
        keys = [option.key.upper() if option.shifted else option.key for option in options]
        items = iter(zip(keys, options, strict=True))
        for card in menu.cards:
            listed = (next(items) for _ in card.options)
            self._tell(
                f"{card.title}: " + ", ".join(f"{each.text} ({key})" for key, each in listed)
            )
        try:
            at = self._pick("Menu", [option.text for option in options], len(places), keys)
        except _CancelledError:
            at = len(places)
        if at == len(places):
            return Key(Code.ESC)
        menu.go_to(*places[at])
        return Key(Code.ENTER)

    def alert(self, lines: Sequence[str], labels: Sequence[str]) -> Key:
        self._tell(*filter(None, alert_lines(lines)))
        try:
            return self._press_button(alert_buttons(labels))
        except _CancelledError:
            return Key(Code.ESC)

    def help(self, topic: Topic, index: Topic | None) -> bool:
        """Print pages of help, and ask which topic is next. An empty line goes back."""
        pages = [topic]
        while pages:
            topics = pages[-1].topics()
            self._tell(f"Help: {pages[-1].title}", *pages[-1].lines)
            self._tell(*(f"{n}. {each.title}" for n, each in enumerate(topics, 1)))
            try:
                titles = [each.title for each in topics]
                at = self._pick("Topic", titles, len(topics)) if topics else 0
            except _CancelledError:
                break
            pages = [*pages, topics[at]] if at < len(topics) else pages[:-1]
        return True

    def _press_button(self, buttons: Sequence[Button]) -> Key:
        """Ask for a button, and return its key. An empty line is Enter, or the only button."""
        codes = [button.code for button in buttons]
        usual = None
        if Code.ENTER in codes:
            usual = codes.index(Code.ENTER)
        elif len(codes) == 1:
            usual = 0
        prompt = ", ".join(f"{button.label} ({button.name})" for button in buttons)
        labels, names = [each.label for each in buttons], [each.name for each in buttons]
        return Key(codes[self._pick(prompt, labels, usual, names)])

    def _fill_in(self, field: Choice | TypedField) -> None:
        prompt = " ".join(field.prompt.split()).removesuffix(":")
        if isinstance(field, Choice):
            offer = f"{prompt} ({', '.join(field.options)}) [{field.options[field.value]}]"
            at = self._pick(offer.lstrip(), field.options, field.value)
            for _ in range((at - field.value) % len(field.options)):
                field.press(Key(Code.RIGHT), CellCanvas())
            return

        def take(text: str) -> None:
            if text:
                field.take(text)
            field.leave()
            if (question := field.check()) and self._pick(question, ["No", "Yes"], 0) == 0:
                raise RefusalError

        offer = f"{prompt} [{field.text}]" if field.text else prompt
        self._ask_until_accepted(offer.lstrip(), take, secret=isinstance(field, Secret))

    def _pick(
        self, prompt: str, names: Sequence[str], usual: int | None, keys: Sequence[str] = ()
    ) -> int:
        """Ask for one of `names` by key, name, prefix or number, and return its index."""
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

        self._ask_until_accepted(prompt, take)
        return picked[0]

    def _ask_until_accepted(
        self, prompt: str, take: Callable[[str], None], *, secret: bool = False
    ) -> None:
        while True:
            try:
                take(self._read_line(f"{prompt}:", secret=secret))
                return
            except RefusalError as refusal:
                self._tell(*filter(None, [str(refusal).strip()]))

    def _read_line(self, prompt: str, *, secret: bool = False) -> str:
        self._tell()
        self._console.write(encode(f"{prompt} "))
        if secret:
            typed = read_line(self._keyboard, _LONGEST, escapable=True)
        else:
            typed = self._console.edit(b"", _LONGEST, escapable=True)
        if typed is None:
            self._tell()
            raise _CancelledError
        return decode(typed)
