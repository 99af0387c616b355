"""`psioncrib play`"""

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

from psioncrib.cli.keys_option import parse_keys
from psioncrib.cli.output import console, tell
from psioncrib.cli.rom_option import rom_look, rom_option
from psioncrib.displays.terminal.charset import Charset
from psioncrib.displays.terminal.environment import Environment
from psioncrib.displays.terminal.session import TerminalUse
from psioncrib.errors import PsioncribError
from psioncrib.game import program
from psioncrib.game.app import App
from psioncrib.game.state import AppState, NamedRom
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.named_file import NamedFile
from psioncrib.game.storage.saved_game import LARGEST_SEED, SavedGame, load_game
from psioncrib.game.storage.settings import CHOICES, Settings
from psioncrib.graphics.fonts import Font
from psioncrib.host.home import home_folder
from psioncrib.host.live import LiveHost, open_monitor
from psioncrib.host.screenshots import write_screenshot
from psioncrib.host.script import Script, ScriptHost
from psioncrib.keys import Key
from psioncrib.machines import MACHINES, S3A
from psioncrib.ui.pixel_canvas import tallest_font
from psioncrib.ui.program import HostClosed

_FILE = click.Path(path_type=Path, readable=False)
_TERMINAL_USE = TerminalUse("Nothing is lost. Q quits.", Key.typed("q"))
_SETTINGS_HELP = {
    "rules": "For new games.",
    "level": "Of the opponent, in new games.",
    "machine": "The 240x80 Series 3, or the 480x160 Series 3a.",
    "display": "How the LCD is drawn.",
    "speed": "Of animations.",
    "counting": "Who counts your hand.",
    "deck": "The design of the cards.",
    "background": "The colour of the LCD.",
}


def _setting_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, words in reversed(_SETTINGS_HELP.items()):
        choice = click.Choice(CHOICES[name], case_sensitive=False)
        command = click.option(f"--{name}", type=choice, help=words)(command)
    return command


@click.command()
@_setting_options
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), metavar="N", help="Start this game.")
@click.option("--save", type=_FILE, metavar="FILE", help="Save to FILE after every move.")
@click.option("--load", type=_FILE, metavar="FILE", help="Go on with the game in FILE.")
@click.option("--font", "font_file", type=_FILE, metavar="FON", help="Use a Series 3 font.")
@rom_option
@click.option("--keep", is_flag=True, help="Keep --rom and the other settings given here.")
@click.option(
    "--keys",
    callback=parse_keys,
    metavar="KEY,...",
    help="Play these keys with no terminal, such as left,enter*2. Your own games are left alone.",
)
@click.option("--screenshot", type=_FILE, metavar="PNG", help="Write the frame after the keys.")
def play(
    seed: int | None,
    save: Path | None,
    load: Path | None,
    font_file: Path | None,
    rom: str | None,
    keep: bool,
    keys: Script | None,
    screenshot: Path | None,
    **given: str | None,
) -> None:
    """Play the 1994 Psion game. It is saved after every move.

    Left and right choose a card, and Enter throws or plays it. F1 is help, Tab is the menu, and
    X exits. Flags last for one run; what you choose in the menu is kept.
    """
    if seed is not None and load:
        raise click.UsageError("--seed starts a new game, so it cannot go with --load.")
    if keep and (keys is not None or screenshot):
        raise click.UsageError("--keys and --screenshot leave your settings alone, so omit --keep.")
    given["rom"] = rom
    flags = {name: value for name, value in given.items() if value is not None}
    start = _Start(seed, load, load_game(load) if load else None, flags, font_file)
    with closing(DataFolder(home_folder())) as folder:
        try:
            if keys is not None or screenshot:
                _refuse_overwriting(screenshot, load, save, font_file, Path(rom) if rom else None)
                _play_script(start, keys or Script(), screenshot, save, folder)
            else:
                _play_live(start, save, folder, keep=keep)
        except KeyboardInterrupt:
            raise click.exceptions.Exit(130) from None  # Nothing was "aborted": the game is saved.
        finally:
            for problem in folder.problems:
                tell(problem)


class _Start(NamedTuple):
    """What the command line asks for."""

    seed: int | None
    load: Path | None
    loaded: SavedGame | None
    flags: dict[str, str]
    font_file: Path | None

    def settings(self, stored: Settings) -> tuple[Settings, Font | None]:
        if game := self.loaded:
            stored = stored.changed({"rules": game.rules.value, "level": game.level.value})
            stored = stored.changed(game.screen.looks)
        settings = stored.changed(self.flags)
        if self.font_file is None:
            return settings, None
        return _with_font(self.font_file, settings, may_switch="machine" not in self.flags)

    def rom(self, settings: Settings, folder: DataFolder) -> NamedRom | None:
        look = rom_look(settings.rom, stored="rom" not in self.flags, report=folder.problems.append)
        return NamedRom(settings.rom, look) if look else None

    def app(self, state: AppState) -> App:
        if self.loaded:
            state.resume(self.loaded)
            return App(state, self.loaded.screen)
        if self.seed is not None:
            state.start(self.seed, cut=False)
        return App(state, prefer_new=bool(self.flags.keys() & {"rules", "level"}))


def _play_live(start: _Start, save: Path | None, folder: DataFolder, *, keep: bool) -> None:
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
        new_seed = partial(random.SystemRandom().randrange, 10**8)
        state = AppState(folder, settings, new_seed, host.date, host.display, rom)
        if keep:
            state.change(start.flags | ({} if fall_back else {"terminal": identity}))
        program.play(program.GameScreen(start.app(state), font), host)


def _claim_files(start: _Start, save: Path | None, folder: DataFolder) -> _Start:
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
    start: _Start, script: Script, screenshot: Path | None, save: Path | None, home: DataFolder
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
