"""What a command asks the game to start with, and how that becomes settings, files and an `App`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from psioncrib.errors import PsioncribError
from psioncrib.game.app import App
from psioncrib.game.state import AppState
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.named_file import NamedFile
from psioncrib.game.storage.saved_game import SavedGame
from psioncrib.game.storage.settings import Settings
from psioncrib.ui.fields import RefusalError


@dataclass
class Startup:
    """A command's options for starting the game."""

    flags: dict[str, str]  # Settings for this run
    # Starts a game or training, and may return the name of a popup to open
    begin: Callable[[AppState], str | None]
    load: Path | None = None
    loaded: SavedGame | None = None  # The game in the file `load`
    font_file: Path | None = None

    def settings(self, stored: Settings) -> Settings:
        """Return the stored settings, overridden by a loaded game's and then by the flags."""
        if game := self.loaded:
            stored = stored.changed({"rules": game.rules.value, "level": game.level.value})
            stored = stored.changed(game.screen.looks)
        return stored.changed(self.flags)

    def lock_files(self, save: Path | None, folder: DataFolder) -> None:
        """Lock the file that the game will be saved to, if the command names one."""
        load, loaded = self.load, self.loaded
        subfolder = load and folder.subfolder_of(load)
        if load and subfolder and (save or load).resolve() == load.resolve():
            # A file in the data folder is played in place, and locked against other runs.
            if subfolder == "saves" and folder.read_or_record(load.resolve()):
                self.loaded = folder.claim(load.resolve())
                if self.loaded is None:
                    raise PsioncribError(f"{load}: in use by another game")
            return
        if named := save or load:
            folder.use_named_file(NamedFile(named))
        if load and loaded and loaded.unrecorded:
            folder.record_late(loaded, load)

    def app(self, state: AppState) -> App:
        """Start the loaded game, or whatever `begin` starts, and return the app."""
        if self.loaded:
            state.resume(self.loaded)
            return App(state, self.loaded.screen)
        try:
            form = self.begin(state)
            app = App(state, prefer_new=bool(self.flags.keys() & {"rules", "level"}))
            if form:
                app.open(form)
        except RefusalError as refusal:
            raise PsioncribError(f"{str(refusal)[0].lower()}{str(refusal)[1:]}") from None
        return app
