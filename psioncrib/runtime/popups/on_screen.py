"""Shows dialogs, menus, alerts and help on the screen, until the user answers."""

from collections.abc import Sequence
from contextlib import suppress

from psioncrib.keys import Code, Key
from psioncrib.machines import Feature
from psioncrib.runtime.errors import Stop
from psioncrib.runtime.popups.identity import ProgramIdentity
from psioncrib.runtime.popups.layers import pixel_canvas, run_popup
from psioncrib.runtime.popups.messages import Messages
from psioncrib.runtime.windows.server import WindowServer
from psioncrib.ui.alert import Alert
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.help import Help, Topic
from psioncrib.ui.menu import Menu
from psioncrib.ui.popup import Popup
from psioncrib.ui.program import HostClosed


class _ClosedByHelp:
    """Wraps a popup so that the Help key closes it as Esc does."""

    def __init__(self, popup: Popup) -> None:
        self._popup = popup
        self.draw = popup.draw

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        return Key(Code.ESC) if key.code == Code.HELP else self._popup.press(key, canvas)


class _ClosedByWideCard:
    """Wraps a menu so that it closes when a card that is too wide opens, as on the machine."""

    def __init__(self, menu: Menu) -> None:
        self._menu = menu
        self.draw = menu.draw

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        closing_key = self._menu.press(key, canvas)
        return closing_key or (Key(Code.ESC) if self._menu.card_too_wide(canvas) else None)


class ScreenPresenter:
    """The `Presenter` that draws popups over the program's windows."""

    def __init__(self, server: WindowServer, messages: Messages, program: ProgramIdentity) -> None:
        self._server = server
        self._messages = messages
        self._program = program

    def dialog(self, dialog: Dialog) -> Key:
        def show_refusal() -> None:
            if dialog.refusal_message:
                self._messages.inform(dialog.refusal_message)

        closing_key = run_popup(self._server, self._with_help_key(dialog), after_key=show_refusal)
        self._messages.inform("")
        return closing_key

    def menu(self, menu: Menu) -> Key:
        if menu.card_too_wide(pixel_canvas(self._server)):
            return Key(Code.ESC)
        return run_popup(self._server, self._with_help_key(_ClosedByWideCard(menu)))

    def alert(self, lines: Sequence[str], labels: Sequence[str]) -> Key:
        program, now = self._program, self._server.core.clock.date
        alert = Alert(program.name, program.icon, lines, labels, now)
        return run_popup(self._server, alert, native=True)

    def help(self, topic: Topic, index: Topic | None) -> bool:
        popup = Help(topic, index.topics if index else tuple, self._server.core.machine)
        if popup.too_wide(pixel_canvas(self._server)):
            return False
        run_popup(self._server, popup)
        return True

    def error_screen(self, place: str, message: str) -> None:
        with suppress(Stop, HostClosed):
            self.alert([f"Error in {place}", message], ())

    def echo_message(self, text: str) -> None:
        """Do nothing, because the message is on the screen already."""

    def _with_help_key(self, popup: Popup) -> Popup:
        has_help = Feature.HELP in self._server.core.machine.features
        return _ClosedByHelp(popup) if has_help else popup
