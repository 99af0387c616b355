"""The opening screen."""

from itertools import dropwhile

from psioncrib.cribbage.rules import Rules
from psioncrib.game.forms.form import SettingLines
from psioncrib.game.forms.saved import score_words
from psioncrib.game.forms.widgets import GameDialog
from psioncrib.game.scene import Opening
from psioncrib.game.state import AppState
from psioncrib.ui.fields import Field, TextLine

_DIFFERENCE = "Psion rules: the box's owner leads, and its four-card flush scores."


class OpeningScreen:
    def __init__(self, state: AppState, *, prefer_new: bool = False) -> None:
        self._state = state
        # Only the latest is read, so that the first frame does not wait for the rest.
        self._saves = list(
            dropwhile(lambda path: not state.folder.peek(path), state.folder.saves())
        )
        latest = [save for path in self._saves[:1] if (save := state.folder.peek(path))]
        self._level = SettingLines(state, "level")
        lines: list[Field] = [
            *(
                TextLine(
                    f"Continue {'match ' * bool(save.standing)}at {score_words(save)}",
                    focusable=True,
                )
                for save in latest
            ),
            TextLine("New game, Psion rules", focusable=True),
            TextLine("New game, standard rules", focusable=True),
            *self._level.lines,
        ]
        self._first_new = len(latest)
        new = self._first_new + list(Rules).index(Rules(state.settings.rules))
        self.dialog = GameDialog(
            "Cribbage", lines, focus=new if prefer_new or not self._saves else 0
        )
        note = f"G lists your {len(self._saves)} saved games."
        self.scene = Opening(self.dialog, note if len(self._saves) > 1 else _DIFFERENCE)

    def accept(self) -> None:
        place = self.dialog.focus - self._first_new
        changes = self._level.changes()
        if place < 0:
            self._state.change(changes)
            self._state.take_up(self._saves)
            return
        if place < len(Rules) and (rules := list(Rules)[place]) != self._state.settings.rules:
            changes["rules"] = rules.value
        self._state.change(changes)
        self._state.start()
