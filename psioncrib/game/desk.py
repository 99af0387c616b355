"""What the menus and dialogs act on: the game in hand, the settings and the store."""

import os
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from psioncrib.cribbage.rules import Level, Rules
from psioncrib.game.record import Record, result_of
from psioncrib.game.save import Save, Screen
from psioncrib.game.settings import LOOKS, Settings
from psioncrib.game.sitting import ALL_SEEN, RefusalError, Sitting
from psioncrib.game.store import Store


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
        self.running = True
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
        self._sit(Save(_new_id(), rules, seed, level, screen=screen))
        if not cut:
            self.at_table().skip()

    def resume(self, save: Save) -> None:
        self._sit(save)
        self.at_table().skip()

    def leave(self) -> None:
        """Get up from the table. The game stays saved."""
        self.sitting = None
        if not self.store.named:
            self.store.release()

    def undo(self) -> str:
        """Returns what the player should be told."""
        sitting = self.at_table()
        if sitting.take_back():
            return ""
        save = sitting.undone()
        # A result in the record stands, so play after it is another game.
        self.resume(replace(save, id=_new_id()) if self._recorded else save)
        return "Undone: this game is now practice"

    def change(self, *, keep: bool = True, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        if keep:
            self.store.change_settings(changes)
        if self.sitting:
            self.sitting.counting = self.settings.counting

    def series(self) -> Record:
        return self.store.record().series(self.settings.series)

    def keep(self, notice: str, windows: list[tuple[str, list[int]]]) -> None:
        if self.sitting is None:
            return
        game, save = self.sitting.game, self.sitting.save()
        looks = {name: getattr(self.settings, name) for name in LOOKS}
        save = replace(
            save, screen=replace(save.screen, notice=notice, windows=windows, looks=looks)
        )
        # Recorded first: a kill between the two steps can then only repeat the last move.
        if game.winner is not None and not self._recorded:
            self._recorded = True
            result = result_of(
                game,
                finished=self._now().isoformat(timespec="microseconds"),
                series=self.settings.series,
                level=save.level.value,
                practice=save.practice,
            )
            self.store.finish(save, result)
        self.store.keep(save)

    def _sit(self, save: Save) -> None:
        self.sitting = Sitting(save, self.settings.counting)
        self._recorded = self.sitting.game.winner is not None
