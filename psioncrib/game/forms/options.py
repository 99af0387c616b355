"""The settings, on the LCD."""

from psioncrib.game.desk import Desk
from psioncrib.game.forms.form import Form, SettingLines
from psioncrib.game.sitting import RefusalError
from psioncrib.lcd.dialog import Dialog
from psioncrib.lcd.lines import Buttons
from psioncrib.lcd.machine import MACHINES
from psioncrib.terminal.environment import terminal_name

# Any other display might draw nothing that can be read, so it is stored only once it is confirmed.
_SAFE_DISPLAYS = ("auto", "half", "text")


def play(desk: Desk) -> Form:
    choices = SettingLines(desk, "speed", "counting")
    return Form(Dialog("Play", choices.lines), lambda: desk.change(**choices.changes()))


def screen(desk: Desk) -> Form:
    choices = SettingLines(desk, "machine", "display", "deck", "background")

    def accept() -> str | None:
        changes = choices.changes()
        display = changes.pop("display", None)
        desk.change(**changes)
        if desk.terminal is None:
            return None
        if objection := desk.terminal.set_lcd_size(MACHINES[desk.settings.machine].size):
            desk.override(display="auto")
            desk.notice = objection
        if display is None:
            if "machine" in changes and desk.terminal.display == "text":
                desk.notice = "Both machines look alike in text"
            return None
        if objection := desk.terminal.set_display(display):
            raise RefusalError(objection)
        if display not in _SAFE_DISPLAYS:
            desk.display_on_trial = display
            return "keep display"
        desk.change(display=display, terminal=terminal_name())
        return None

    return Form(Dialog("Screen", choices.lines), accept)


def keep_display(desk: Desk) -> Form:
    display, terminal = desk.display_on_trial, desk.terminal
    if display is None or terminal is None:
        raise RefusalError("No display is on trial")
    dialog = Dialog("Keep this display?", [Buttons((("y", "Keep it"), ("enter", "Go back")))])

    def cancel() -> None:
        if terminal.set_display(desk.settings.display):
            terminal.set_display("auto")

    def accept() -> None:
        if dialog.pressed == "y":
            desk.change(display=display, terminal=terminal_name())
        else:
            cancel()

    return Form(dialog, accept, cancel)
