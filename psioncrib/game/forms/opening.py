"""The opening screen."""

from itertools import dropwhile

from psioncrib.cribbage.rules import Rules
from psioncrib.game.forms.form import SettingLines
from psioncrib.game.forms.saved import score_words
from psioncrib.game.forms.widgets import GameDialog
from psioncrib.game.scene import OpeningScene
from psioncrib.game.state import AppState
from psioncrib.ui.fields import TextLine

_DIFFERENCE = "Psion rules: the box's owner leads, and its four-card flush scores."


class OpeningScreen:
    """The first dialog: continue the latest game, or start one under either set of rules."""

    def __init__(self, state: AppState, *, prefer_new: bool = False) -> None:
        self._state = state
        # Only the latest save is read, so that the first frame does not wait for the rest.
        read = state.folder.read_or_record
        self._saves = list(dropwhile(lambda path: not read(path), state.folder.saves()))
        texts = ["New game, Psion rules", "New game, standard rules"]
        if self._saves and (latest := read(self._saves[0])):
            verb = "Continue match" if latest.match else "Continue"
            texts.insert(0, f"{verb} at {score_words(latest)}")
        self._level = SettingLines(state, "level")
        lines = [*(TextLine(text, focusable=True) for text in texts), *self._level.lines]
        self._first_new = len(texts) - len(Rules)
        new = self._first_new + list(Rules).index(Rules(state.settings.rules))
        self.dialog = GameDialog(
            "Cribbage", lines, focus=new if prefer_new or not self._saves else 0
        )
        note = f"G lists your {len(self._saves)} saved games."
        self.scene = OpeningScene(self.dialog, note if len(self._saves) > 1 else _DIFFERENCE)

    def accept(self) -> None:
        place = self.dialog.focus - self._first_new
        changes = self._level.changes()
        if place < 0:
            self._state.change(changes)
            self._state.continue_saved(self._saves)
            return
        if place < len(Rules) and (rules := list(Rules)[place]) != self._state.settings.rules:
            changes["rules"] = rules.value
        self._state.change(changes)
        self._state.start()
