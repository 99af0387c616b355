"""Runs the game, live or from a script, for each command that opens it."""

import itertools
import random
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from psioncrib.cli.options import rom_assets
from psioncrib.cli.output import console, tell
from psioncrib.displays.terminal.charset import Charset
from psioncrib.displays.terminal.environment import Environment
from psioncrib.displays.terminal.session import TerminalUse
from psioncrib.errors import PsioncribError
from psioncrib.game import program
from psioncrib.game.app import App
from psioncrib.game.state import AppState, NamedRom
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.named_file import NamedFile
from psioncrib.game.storage.saved_game import NEW_SEEDS, SavedGame
from psioncrib.game.storage.settings import Settings
from psioncrib.graphics.fonts import Font
from psioncrib.host.live import LiveHost, open_monitor
from psioncrib.host.screenshots import write_screenshot
from psioncrib.host.script import Script, ScriptHost
from psioncrib.keys import Key
from psioncrib.machines import MACHINES, S3A
from psioncrib.storage.home import home_folder
from psioncrib.ui.fields import RefusalError
from psioncrib.ui.pixel_canvas import tallest_font
from psioncrib.ui.program import HostClosed

_TERMINAL_USE = TerminalUse("Nothing is lost. Q quits.", Key.typed("q"))


def run_game(
    start: "Launch",
    keys: Script | None = None,
    screenshot: Path | None = None,
    save: Path | None = None,
    *,
    keep: bool = False,
) -> None:
    with closing(DataFolder(home_folder())) as folder:
        try:
            if keys is not None or screenshot:
                rom = Path(start.flags["rom"]) if start.flags.get("rom") else None
                _refuse_overwriting(screenshot, start.load, save, start.font_file, rom)
                _play_script(start, keys or Script(), screenshot, save, folder)
            else:
                _play_live(start, save, folder, keep=keep)
        except KeyboardInterrupt:
            raise click.exceptions.Exit(130) from None  # Nothing was "aborted": the game is saved.
        finally:
            for problem in folder.problems:
                tell(problem)


class Launch(NamedTuple):
    """What the command line asks for."""

    flags: dict[str, str]
    begin: Callable[[AppState], str | None]  # It may name a form to open.
    load: Path | None = None
    loaded: SavedGame | None = None
    font_file: Path | None = None

    def settings(self, stored: Settings) -> tuple[Settings, Font | None]:
        if game := self.loaded:
            stored = stored.changed({"rules": game.rules.value, "level": game.level.value})
            stored = stored.changed(game.screen.looks)
        settings = stored.changed(self.flags)
        if self.font_file is None:
            return settings, None
        return _with_font(self.font_file, settings, may_switch="machine" not in self.flags)

    def rom(self, settings: Settings, folder: DataFolder) -> NamedRom | None:
        look = rom_assets(
            settings.rom, stored="rom" not in self.flags, report=folder.problems.append
        )
        return NamedRom(settings.rom, look) if look else None

    def app(self, state: AppState) -> App:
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


def _play_live(start: Launch, save: Path | None, folder: DataFolder, *, keep: bool) -> None:
    stored = folder.settings()
    in_window = start.flags.get("display", stored.display) == "window"
    identity = "" if in_window else Environment.of_process().identity
    if stored.terminal != identity:
        stored = replace(stored, display="auto")
    settings, font = start.settings(stored)
    rom = start.rom(settings, folder)
    start = _claim_files(start, save, folder)
    machine, fall_back = MACHINES[settings.machine], "display" not in start.flags
    with (
        open_monitor(
            machine, settings.display, "Cribbage", _TERMINAL_USE, fall_back=fall_back
        ) as monitor,
        suppress(HostClosed),
    ):
        host = LiveHost(monitor)
        new_seed = partial(random.SystemRandom().randrange, NEW_SEEDS)
        state = AppState(folder, settings, new_seed, host.date, host.display, rom, host.now)
        if keep:
            state.change(start.flags | ({} if fall_back else {"terminal": identity}))
        program.play(program.GameScreen(start.app(state), font), host)


def _claim_files(start: Launch, save: Path | None, folder: DataFolder) -> Launch:
    """A file of the data folder is played there, under the same lock as when it is continued."""
    load, loaded = start.load, start.loaded
    if load and loaded and folder.room_of(load) and not (save and save.resolve() != load.resolve()):
        if folder.room_of(load) == "games" or not folder.peek(load.resolve()):
            return start
        if not (loaded := folder.take(load.resolve())):
            raise PsioncribError(f"{load}: in use by another game")
        return start._replace(loaded=loaded)
    if named := save or load:
        folder.reserve(NamedFile(named))
    if load and loaded and loaded.unrecorded:
        folder.record_late(loaded, load)
    return start


def _play_script(
    start: Launch, script: Script, screenshot: Path | None, save: Path | None, home: DataFolder
) -> None:
    """The player's own `home` is used only to see that `save` is not open in another game."""
    named = NamedFile(save) if save else None
    if named and home.home and home.home.is_dir():
        home.reserve(named)
    elif named:
        named.check()
    settings, font = start.settings(Settings())
    host = ScriptHost(script, datetime.now(), patient=True)
    state = AppState(
        DataFolder(None),
        settings,
        itertools.count(1).__next__,
        host.date,
        rom=start.rom(settings, home),
        clock=host.now,
    )
    screen = program.GameScreen(start.app(state), font, text=screenshot is None)
    with suppress(HostClosed):
        program.play(screen, host)
    if named:
        if state.folder.kept is None:
            raise PsioncribError(f"{named.path}: not written, as no game was started")
        if spare := named.write(state.folder.kept, durable=True):
            tell(f"{named.path} held an unfinished game, now {spare.name}")
    if screenshot:
        write_screenshot(screenshot, screen, coloured=True)
    else:
        charset = Charset(unicode=console().encoding.startswith("utf"))
        for line in screen.cells().text().splitlines():
            click.echo(line.translate(charset).rstrip())


def _with_font(path: Path, settings: Settings, *, may_switch: bool) -> tuple[Settings, Font]:
    from psioncrib.cli.inputs import load_font

    font = Font.completed(load_font(path))
    machine = MACHINES[settings.machine]
    if font.height <= (most := tallest_font(machine)):
        return settings, font
    if may_switch and font.height <= tallest_font(S3A):
        tell(f"{path}: too tall for the {machine.title}, so this is the {S3A.title}")
        return replace(settings, machine=S3A.name), font
    raise PsioncribError(
        f"{path}: {font.height} pixels high, but the {machine.title} table has room for {most}"
    )


def _refuse_overwriting(screenshot: Path | None, *others: Path | None) -> None:
    if screenshot is None:
        return
    from psioncrib.cli.destination import refuse_replacing  # It would hold up a first frame.

    refuse_replacing(screenshot, *others)
    if any(path and path.resolve() == screenshot.resolve() for path in others):
        raise PsioncribError(f"{screenshot}: also named by another option, so not written")
