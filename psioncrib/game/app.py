"""Sends each key to the open form, the opening screen or the table, and saves what follows.

A *form* is a popup, with what accepting or cancelling it does. The *table* is the screen on which
cards are played.
"""

from contextlib import suppress

from psioncrib.cribbage.events import Play, Throw
from psioncrib.game.forms import ACTIONS, FORMS, HOT_KEYS
from psioncrib.game.forms.bookmarks import bookmark, go_to_bookmark, upgraded
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.opening import OpeningScreen
from psioncrib.game.forms.widgets import MENU_KEYS
from psioncrib.game.guard import EnterGuard
from psioncrib.game.in_play import GO_ON, GameInPlay
from psioncrib.game.scene import Backdrop, Scene
from psioncrib.game.state import AppState
from psioncrib.game.storage.saved_game import ScreenState
from psioncrib.game.storage.settings import SPEEDS
from psioncrib.keys import Code, Key, Modifier
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields import RefusalError
from psioncrib.ui.program import Hints

_HELP_KEYS = (Code.HELP, ord("?"))


class App:
    """The game's top level: the stack of open forms, over the opening screen or the table."""

    def __init__(
        self, state: AppState, screen: ScreenState | None = None, *, prefer_new: bool = False
    ) -> None:
        """`screen` reopens the forms of a loaded game. `prefer_new` focuses on "New game"."""
        self.state = state
        self._prefer_new = prefer_new
        self._opening: OpeningScreen | None = None
        self._forms: list[tuple[str, Form]] = []  # Only the last is shown.
        self._announced: GameInPlay | None = None  # The game whose result has been shown
        self._guard = EnterGuard(state.clock)
        if screen:
            self._restore(screen)
        self._after_change()

    @property
    def form(self) -> Form | None:
        return self._forms[-1][1] if self._forms else None

    def scene(self) -> Scene:
        state, form = self.state, self.form
        base = form.backdrop() if form and form.backdrop else self._backdrop()
        lowered = bool(form and form.shows_cards)
        return Scene(base, form and form.popup, state.notice, state.settings.deck, lowered)

    def hints(self) -> Hints:
        """Return the keys that matter now, the most useful first."""
        session = self.state.session
        in_play = session.in_play if session else self.state.in_play
        if self.form:
            return self.form.key_hints()
        if in_play is None:
            first = [("↑↓", "choose"), ("Enter", "start")]
        elif in_play.choosing_card:
            verb = "play" if in_play.table().starter else "throw"
            first = [("←→", "choose"), ("Enter", verb)]
            if not session:
                first += [("H", "hint"), ("U", "undo")]
        elif in_play.table().spread:
            first = [("←→", "choose"), ("Enter", "cut")]
        elif in_play.deciding:
            first = [("0-9", "your count"), ("Enter", "claim it")]
        else:
            first = [("Enter", "go on")]
        if session:
            first.append(("Esc", "stop"))
        return [*first, ("Tab", "menu"), ("X", "exit"), ("F1", "help")]

    @property
    def pause(self) -> float | None:
        """Seconds until `tick` is due, during an animation."""
        pause = self._playing.pause if self._playing else None
        return None if pause is None else pause * SPEEDS[self.state.settings.speed]

    @property
    def auto_advance_delay(self) -> float | None:
        """Seconds until `tick` is due, if the game is to go on by itself. It is never instant."""
        delay = self._playing.auto_advance_delay if self._playing else None
        return None if delay is None else delay * max(SPEEDS[self.state.settings.speed], 1)

    @property
    def holds_back_enter(self) -> bool:
        """Whether Enter is ignored because it comes too soon. It never is for a script's keys."""
        return self.state.live and self._guard.active and self._enter_decides

    def tick(self) -> None:
        """Move the game on by one step of its animation, or by one automatic move."""
        self.state.current_game().tick()
        self._after_change()
        self._guard.moved_on()

    def skip(self) -> bool:
        """Finish any animation, and return whether there was one."""
        if self.pause is None:
            return False
        self.state.current_game().skip()
        self._after_change()
        return True

    def press(self, key: Key, canvas: Canvas) -> None:
        """Handle a key. `canvas` measures text for the display in use, to divide it into pages."""
        # A key is `hurried` if it was meant only to move the game on, even if it was refused.
        if self.skip() and key.code in (*GO_ON, Code.ESC):
            hurried = True
        elif key.code == Code.ENTER and self.holds_back_enter:
            self.state.notice, hurried = "Too soon: pause, or choose first", True
        else:
            only_goes_on = self.form.enter_continues if self.form else bool(self._playing)
            decides = key.code == Code.ENTER and self._enter_decides
            hurried = key.code in GO_ON and only_goes_on and not decides
            self._handle_key(key, canvas)
        # The guard holds back an Enter that follows a hurried key closely. It is told only now, or
        # the time spent on this key would look like a pause before the next.
        if hurried:
            self._guard.hurried()
        else:
            self._guard.reset()

    def open(self, name: str) -> None:
        """Open the form, or do the action, that has this name. Either may raise `RefusalError`."""
        if name in ACTIONS:
            ACTIONS[name](self.state)
        else:
            self._forms.append((name, FORMS[name](self.state)))

    @property
    def _playing(self) -> GameInPlay | None:
        """The game, or None while a form or a training session covers it."""
        return None if self._forms or self.state.session else self.state.in_play

    @property
    def _enter_decides(self) -> bool:
        if self.form:
            return self.form.enter_decides
        if playing := self._playing:
            return playing.deciding and not playing.forced
        return self.state.session is not None

    def _backdrop(self) -> Backdrop:
        shown = self.state.session or self.state.in_play
        return shown.table() if shown else self._opening_screen().scene

    def _handle_key(self, key: Key, canvas: Canvas) -> None:
        notice, self.state.notice = self.state.notice, ""
        try:
            self._press(key, canvas)
        except RefusalError as refusal:
            self.state.notice = str(refusal)
        if not self.state.running:
            # This key exits. The old notice is saved, so that the game reopens on the same frame.
            self.state.notice = notice
        self._after_change()

    def _press(self, key: Key, canvas: Canvas) -> None:
        state, in_play, letter = self.state, self.state.in_play, key.char.lower()
        if Modifier.CONTROL in key.modifiers and letter:
            return
        if key.code in _HELP_KEYS and not any(name in ("help", "menu") for name, _ in self._forms):
            self.open("help")
        elif self._forms:
            self._press_form(Key.typed("?") if key.code == Code.HELP else key, canvas)
        elif key.code in MENU_KEYS:
            self.open("menu")
        elif letter in HOT_KEYS:
            self.open(HOT_KEYS[letter])
        elif state.session:
            state.session.press(key)
            if state.session.answered:
                self.open("verdict")
        elif in_play is None:
            self._press_opening(key, canvas)
        elif letter == "q" and not in_play.choosing_card:
            raise RefusalError("X exits")
        elif in_play.over and key.code in GO_ON:
            self.open("result")
        else:
            move = in_play.press(key)
            if isinstance(move, Throw | Play) and state.settings.feedback != "off":
                self._open_if_useful("feedback")

    def _open_if_useful(self, name: str) -> None:
        """Open a form if it has anything to say."""
        with suppress(RefusalError):
            self.open(name)

    def _press_form(self, key: Key, canvas: Canvas) -> None:
        _, form = self._forms[-1]
        if key.char and key.char.lower() in form.hot_keys:
            self._forms.pop()
            self.open(HOT_KEYS[key.char.lower()])
            return
        closer = form.popup.press(key, canvas)
        if closer and closer.code == Code.ESC:
            self._forms.pop()
            form.cancel()
        elif closer:
            if not (form.stays_open_for and closer.folded == Key.named(form.stays_open_for).code):
                self._forms.pop()
            self._opening = None  # What the opening screen offers may have changed.
            following = form.accept(closer)
            if isinstance(following, Form):
                self._forms.append(("", following))  # With no name, it is not reopened from a save.
            elif following:
                self.open(following)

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

    def _restore(self, screen: ScreenState) -> None:
        self.state.notice = screen.notice
        if self.state.current_game().over and screen.announced:
            self._announced = self.state.in_play
        for name, place in screen.windows:
            if name in FORMS:
                with suppress(RefusalError):
                    self.open(name)
                    popup = self._forms[-1][1].popup
                    go_to_bookmark(popup, upgraded(name, place, bookmark(popup)))

    def _after_change(self) -> None:
        """After any change: show a result, save the game, and report trouble with the save."""
        state, in_play = self.state, self.state.in_play
        if state.session and state.session.ended and not self._forms:
            self.open("trained")
        if in_play:
            if self.pause is not None and state.settings.speed == "instant":
                in_play.skip()
            state.record_result()
            if in_play.over and self._announced is not in_play:
                self._announced = in_play
                self.open("result")
            windows = [(name, bookmark(form.popup)) for name, form in self._forms]
            state.save_game(windows, announced=self._announced is in_play)
        elif not state.session:
            self._opening_screen()
        if state.running:
            self._open_if_useful("problem")
