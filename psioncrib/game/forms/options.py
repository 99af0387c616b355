"""The dialogs that change the settings.

A *display* is a way of drawing the screen, such as sixel graphics or text.
"""

from psioncrib.game.forms.form import Form, SettingLines
from psioncrib.game.forms.widgets import GameDialog, buttons
from psioncrib.game.state import AppState
from psioncrib.keys import Key
from psioncrib.machines import MACHINES
from psioncrib.ui.fields import Choice, RefusalError

# These displays work in every terminal. Any other is stored only once the player confirms that it
# works.
_SAFE_DISPLAYS = ("auto", "half", "text")
_OF_PLAY = ("speed", "counting", "feedback", "pace", "cutting")


def play(state: AppState, *, first: str = "speed") -> Form:
    """Show the settings of play, with the focus on the one called `first`."""
    choices = SettingLines(state, *_OF_PLAY)

    def accept(key: Key) -> None:
        changes = choices.changes()
        state.change(changes)
        if "cutting" in changes and state.in_play:
            state.notice = "The cutting changes with the next game"

    return Form(GameDialog("Play", choices.lines, focus=_OF_PLAY.index(first)), accept)


def screen(state: AppState) -> Form:
    """Show the settings of the screen, and try out a new display if one is chosen."""
    choices = SettingLines(state, "machine", "display", "deck", "background")
    fonts = _Fonts(state)

    def accept(key: Key) -> str | None:
        fonts.accept()
        changes = choices.changes()
        display = changes.pop("display", None)
        state.change(changes)
        if state.display is None:
            return None
        if objection := state.display.set_machine(MACHINES[state.settings.machine]):
            state.override({"display": "auto"})
            state.notice = objection
        if display is None:
            if "machine" in changes and state.display.name == "text":
                state.notice = "Both machines look alike in text"
            return None
        if objection := state.display.set_display(display):
            raise RefusalError(objection)
        if display not in _SAFE_DISPLAYS:
            state.display_on_trial = display
            return "keep display"
        state.change({"display": display, "terminal": state.display.identity})
        return None

    return Form(GameDialog("Screen", [*choices.lines, *fonts.lines]), accept)


class _Fonts:
    """The choice between our fonts and Psion's. It is offered only if --rom gave a ROM image."""

    def __init__(self, state: AppState) -> None:
        self._state = state
        using, kept = state.settings.rom, state.folder.settings().rom
        self._was = 0  # The index of the option in force
        if using:
            self._was = 2 if using == kept else 1
        options = "Ours", "The ROM's, this time", "The ROM's, always"
        self.lines = [Choice("Fonts", options, self._was)] if state.rom else []

    def accept(self) -> None:
        if self._state.rom and (chosen := self.lines[0].value) != self._was:
            path = self._state.rom.path
            self._state.change({"rom": path if chosen == 2 else ""})
            self._state.override({"rom": path if chosen else ""})


def keep_display(state: AppState) -> Form:
    """Ask whether to keep the display that is being tried out."""
    display, terminal = state.display_on_trial, state.display
    if display is None or terminal is None:
        raise RefusalError("No display is on trial")
    dialog = GameDialog("Keep this display?", [buttons(y="Keep it", enter="Go back")])

    def cancel() -> None:
        refusal = terminal.set_display(state.settings.display)
        if refusal:
            terminal.set_display("auto")

    def accept(key: Key) -> None:
        if key.folded == ord("y"):
            state.change({"display": display, "terminal": terminal.identity})
        else:
            cancel()

    return Form(dialog, accept, cancel)
