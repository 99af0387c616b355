"""What the menus and dialogs act on: the current game, the settings and the data folder.

The *record* is the player's history of finished games. A *practice* game is one that the statistics
leave out.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from psioncrib.cribbage.best_of import MatchScore
from psioncrib.cribbage.game import Start
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.game.in_play import GameInPlay
from psioncrib.game.scene import YOU
from psioncrib.game.storage.finished_games import without_practice
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.record import Record, result_of
from psioncrib.game.storage.saved_game import ALL_SEEN, SavedGame, ScreenState, new_id
from psioncrib.game.storage.settings import SAVED_WITH_GAME, Settings
from psioncrib.game.storage.training_log import TrainingLog
from psioncrib.game.training import FRESH, DrillOptions, TrainingSession, fresh_positions
from psioncrib.graphics.assets import SystemAssets
from psioncrib.machines import MACHINES
from psioncrib.printable import printable
from psioncrib.ui.fields import RefusalError
from psioncrib.ui.program import Display


class NamedRom(NamedTuple):
    """A ROM image that the player named, and the fonts and pictures read from it."""

    path: str
    assets: SystemAssets


class AppState:
    """The state of one run. Methods raise `RefusalError` with a message for the player."""

    def __init__(
        self,
        folder: DataFolder,
        settings: Settings,
        new_seed: Callable[[], int],
        now: Callable[[], datetime],
        display: Display | None = None,
        rom: NamedRom | None = None,
        clock: Callable[[], float] = lambda: 0.0,
    ) -> None:
        self.folder = folder
        self.settings = settings
        self.in_play: GameInPlay | None = None
        self.session: TrainingSession | None = None  # Training, which hides any game while it lasts
        self.drill_options = DrillOptions()  # The training options that were last chosen
        self.clock = clock
        self.display = display
        self.rom = rom
        self.running = True
        self.notice = ""  # The message in the corner, until the next key
        self.to_review: SavedGame | None = None  # The game to walk through, from `review --table`
        self.to_forget: Path | None = None  # The save that the player is asked about deleting
        self.display_on_trial: str | None = None  # The display that the player is asked to keep
        self._problems_told = 0
        self._new_seed = new_seed
        self._now = now
        self._recorded = False
        self._training_log = TrainingLog(folder.files)
        self.background_work: Iterator[bool] | None = folder.games.analyse_in_background()

    @property
    def live(self) -> bool:
        """Whether a person is playing at a display, and not a script."""
        return self.display is not None

    def assets(self) -> SystemAssets:
        """Return the fonts and pictures to draw with: the ROM's if chosen, or else ours."""
        machine = MACHINES[self.settings.machine]
        if self.rom and self.settings.rom:
            return self.rom.assets.on(machine)
        return SystemAssets(machine)

    def current_game(self) -> GameInPlay:
        if self.in_play is None:
            raise RefusalError("No game has been started")
        return self.in_play

    def game_outside_training(self) -> GameInPlay:
        """Return the game at the table. Raise `RefusalError` during training."""
        if self.session:
            raise RefusalError("Not while training: Esc stops")
        return self.current_game()

    def start(
        self,
        seed: int | None = None,
        *,
        cut: bool = True,
        position: Start | None = None,
        best_of: int | None = None,
    ) -> None:
        """Begin a game under the current settings. Without `cut`, it starts at the first decision.

        A game from a `position` (given scores and dealer) is practice.
        """
        seed = self._new_seed() if seed is None else seed
        cutter = YOU if self.settings.cutting == "manual" else None
        save = SavedGame(
            *(new_id(), Rules(self.settings.rules), seed, Level(self.settings.level)),
            moves=(),
            practice=position is not None,
            exercise=position is not None,
            screen=ScreenState(seen=0 if cut else ALL_SEEN),
            start=Start(position.dealer, position.scores, cutter)
            if position
            else Start(cutter=cutter),
            match=MatchScore(best_of) if best_of else None,
        )
        self._mention_game_left()
        self._open_game(save)
        if not cut:
            self.current_game().skip()

    def play_on(self) -> None:
        """Begin the next game of the match or, if there is none, a new game."""
        following, folder = self.current_game().save().next_in_match(), self.folder
        if following is None:
            self.start()
        elif folder.games.has(following.id):
            raise RefusalError("The next game has been played")
        elif (
            folder.home
            and not folder.named
            and folder.read_or_record(folder.save_path(following.id))
        ):
            self.continue_saved([folder.save_path(following.id)])
        else:
            self._open_game(following)

    def resume(self, save: SavedGame) -> None:
        self._open_game(save)
        self.current_game().skip()

    def other_games(self) -> list[Path]:
        """Return the files of unfinished games, apart from the one in play."""
        current = self.in_play and self.in_play.save().id
        if self.folder.named:
            saves = self.folder.saves()
            return saves if any(save.id != current for save in self.folder.unfinished()) else []
        return [path for path in self.folder.saves() if path.stem != current]

    def continue_saved(self, paths: Sequence[Path]) -> None:
        """Continue the first of these saves that is not being played elsewhere."""
        for path in paths:
            if taken := self.folder.claim(path):
                self.resume(taken)
                return
        raise RefusalError("That game is open in another window")

    def forget(self, path: Path) -> None:
        if not self.folder.forget(path):
            raise RefusalError("That game is open in another window")
        self.notice = "Forgotten"

    def undo(self) -> None:
        in_play = self.game_outside_training()
        if in_play.picker.take_back():
            return
        save = in_play.before_last_decision()
        # A recorded result is never changed, so undoing a finished game makes a practice copy.
        self.resume(save.as_exercise(new_id(), len(save.moves)) if self._recorded else save)
        self.notice = "Undone: this game is now practice"

    def retry(self, save: SavedGame, moves: int) -> None:
        """Begin a practice copy of a game, part of the way through."""
        if self.in_play and self.in_play.save().id == save.id and not self._recorded:
            self.in_play.mark_hinted()  # The copy will show the cards that are still to come.
            self.save_game([], announced=False)
        self.notice = "A practice game from here"
        self._mention_game_left()
        self.resume(save.as_exercise(new_id(), moves))

    def train(self, options: DrillOptions) -> None:
        self.drill_options = options._replace(seed=None)  # The next session must differ.
        if options.drill in FRESH:
            seed = self._new_seed() if options.seed is None else options.seed
            positions = fresh_positions(options.drill, Rules(self.settings.rules), seed)
        else:
            games = without_practice(self.folder.finished())
            self.folder.games.analyse_latest(games)
            positions = self._training_log.due(self.folder.games, games)
        self.session = TrainingSession(
            options, positions, self._training_log, self._now(), self.clock
        )

    def exit(self) -> None:
        self.running = False

    def new_problems(self) -> list[str]:
        """Return the problems with files that the player has not yet been told of."""
        told, self._problems_told = self._problems_told, len(self.folder.problems)
        return [printable(problem) for problem in self.folder.problems[told:]]

    def change(self, changes: Mapping[str, str | int]) -> None:
        """Change settings, and store them."""
        self.override(changes)
        if changes:
            self.folder.change_settings(changes)

    def override(self, changes: Mapping[str, str | int]) -> None:
        """Change settings for this run alone."""
        self.settings = self.settings.changed(changes)
        if self.in_play:
            self.in_play.settings = self.settings

    def series(self) -> Record:
        """Return the results of the current series: the games since the tally was last reset."""
        return self.folder.record().series(self.settings.series)

    def new_series(self) -> None:
        used = [game.result.series for game in self.folder.finished()]
        self.change({"series": max([self.settings.series, *used]) + 1})
        self.notice = "A new series begins"

    def record_result(self) -> None:
        """Record a game that has ended. Call this before saving, so a crash cannot lose it."""
        in_play = self.current_game()
        if in_play.game.winner is None or self._recorded:
            return
        self._recorded = True
        save = in_play.save()
        self.folder.finish(save, result_of(save, self._now(), self.settings.series))
        self.background_work = self.folder.games.analyse_in_background()

    def save_game(self, windows: list[tuple[str, list[int]]], *, announced: bool) -> None:
        """Save the game, with `windows`: each open dialog's name, and its place as numbers."""
        save = self.current_game().save()
        looks = {name: getattr(self.settings, name) for name in SAVED_WITH_GAME}
        screen = replace(
            save.screen, notice=self.notice, windows=windows, looks=looks, announced=announced
        )
        self.folder.save(replace(save, screen=screen), create=self.current_game().moved)

    def _mention_game_left(self) -> None:
        if self.in_play and self.folder.keeps(self.in_play.save().id):
            self.notice = "G has the game that you left"

    def _open_game(self, save: SavedGame) -> None:
        self.in_play, self.session = GameInPlay(save, self.settings), None
        self._recorded = self.in_play.game.winner is not None
