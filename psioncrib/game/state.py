"""What the menus and dialogs act on: the game in hand, the settings and the data folder."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from psioncrib.cribbage.rules import Level, Rules
from psioncrib.game.in_play import ALL_SEEN, GameInPlay, RefusalError
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.record import Record, result_of
from psioncrib.game.storage.saved_game import ID_LENGTH, SavedGame, ScreenState
from psioncrib.game.storage.settings import LOOKS, Settings
from psioncrib.graphics.look import Look
from psioncrib.machines import MACHINES
from psioncrib.printable import printable
from psioncrib.ui.program import Display


def _new_id() -> str:
    return os.urandom(ID_LENGTH // 2).hex()


class NamedRom(NamedTuple):
    path: str
    look: Look


class AppState:
    def __init__(
        self,
        folder: DataFolder,
        settings: Settings,
        new_seed: Callable[[], int],
        now: Callable[[], datetime],
        display: Display | None = None,
        rom: NamedRom | None = None,
    ) -> None:
        self.folder = folder
        self.settings = settings
        self.in_play: GameInPlay | None = None
        self.display = display
        self.rom = rom
        self.running = True
        self.notice = ""  # The message in the corner, until the next key
        self.to_forget: Path | None = None
        self.display_on_trial: str | None = None
        self._problems_told = 0
        self._new_seed = new_seed
        self._now = now
        self._recorded = False

    def look(self) -> Look:
        machine = MACHINES[self.settings.machine]
        return self.rom.look.on(machine) if self.rom and self.settings.rom else Look(machine)

    def at_table(self) -> GameInPlay:
        if self.in_play is None:
            raise RefusalError("No game has been started")
        return self.in_play

    def start(self, seed: int | None = None, *, cut: bool = True) -> None:
        """Begin a game under the current settings. Without `cut`, it starts at the first throw."""
        seed = self._new_seed() if seed is None else seed
        screen = ScreenState(seen=0 if cut else ALL_SEEN)
        rules, level = Rules(self.settings.rules), Level(self.settings.level)
        if self.in_play and self.in_play.game.winner is None and self.folder.keeps_every_game:
            self.notice = "G has the game that you left"
        self._sit(SavedGame(_new_id(), rules, seed, level, screen=screen))
        if not cut:
            self.at_table().skip()

    def resume(self, save: SavedGame) -> None:
        self._sit(save)
        self.at_table().skip()

    def other_games(self) -> list[Path]:
        current = self.in_play and self.in_play.save().id
        if self.folder.named:
            saves = self.folder.saves()
            return saves if any(save.id != current for save in self.folder.unfinished()) else []
        return [path for path in self.folder.saves() if path.stem != current]

    def take_up(self, paths: Sequence[Path]) -> None:
        """Continue the first of these that is not being played elsewhere."""
        for path in paths:
            if taken := self.folder.take(path):
                self.resume(taken)
                return
        raise RefusalError("That game is open in another window")

    def forget(self, path: Path) -> None:
        if not self.folder.forget(path):
            raise RefusalError("That game is open in another window")
        self.notice = "Forgotten"

    def undo(self) -> None:
        in_play = self.at_table()
        if in_play.take_back():
            return
        save = in_play.undone()
        # A result in the record stands, so play after it is another game.
        self.resume(replace(save, id=_new_id()) if self._recorded else save)
        self.notice = "Undone: this game is now practice"

    def exit(self) -> None:
        self.running = False

    def untold_problems(self) -> list[str]:
        told, self._problems_told = self._problems_told, len(self.folder.problems)
        return [printable(problem) for problem in self.folder.problems[told:]]

    def change(self, changes: Mapping[str, str | int]) -> None:
        self.override(changes)
        if changes:
            self.folder.change_settings(changes)

    def override(self, changes: Mapping[str, str | int]) -> None:
        """Change settings for this run alone."""
        self.settings = self.settings.changed(changes)
        if self.in_play:
            self.in_play.counting = self.settings.counting

    def series(self) -> Record:
        return self.folder.record().series(self.settings.series)

    def new_series(self) -> None:
        used = [result.series for result in self.folder.finished().values()]
        self.change({"series": max([self.settings.series, *used]) + 1})
        self.notice = "A new series begins"

    def record(self) -> None:
        """Record a game that has ended. Done before `keep`, so a kill cannot lose it."""
        in_play = self.at_table()
        if in_play.game.winner is None or self._recorded:
            return
        self._recorded = True
        save = in_play.save()
        self.folder.finish(save, result_of(save, self._now(), self.settings.series))

    def keep(self, windows: list[tuple[str, list[int]]], *, announced: bool) -> None:
        save = self.at_table().save()
        looks = {name: getattr(self.settings, name) for name in LOOKS}
        screen = replace(
            save.screen, notice=self.notice, windows=windows, looks=looks, announced=announced
        )
        self.folder.keep(replace(save, screen=screen))

    def _sit(self, save: SavedGame) -> None:
        self.in_play = GameInPlay(save, self.settings.counting)
        self._recorded = self.in_play.game.winner is not None
