"""The one interface through which keywords show popups, on the screen or as lines of text."""

from collections.abc import Sequence
from typing import Protocol

from psioncrib.keys import Key
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.help import Topic
from psioncrib.ui.menu import Menu


class Presenter(Protocol):
    """Shows a popup until the user answers. Most methods return the key that closed it."""

    def dialog(self, dialog: Dialog) -> Key: ...

    def menu(self, menu: Menu) -> Key: ...

    def alert(self, lines: Sequence[str], labels: Sequence[str]) -> Key: ...

    def help(self, topic: Topic, index: Topic | None) -> bool:
        """Show a page, whose Index lists the topics of `index`. Return False if it is too wide."""

    def error_screen(self, place: str, message: str) -> None:
        """Show an error that the program did not handle."""

    def echo_message(self, text: str) -> None:
        """Pass on a gIPRINT or BUSY message, if the user cannot see the screen."""
