"""Sends each key to the open form, the opening screen or the table, and saves what follows."""

from contextlib import suppress

from psioncrib.game.forms import ACTIONS, FORMS, HOT_KEYS
from psioncrib.game.forms.bookmarks import bookmark, go_to_bookmark
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.games import OpeningScreen
from psioncrib.game.forms.widgets import MENU_KEYS
from psioncrib.game.in_play import GameInPlay, RefusalError
from psioncrib.game.scene import Scene
from psioncrib.game.state import AppState
from psioncrib.game.storage.saved_game import ScreenState
from psioncrib.game.storage.settings import SPEEDS
from psioncrib.keys import Code, Key, Modifier
from psioncrib.ui.canvas import Canvas

_HELP_KEYS = (Code.HELP, ord("?"))
_GO_ON = (Code.ENTER, Code.SPACE)


class App:
    def __init__(
        self, state: AppState, screen: ScreenState | None = None, *, prefer_new: bool = False
    ) -> None:
        """`screen` puts back the windows of a loaded game."""
        self.state = state
        self._prefer_new = prefer_new
        self._opening: OpeningScreen | None = None
        self._forms: list[tuple[str, Form]] = []  # Only the last is shown.
        self._announced: GameInPlay | None = None  # Whose result has been shown
        if screen:
            self._restore(screen)
        self._settle()

    def scene(self) -> Scene:
        state = self.state
        base = state.in_play.table() if state.in_play else self._opening_screen().scene
        form = self._forms[-1][1] if self._forms else None
        lowered = bool(form and form.about_cards)
        return Scene(base, form and form.popup, state.notice, state.settings.deck, lowered)

    def hints(self) -> list[tuple[str, str]]:
        """The keys that matter now, the most useful first."""
        in_play = self.state.in_play
        if self._forms:
            return [("↑↓←→", "move"), ("Enter", "go on"), ("Esc", "back")]
        if in_play is None:
            first = [("↑↓", "choose"), ("Enter", "start")]
        elif in_play.choosing:
            verb = "play" if in_play.table().starter else "throw"
            first = [("←→", "choose"), ("Enter", verb), ("H", "hint"), ("U", "undo")]
        else:
            first = [("Enter", "go on")]
        return [*first, ("Tab", "menu"), ("X", "exit")]

    @property
    def pause(self) -> float | None:
        """Seconds until `tick` is due. None while only a key will do."""
        pause = self.state.in_play.pause if self.state.in_play and not self._forms else None
        return None if pause is None else pause * SPEEDS[self.state.settings.speed]

    def tick(self) -> None:
        self.state.at_table().tick()
        self._settle()

    def skip(self) -> bool:
        """Finish any animation, and say whether there was one."""
        if self.pause is None:
            return False
        self.state.at_table().skip()
        self._settle()
        return True

    def press(self, key: Key, canvas: Canvas) -> None:
        """`canvas` is the kind that the scene is drawn on, since that decides a page's length."""
        if self.skip() and key.code in (*_GO_ON, Code.ESC):
            return
        notice, self.state.notice = self.state.notice, ""
        try:
            self._press(key, canvas)
        except RefusalError as refusal:
            self.state.notice = str(refusal)
        if not self.state.running:
            self.state.notice = notice  # So that a loaded game shows the frame that was left
        self._settle()

    def _press(self, key: Key, canvas: Canvas) -> None:
        in_play, letter = self.state.in_play, key.char.lower()
        if Modifier.CONTROL in key.modifiers and letter:
            return
        if key.code in _HELP_KEYS and not any(name in ("help", "menu") for name, _ in self._forms):
            self._open("help")
        elif self._forms:
            self._press_form(Key.typed("?") if key.code == Code.HELP else key, canvas)
        elif key.code in MENU_KEYS:
            self._open("menu")
        elif letter in HOT_KEYS:
            self._open(HOT_KEYS[letter])
        elif in_play is None:
            self._press_opening(key, canvas)
        elif letter == "q" and not in_play.choosing:
            raise RefusalError("X exits")
        elif in_play.over and key.code in _GO_ON:
            self._open("result")
        else:
            in_play.press(key)

    def _press_form(self, key: Key, canvas: Canvas) -> None:
        _, form = self._forms[-1]
        closer = form.popup.press(key, canvas)
        if closer and closer.code == Code.ESC:
            self._forms.pop()
            form.cancel()
        elif closer:
            if not form.stays:
                self._forms.pop()
            self._opening = None  # What it offers may change.
            if following := form.accept(closer):
                self._open(following)

    def _press_opening(self, key: Key, canvas: Canvas) -> None:
        if key.char.lower() == "q":
            self.state.exit()
            return
        opening = self._opening_screen()
        closer = opening.dialog.press(key, canvas)
        if closer and closer.code == Code.ESC:
            raise RefusalError("X exits")
        if closer:
            opening.accept()

    def _opening_screen(self) -> OpeningScreen:
        if self._opening is None:
            self._opening = OpeningScreen(self.state, prefer_new=self._prefer_new)
        return self._opening

    def _open(self, name: str) -> None:
        if name in ACTIONS:
            ACTIONS[name](self.state)
        else:
            self._forms.append((name, FORMS[name](self.state)))

    def _restore(self, screen: ScreenState) -> None:
        self.state.notice = screen.notice
        if self.state.at_table().over and screen.announced:
            self._announced = self.state.in_play
        for name, place in screen.windows:
            if name in FORMS:
                with suppress(RefusalError):
                    self._open(name)
                    go_to_bookmark(self._forms[-1][1].popup, place)

    def _settle(self) -> None:
        """What follows every change: the result, the save, and any trouble with the save."""
        state, in_play = self.state, self.state.in_play
        if in_play is None:
            self._opening_screen()
        else:
            if self.pause is not None and state.settings.speed == "instant":
                in_play.skip()
            state.record()
            if in_play.over and self._announced is not in_play:
                self._announced = in_play
                self._open("result")
            windows = [(name, bookmark(form.popup)) for name, form in self._forms]
            state.keep(windows, announced=self._announced is in_play)
        if state.running:
            with suppress(RefusalError):
                self._open("problem")
