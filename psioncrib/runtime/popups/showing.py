"""Showing a dialog, menu or alert until the user has answered it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from psioncrib.keys import Code, Key
from psioncrib.runtime.errors import Stop
from psioncrib.runtime.failure import Failure
from psioncrib.runtime.popups import plain
from psioncrib.runtime.popups.identity import program_icon, program_name
from psioncrib.runtime.popups.messages import Messages
from psioncrib.runtime.popups.stage import perform, pixel_canvas
from psioncrib.runtime.process import Process
from psioncrib.ui.alert import Alert
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.popup import Popup
from psioncrib.ui.program import HostClosed

if TYPE_CHECKING:
    from psioncrib.ui.menu import Menu


class _ClosedByHelp:
    """On the 3a, the Help key does as Esc does."""

    def __init__(self, popup: Popup) -> None:
        self._popup = popup
        self.draw = popup.draw

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        return Key(Code.ESC) if key.code == Code.HELP else self._popup.press(key, canvas)


class _ClosedByWideCard:
    """The machine finds that a card is too wide only as it opens it."""

    def __init__(self, menu: "Menu") -> None:
        self._menu = menu
        self.draw = menu.draw

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        closer = self._menu.press(key, canvas)
        return closer or (Key(Code.ESC) if self._menu.card_too_wide(canvas) else None)


def show_dialog(process: Process, dialog: Dialog) -> Key:
    if process.setup.teletype:
        return plain.ask_dialog(process, dialog)

    def remark() -> None:
        if dialog.remark:
            process.part(Messages).inform(dialog.remark)

    closer = perform(process, _for_machine(process, dialog), after_key=remark)
    process.part(Messages).inform("")
    return closer


def show_menu(process: Process, menu: "Menu") -> Key:
    if process.setup.teletype:
        return plain.ask_menu(process, menu)
    if menu.card_too_wide(pixel_canvas(process)):
        return Key(Code.ESC)
    return perform(process, _for_machine(process, _ClosedByWideCard(menu)))


def show_alert(process: Process, lines: Sequence[str], labels: Sequence[str] = ()) -> Key:
    alert = Alert(program_name(process), program_icon(process), lines, labels, process.clock.date)
    if process.setup.teletype:
        return plain.ask_alert(process, alert)
    return perform(process, alert, native=True)


def show_failure(process: Process, failure: Failure) -> None:
    with suppress(Stop, HostClosed):
        show_alert(process, [f"Error in {failure.place}", failure.message])


def _for_machine(process: Process, popup: Popup) -> Popup:
    return _ClosedByHelp(popup) if process.machine.grey else popup
