"""What the menus and dialogs act on: the game in hand, the settings and the store."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from psioncrib.cribbage.rules import Level, Rules
from psioncrib.game.record import Record, result_of
from psioncrib.game.save import Save, Screen
from psioncrib.game.settings import LOOKS, Settings
from psioncrib.game.sitting import ALL_SEEN, RefusalError, Sitting
from psioncrib.game.store import Store
from psioncrib.printable import printable

if TYPE_CHECKING:
    from psioncrib.terminal.session import Terminal


def _new_id() -> str:
    return os.urandom(16).hex()


class Desk:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        new_seed: Callable[[], int],
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.store = store
        self.settings = settings
        self.sitting: Sitting | None = None
        self.terminal: Terminal | None = None
        self.running = True
        self.notice = ""  # The message in the corner, until the next key
        self.to_forget: Save | None = None
        self.display_on_trial: str | None = None
        self._problems_told = 0
        self._new_seed = new_seed
        self._now = now
        self._recorded = False

    def at_table(self) -> Sitting:
        if self.sitting is None:
            raise RefusalError("No game has been started")
        return self.sitting

    def start(self, seed: int | None = None, *, cut: bool = True) -> None:
        """Begin a game under the current settings. Without `cut`, it starts at the first throw."""
        seed = self._new_seed() if seed is None else seed
        screen = Screen(seen=0 if cut else ALL_SEEN)
        rules, level = Rules(self.settings.rules), Level(self.settings.level)
        if self.sitting and self.sitting.game.winner is None and self.store.keeps_every_game:
            self.notice = "G has the game that you left"
        self._sit(Save(_new_id(), rules, seed, level, screen=screen))
        if not cut:
            self.at_table().skip()

    def resume(self, save: Save) -> None:
        self._sit(save)
        self.at_table().skip()

    def other_games(self) -> list[Save]:
        current = self.sitting and self.sitting.save().id
        return [save for save in self.store.unfinished() if save.id != current]

    def take_up(self, saves: Sequence[Save]) -> None:
        """Continue the first of these that is not being played elsewhere."""
        for save in saves:
            if taken := self.store.take(save):
                self.resume(taken)
                return
        raise RefusalError("That game is open in another window")

    def forget(self, save: Save) -> None:
        if not self.store.forget(save):
            raise RefusalError("That game is open in another window")
        self.notice = "Forgotten"

    def undo(self) -> None:
        sitting = self.at_table()
        if sitting.take_back():
            return
        save = sitting.undone()
        # A result in the record stands, so play after it is another game.
        self.resume(replace(save, id=_new_id()) if self._recorded else save)
        self.notice = "Undone: this game is now practice"

    def exit(self) -> None:
        self.running = False

    def untold_problems(self) -> list[str]:
        told, self._problems_told = self._problems_told, len(self.store.problems)
        return [printable(problem) for problem in self.store.problems[told:]]

    def change(self, **changes: Any) -> None:
        self.override(**changes)
        if changes:
            self.store.change_settings(changes)

    def override(self, **changes: Any) -> None:
        """Change settings for this run alone."""
        self.settings = replace(self.settings, **changes)
        if self.sitting:
            self.sitting.counting = self.settings.counting

    def series(self) -> Record:
        return self.store.record().series(self.settings.series)

    def new_series(self) -> None:
        used = [result.series for result in self.store.finished().values()]
        self.change(series=max([self.settings.series, *used]) + 1)
        self.notice = "A new series begins"

    def record(self) -> None:
        """Record a game that has ended. Done before `keep`, so a kill cannot lose it."""
        sitting = self.at_table()
        if sitting.game.winner is None or self._recorded:
            return
        self._recorded = True
        save = sitting.save()
        result = result_of(
            sitting.game,
            finished=self._now().isoformat(timespec="microseconds"),
            series=self.settings.series,
            level=save.level.value,
            practice=save.practice,
        )
        self.store.finish(save, result)

    def keep(self, windows: list[tuple[str, list[int]]], *, announced: bool) -> None:
        save = self.at_table().save()
        looks = {name: getattr(self.settings, name) for name in LOOKS}
        screen = replace(
            save.screen, notice=self.notice, windows=windows, looks=looks, announced=announced
        )
        self.store.keep(replace(save, screen=screen))

    def _sit(self, save: Save) -> None:
        self.sitting = Sitting(save, self.settings.counting)
        self._recorded = self.sitting.game.winner is not None
