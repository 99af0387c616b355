"""The game as a whole: keys and ticks in, scenes out. It knows no terminal and no clock."""

from contextlib import suppress

from psioncrib.game.desk import Desk
from psioncrib.game.forms import ACTIONS, FORMS, HOT_KEYS
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.games import OpeningScreen
from psioncrib.game.save import Screen
from psioncrib.game.scene import Scene
from psioncrib.game.settings import SPEEDS
from psioncrib.game.sitting import RefusalError, Sitting
from psioncrib.lcd.canvas import Canvas
from psioncrib.lcd.menu import MENU_KEYS
from psioncrib.lcd.window import Verdict

_HELP_KEYS = ("f1", "?")
_GO_ON = ("enter", "space")


class App:
    def __init__(
        self, desk: Desk, screen: Screen | None = None, *, prefer_new: bool = False
    ) -> None:
        """`screen` puts back the windows of a loaded game."""
        self.desk = desk
        self._prefer_new = prefer_new
        self._opening: OpeningScreen | None = None
        self._forms: list[tuple[str, Form]] = []  # Only the last is shown.
        self._announced: Sitting | None = None  # Whose result has been shown
        if screen:
            self._restore(screen)
        self._settle()

    def scene(self) -> Scene:
        desk = self.desk
        base = desk.sitting.table() if desk.sitting else self._opening_screen().scene
        window = self._forms[-1][1].window if self._forms else None
        return Scene(base, window, desk.notice, desk.settings.deck)

    def hints(self) -> list[tuple[str, str]]:
        """The keys that matter now, the most useful first."""
        sitting = self.desk.sitting
        if self._forms:
            return [("↑↓←→", "move"), ("Enter", "go on"), ("Esc", "back")]
        if sitting is None:
            first = [("↑↓", "choose"), ("Enter", "start")]
        elif sitting.choosing:
            verb = "play" if sitting.table().starter else "throw"
            first = [("←→", "choose"), ("Enter", verb), ("H", "hint"), ("U", "undo")]
        else:
            first = [("Enter", "go on")]
        return [*first, ("Tab", "menu"), ("X", "exit")]

    @property
    def pause(self) -> float | None:
        """Seconds until `tick` is due. None while only a key will do."""
        pause = self.desk.sitting.pause if self.desk.sitting and not self._forms else None
        return None if pause is None else pause * SPEEDS[self.desk.settings.speed]

    def tick(self) -> None:
        self.desk.at_table().tick()
        self._settle()

    def skip(self) -> bool:
        """Finish any animation, and say whether there was one."""
        if self.pause is None:
            return False
        self.desk.at_table().skip()
        self._settle()
        return True

    def press(self, key: str, canvas: Canvas) -> None:
        """`canvas` is the kind that the scene is drawn on, since that decides a page's length."""
        key = key.lower()
        if self.skip() and key in (*_GO_ON, "esc"):
            return
        notice, self.desk.notice = self.desk.notice, ""
        try:
            self._press(key, canvas)
        except RefusalError as refusal:
            self.desk.notice = str(refusal)
        if not self.desk.running:
            self.desk.notice = notice  # So that a loaded game shows the frame that was left
        self._settle()

    def _press(self, key: str, canvas: Canvas) -> None:
        sitting = self.desk.sitting
        if key in _HELP_KEYS and not any(name in ("help", "menu") for name, _ in self._forms):
            self._open("help")
        elif self._forms:
            self._press_form("?" if key == "f1" else key, canvas)
        elif key in MENU_KEYS:
            self._open("menu")
        elif key in HOT_KEYS:
            self._open(HOT_KEYS[key])
        elif sitting is None:
            self._press_opening(key, canvas)
        elif key == "q" and not sitting.choosing:
            raise RefusalError("X exits")
        elif sitting.over and key in _GO_ON:
            self._open("result")
        else:
            sitting.press(key)

    def _press_form(self, key: str, canvas: Canvas) -> None:
        _, form = self._forms[-1]
        verdict = form.window.press(key, canvas)
        if verdict is Verdict.CANCEL:
            self._forms.pop()
            form.cancel()
        elif verdict is Verdict.ACCEPT:
            if not form.stays:
                self._forms.pop()
            self._opening = None  # What it offers may change.
            if following := form.accept():
                self._open(following)

    def _press_opening(self, key: str, canvas: Canvas) -> None:
        if key == "q":
            self.desk.exit()
            return
        opening = self._opening_screen()
        verdict = opening.dialog.press(key, canvas)
        if verdict is Verdict.CANCEL:
            raise RefusalError("X exits")
        if verdict is Verdict.ACCEPT:
            opening.accept()

    def _opening_screen(self) -> OpeningScreen:
        if self._opening is None:
            self._opening = OpeningScreen(self.desk, prefer_new=self._prefer_new)
        return self._opening

    def _open(self, name: str) -> None:
        if name in ACTIONS:
            ACTIONS[name](self.desk)
        else:
            self._forms.append((name, FORMS[name](self.desk)))

    def _restore(self, screen: Screen) -> None:
        self.desk.notice = screen.notice
        if self.desk.at_table().over and screen.announced:
            self._announced = self.desk.sitting
        for name, state in screen.windows:
            if name in FORMS:
                with suppress(RefusalError):
                    self._open(name)
                    self._forms[-1][1].window.restore(state)

    def _settle(self) -> None:
        """What follows every change: the result, the save, and any trouble with the save."""
        desk, sitting = self.desk, self.desk.sitting
        if sitting is None:
            self._opening_screen()
        else:
            if self.pause is not None and desk.settings.speed == "instant":
                sitting.skip()
            desk.record()
            if sitting.over and self._announced is not sitting:
                self._announced = sitting
                self._open("result")
            windows = [(name, form.window.state()) for name, form in self._forms]
            desk.keep(windows, announced=self._announced is sitting)
        if desk.running:
            with suppress(RefusalError):
                self._open("problem")
