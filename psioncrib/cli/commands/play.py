"""`psioncrib play`"""

import io
import itertools
import random
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from psioncrib.atomic import write_atomically
from psioncrib.cli.output import console, tell
from psioncrib.errors import PsioncribError
from psioncrib.game.app import App
from psioncrib.game.desk import Desk
from psioncrib.game.loop import Picture, play_in, play_keys
from psioncrib.game.named import NamedFile
from psioncrib.game.save import LARGEST_SEED, Save, load_game
from psioncrib.game.settings import CHOICES, Settings
from psioncrib.game.store import Store, home_folder
from psioncrib.lcd.font import Font
from psioncrib.lcd.machine import MACHINES
from psioncrib.terminal.charset import Charset
from psioncrib.terminal.environment import require_terminal, terminal_name
from psioncrib.terminal.events import KEY_NAMES
from psioncrib.terminal.palette import to_image
from psioncrib.terminal.session import open_terminal

_FILE = click.Path(path_type=Path, readable=False)
_ALIASES = {"return": "enter", "escape": "esc", "menu": "f2", "help": "f1", "comma": ","}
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


def _keys(_context: click.Context, _option: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    keys = []
    for word in re.findall(r"[^\s,]+", text.lower()):
        repeated = re.fullmatch(r"(.+)\*([0-9]{1,4})", word)
        name, times = (repeated[1], int(repeated[2])) if repeated else (word, 1)
        name = _ALIASES.get(name, name)
        if name not in KEY_NAMES and not (len(name) == 1 and name.isprintable()):
            raise click.BadParameter(
                f"{word!r} is not a key: give a character, or left, right, enter, esc, f1 and so on"
            )
        keys += [name] * times
    return keys


@click.command()
@_setting_options
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), metavar="N", help="Start this game.")
@click.option("--save", type=_FILE, metavar="FILE", help="Save to FILE after every move.")
@click.option("--load", type=_FILE, metavar="FILE", help="Go on with the game in FILE.")
@click.option("--font", "font_file", type=_FILE, metavar="FON", help="Use a Series 3 font.")
@click.option(
    "--keys",
    callback=_keys,
    metavar="KEY,...",
    help="Play these keys with no terminal, such as left,enter*2. Your own games are left alone.",
)
@click.option("--screenshot", type=_FILE, metavar="PNG", help="Write the frame after the keys.")
def play(
    seed: int | None,
    save: Path | None,
    load: Path | None,
    font_file: Path | None,
    keys: list[str] | None,
    screenshot: Path | None,
    **flags: Any,
) -> None:
    """Play the 1994 Psion game. It is saved after every move.

    Left and right choose a card, and Enter throws or plays it. F1 is help, Tab is the menu, and
    X exits. Flags last for one run; what you choose in the menu is kept.
    """
    if seed is not None and load:
        raise click.UsageError("--seed starts a new game, so it cannot go with --load.")
    flags = {name: value for name, value in flags.items() if value is not None}
    loaded = load_game(load) if load else None
    headless = keys is not None or screenshot is not None
    store = Store(None if headless else home_folder())
    settings = _settings(store.settings(), loaded, flags)
    font = None
    if font_file:
        font, settings = _font(font_file, settings, may_switch="machine" not in flags)
    if headless:
        _refuse_overwriting(screenshot, load, save, font_file)
        desk = Desk(store, settings, itertools.count(1).__next__)
        app = _begin(desk, seed, loaded, flags)
        _run_headless(app, keys or [], font, screenshot, NamedFile(save) if save else None)
        return
    require_terminal()
    if named := save or load:
        store.reserve(NamedFile(named))
    desk = Desk(store, settings, lambda: random.SystemRandom().randrange(10**8))
    size = MACHINES[settings.machine].size
    try:
        with open_terminal(size, settings.display, fall_back="display" not in flags) as terminal:
            desk.terminal = terminal
            play_in(terminal, _begin(desk, seed, loaded, flags), font)
    except KeyboardInterrupt:
        raise click.exceptions.Exit(130) from None  # Nothing was "aborted": the game is saved.
    finally:
        store.release()
        for problem in store.problems:
            tell(problem)


def _settings(stored: Settings, loaded: Save | None, flags: dict[str, Any]) -> Settings:
    if stored.terminal != terminal_name():
        stored = replace(stored, display="auto")
    if loaded:
        stored = replace(stored, rules=loaded.rules.value, level=loaded.level.value)
        flags = loaded.screen.looks | flags
    return replace(stored, **flags)


def _begin(desk: Desk, seed: int | None, loaded: Save | None, flags: dict[str, Any]) -> App:
    if loaded:
        desk.resume(loaded)
        return App(desk, loaded.screen)
    if seed is not None:
        desk.start(seed, cut=False)
    return App(desk, prefer_new=bool(flags.keys() & {"rules", "level"}))


def _font(path: Path, settings: Settings, *, may_switch: bool) -> tuple[Font, Settings]:
    from psioncrib.cli.inputs import load_font

    font = Font.from_fon(load_font(path))
    machine = MACHINES[settings.machine]
    if machine.has_room_for(font):
        return font, settings
    if may_switch and MACHINES["s3a"].has_room_for(font):
        tell(f"{path}: too tall for the {machine.title}, so this is the Series 3a")
        return font, replace(settings, machine="s3a")
    most = machine.metrics.pitch - 1
    raise PsioncribError(
        f"{path}: {font.height} pixels high, but the {machine.title} table has room for {most}"
    )


def _refuse_overwriting(screenshot: Path | None, *others: Path | None) -> None:
    if screenshot and any(path and path.resolve() == screenshot.resolve() for path in others):
        raise PsioncribError(f"{screenshot}: also named by another option, so not overwritten")


def _run_headless(
    app: App, keys: list[str], font: Font | None, screenshot: Path | None, named: NamedFile | None
) -> None:
    if named:
        named.check()
    picture = play_keys(keys, app, font, text=screenshot is None)
    if named:
        if app.desk.store.kept is None:
            raise PsioncribError(f"{named.path}: not written, as no game was started")
        if spare := named.write(app.desk.store.kept, durable=True):
            tell(f"{named.path} held an unfinished game, now {spare.name}")
    if screenshot:
        write_atomically(screenshot, _png(picture, app.desk.settings.background))
    else:
        charset = Charset(unicode=console().encoding.startswith("utf"))
        for line in picture.cells().text().splitlines():
            click.echo(line.translate(charset).rstrip())


def _png(picture: Picture, palette: str) -> bytes:
    png = io.BytesIO()
    to_image(picture.frame(), palette).convert("RGB").save(png, "PNG")
    return png.getvalue()
