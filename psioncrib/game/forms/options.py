"""The settings, on the LCD."""

from psioncrib.game.forms.form import Form, SettingLines
from psioncrib.game.in_play import RefusalError
from psioncrib.game.state import AppState
from psioncrib.keys import Key
from psioncrib.machines import MACHINES
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Buttons

# Any other display might draw nothing that can be read, so it is stored only once it is confirmed.
_SAFE_DISPLAYS = ("auto", "half", "text")


def play(state: AppState) -> Form:
    choices = SettingLines(state, "speed", "counting")
    return Form(Dialog("Play", choices.lines), lambda _: state.change(choices.changes()))


def screen(state: AppState) -> Form:
    choices = SettingLines(state, "machine", "display", "deck", "background")

    def accept(key: Key) -> str | None:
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

    return Form(Dialog("Screen", choices.lines), accept)


def keep_display(state: AppState) -> Form:
    display, terminal = state.display_on_trial, state.display
    if display is None or terminal is None:
        raise RefusalError("No display is on trial")
    dialog = Dialog("Keep this display?", [Buttons((("y", "Keep it"), ("enter", "Go back")))])

    def cancel() -> None:
        if terminal.set_display(state.settings.display):
            terminal.set_display("auto")

    def accept(key: Key) -> None:
        if key.folded == ord("y"):
            state.change({"display": display, "terminal": terminal.identity})
        else:
            cancel()

    return Form(dialog, accept, cancel)
