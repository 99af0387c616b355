"""`psioncrib run`"""

import sys
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

import click

from psioncrib.cli.destination import refuse_replacing
from psioncrib.cli.options import encoding_option, parse_keys, rom_assets, rom_option, stored_rom
from psioncrib.cli.output import tell
from psioncrib.cli.programs import Runnable, mounted, open_program
from psioncrib.host.plain import PlainHost, Streams
from psioncrib.host.script import Script, ScriptHost
from psioncrib.machines import MACHINES, Machine
from psioncrib.printable import printable
from psioncrib.runtime.calendar import AFTER_RESET, EPOCH, from_seconds
from psioncrib.runtime.failure import Failure
from psioncrib.runtime.process import Process, Setup
from psioncrib.ui.program import DISPLAYS, Screen

_FILE = click.Path(path_type=Path, readable=False)
_CLOCK_FORMATS = ["%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d"]


def _drives(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> dict[str, Path]:
    folders: dict[str, Path] = {}
    for each in given:
        letter, _, folder = each.partition("=")
        letter = letter.upper().removesuffix(":")
        if letter not in ("A", "B", "M") or not folder:
            raise click.BadParameter(f"{each!r} is not A, B or M, then =, then a folder")
        if letter in folders:
            raise click.BadParameter(f"drive {letter} is given twice")
        folders[letter] = Path(folder).expanduser()
        if not folders[letter].is_dir():
            raise click.BadParameter(f"{folder!r} is not a folder")
    return folders


def _clock(
    _context: click.Context, _option: click.Parameter, when: datetime | None
) -> datetime | None:
    if when and not EPOCH <= when <= from_seconds(-1):
        raise click.BadParameter("the machine's clock runs from 1970 to 2106")
    return when


@click.command()
@click.argument("file", metavar="PROGRAM")
@click.option(
    "--machine",
    type=click.Choice(list(MACHINES), case_sensitive=False),
    help="The Series 3 or 3a.  [default: the one that the program was translated for]",
)
@click.option(
    "--drive",
    "folders",
    multiple=True,
    callback=_drives,
    metavar="A=FOLDER",
    help="Let the program read and write FOLDER as drive A, B or M.",
)
@rom_option
@click.option(
    "--display",
    type=click.Choice(DISPLAYS, case_sensitive=False),
    default="auto",
    help="How the LCD is drawn.",
)
@click.option(
    "--speed",
    type=click.Choice(["real", "max"], case_sensitive=False),
    default="real",
    help="That of the handheld, which is the default, or as fast as possible.",
)
@click.option("--plain", is_flag=True, help="No screen: use standard input and output.")
@click.option(
    "--keys",
    callback=parse_keys,
    metavar="KEY,...",
    help="Press these keys, such as a,enter*2,wait:3, with no terminal. The run ends with them.",
)
@click.option("--screenshot", type=_FILE, metavar="PNG", help="Write the screen at the end.")
@click.option(
    "--clock",
    type=click.DateTime(_CLOCK_FORMATS),
    callback=_clock,
    metavar="1994-06-01T10:00",
    help="Start the machine's clock at this time.",
)
@click.option("--trace", is_flag=True, help="Log calls, files and services on standard error.")
@encoding_option
def run(
    file: str,
    machine: str | None,
    folders: dict[str, Path],
    rom: str | None,
    display: str,
    speed: str,
    plain: bool,
    keys: Script | None,
    screenshot: Path | None,
    clock: datetime | None,
    trace: bool,
    encoding: str | None,
) -> None:
    """Run an OPO or OPA, or OPL source, as a Series 3 or 3a does.

    PROGRAM may also be a zip or a folder that holds one, or a path through a zip, such as
    GAMES.ZIP/APP/GAME.OPA.

    What the program stores on drive M is kept for its next run. It can read the files that came
    with it, but writes only to its drives.
    """
    program = open_program(file, MACHINES.get(machine or ""), encoding, may_ask=keys is None)
    chosen = program.machine
    live = keys is None and not plain
    if screenshot:
        refuse_replacing(screenshot, Path(rom) if rom else None, *program.read)
    look = rom_assets(
        stored_rom() if rom is None and live else rom or "", stored=rom is None, report=tell
    )
    with mounted(program, folders) as (path, drives):
        set_up = partial(
            Setup,
            module=program.module,
            path=path,
            machine=chosen,
            drives=drives,
            note=partial(_note, program.label),
            trace=_to_stderr if trace else None,
            look=look.on(chosen) if look else None,
        )
        try:
            if live:
                from psioncrib.cli.live_run import run_live

                failure, screen = run_live(
                    lambda host: set_up(host=host),
                    chosen,
                    program.label,
                    display,
                    clock,
                    real_speed=speed == "real",
                )
            else:
                start = clock or (datetime.now() if keys is None else AFTER_RESET[chosen])
                host = PlainHost(start) if keys is None else ScriptHost(keys, start)
                setup = set_up(host=host)
                failure = Process(_on_streams(setup, keys) if plain else setup).run()
                screen = host.screen
        except KeyboardInterrupt:
            raise click.exceptions.Exit(130) from None
    if screenshot:
        _photograph(screenshot, screen, chosen)
    if failure:
        _report(program, failure)
        raise click.exceptions.Exit(1)


def _on_streams(setup: Setup, keys: Script | None) -> Setup:
    streams = Streams(None if keys is not None or not sys.stdin else sys.stdin.buffer, sys.stdout)
    return replace(setup, teletype=streams, key_source=streams.read if keys is None else None)


def _note(label: str, message: str) -> None:
    tell(f"{label}: {message}")


def _to_stderr(line: str) -> None:
    click.echo(printable(line), err=True)


def _photograph(path: Path, screen: Screen | None, machine: Machine) -> None:
    from psioncrib.graphics.picture import Picture
    from psioncrib.graphics.png import to_png
    from psioncrib.storage.atomic import write_atomically

    write_atomically(path, to_png(screen.picture() if screen else Picture.blank(*machine.size)))


def _report(program: Runnable, failure: Failure) -> None:
    from psioncrib.runtime.call_chain import call_chain

    sys.stdout.flush()
    for line in call_chain(failure, program.source):
        _to_stderr(line)
    _note(program.label, failure.summary)
