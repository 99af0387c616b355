"""Runs the cribbage game, live or from a script of keys, for each command that opens it."""

import itertools
import random
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import click

from psioncrib.cli.options import rom_assets
from psioncrib.cli.output import console, tell
from psioncrib.cribbage.seeds import NEW_SEEDS
from psioncrib.displays.terminal.charset import Charset
from psioncrib.displays.terminal.environment import Environment
from psioncrib.displays.terminal.session import TerminalUse
from psioncrib.errors import PsioncribError
from psioncrib.game import program
from psioncrib.game.startup import Startup
from psioncrib.game.state import AppState, NamedRom
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.named_file import NamedFile
from psioncrib.game.storage.settings import CHOICES, Settings
from psioncrib.graphics.fonts import Font
from psioncrib.host.live import LiveHost, open_monitor
from psioncrib.host.screenshots import check_gif_name, shot_path, write_screenshot
from psioncrib.host.script import Action, Script, ScriptHost
from psioncrib.keys import Key
from psioncrib.machines import MACHINES
from psioncrib.storage.home import home_folder
from psioncrib.ui.pixel_canvas import tallest_font
from psioncrib.ui.program import Host, HostClosed

_TERMINAL_USE = TerminalUse("Nothing is lost. Q quits.", Key.typed("q"))


def run_game(
    start: Startup,
    keys: Script | None = None,
    screenshot: Path | None = None,
    save: Path | None = None,
    *,
    record: Path | None = None,
    keep: bool = False,
) -> None:
    """Run the game: from `keys` if they or a screenshot are given, and otherwise live."""
    if record:
        check_gif_name(record)
        _refuse_sharing(record, start.load, save)
    with closing(DataFolder(home_folder())) as folder:
        try:
            if keys is not None or screenshot:
                rom = Path(start.flags["rom"]) if start.flags.get("rom") else None
                _refuse_overwriting(screenshot, start.load, save, start.font_file, rom)
                _play_script(start, keys or Script(), screenshot, record, save, folder)
            else:
                _play_live(start, save, record, folder, keep=keep)
        except KeyboardInterrupt:
            # Not click's "Aborted!", since the game is saved.
            raise click.exceptions.Exit(130) from None
        finally:
            for problem in folder.problems:
                tell(problem)


def _play_live(
    start: Startup, save: Path | None, record: Path | None, folder: DataFolder, *, keep: bool
) -> None:
    stored = folder.settings()
    in_window = start.flags.get("display", stored.display) == "window"
    identity = "" if in_window else Environment.of_process().identity
    if stored.terminal != identity:
        stored = stored.changed({"display": "auto"})
    settings, font = _settings_and_font(start, stored)
    rom = _rom(start, settings, folder)
    start.lock_files(save, folder)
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
        _play(program.GameScreen(start.app(state), font), host, record)


def _play(screen: program.GameScreen, host: Host, record: Path | None) -> None:
    if record is None:
        program.play(screen, host)
        return
    from psioncrib.host.recording import RecordingHost

    recorder = RecordingHost(host)
    try:
        program.play(screen, recorder)
    finally:
        recorder.save(record, MACHINES[screen.app.state.settings.machine])


def _play_script(
    start: Startup,
    script: Script,
    screenshot: Path | None,
    record: Path | None,
    save: Path | None,
    home: DataFolder,
) -> None:
    """Play the keys. The data folder `home` is used only to check that `save` is not in use."""
    named = NamedFile(save) if save else None
    if named and home.home and home.home.is_dir():
        home.use_named_file(named)
    elif named:
        named.check()
    settings, font = _settings_and_font(start, Settings())
    shot_numbers = itertools.count(1)

    def act(action: Action) -> None:
        if action.verb != "shot":
            raise PsioncribError(
                f"--keys: {action.verb} is a message for OPL programs, not the game"
            )
        path = shot_path(screenshot, "cribbage", next(shot_numbers))
        write_screenshot(path, screen, coloured=True)
        tell(f"wrote {path}")

    host = ScriptHost(script, datetime.now(), patient=True, on_action=act)
    state = AppState(
        DataFolder(None),
        settings,
        itertools.count(1).__next__,
        host.date,
        rom=_rom(start, settings, home),
        clock=host.now,
    )
    makes_pictures = bool(screenshot or record or script.has_shots)
    screen = program.GameScreen(start.app(state), font, text=not makes_pictures)
    with suppress(HostClosed):
        _play(screen, host, record)
    host.take_remaining_shots()
    if named:
        if state.folder.last_saved is None:
            raise PsioncribError(f"{named.path}: not written, as no game was started")
        if spare := named.write(state.folder.last_saved, durable=True):
            tell(f"{named.path} held an unfinished game, now {spare.name}")
    if screenshot:
        write_screenshot(screenshot, screen, coloured=True)
    elif not makes_pictures:
        charset = Charset(unicode=console().encoding.startswith("utf"))
        for line in screen.cells().text().splitlines():
            click.echo(line.translate(charset).rstrip())


def _rom(start: Startup, settings: Settings, folder: DataFolder) -> NamedRom | None:
    assets = rom_assets(
        settings.rom, stored="rom" not in start.flags, report=folder.problems.append
    )
    return NamedRom(settings.rom, assets) if assets else None


def _settings_and_font(start: Startup, stored: Settings) -> tuple[Settings, Font | None]:
    """Load any --font. Unless --machine was given, change to a model whose screen fits it."""
    settings, path = start.settings(stored), start.font_file
    if path is None:
        return settings, None
    from psioncrib.cli.options import load_font

    font, machine = Font.completed(load_font(path)), MACHINES[settings.machine]
    most = tallest_font(machine)
    if font.height <= most:
        return settings, font
    for name in () if "machine" in start.flags else CHOICES["machine"]:
        if font.height <= tallest_font(MACHINES[name]):
            tell(f"{path}: too tall for the {machine.title}, so this is the {MACHINES[name].title}")
            return settings.changed({"machine": name}), font
    raise PsioncribError(
        f"{path}: {font.height} pixels high, but the {machine.title} table has room for {most}"
    )


def _refuse_overwriting(screenshot: Path | None, *others: Path | None) -> None:
    if screenshot is None:
        return
    from psioncrib.toolchain.outputs import check_screenshot  # It is slow to import.

    check_screenshot(screenshot, *others)
    _refuse_sharing(screenshot, *others)


def _refuse_sharing(output: Path, *others: Path | None) -> None:
    if any(path and path.resolve() == output.resolve() for path in others):
        raise PsioncribError(f"{output}: also named by another option, so not written")
