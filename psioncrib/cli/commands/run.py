"""The `run` command, which runs an OPL program."""

import sys
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import click

from psioncrib.cli.interrupts import exit_on_signals
from psioncrib.cli.options import encoding_option, parse_keys, rom_assets, rom_option, stored_rom
from psioncrib.cli.output import tell
from psioncrib.cli.reports.choice import choose_program
from psioncrib.errors import PsioncribError
from psioncrib.host.plain import PlainHost, Streams
from psioncrib.host.script import Script, ScriptHost
from psioncrib.launch.disk_drives import mount
from psioncrib.launch.program import Located, Program, load_program, locate_program
from psioncrib.machines import MACHINES, Machine
from psioncrib.printable import printable
from psioncrib.runtime.calendar import EPOCH, from_seconds
from psioncrib.runtime.failure import Failure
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
    located = locate_program(file, partial(choose_program, file, may_ask=keys is None), tell)
    member = located.member
    program = _load(located, MACHINES.get(machine or ""), encoding)
    live = keys is None and not plain
    if screenshot:
        from psioncrib.toolchain.outputs import check_screenshot

        check_screenshot(screenshot, Path(rom) if rom else None, member.disk_file, *program.inputs)
    assets = rom_assets(
        stored_rom() if rom is None and live else rom or "", stored=rom is None, report=tell
    )
    options: dict[str, Any] = {
        "note": partial(_note, member.label),
        "trace": _to_stderr if trace else None,
        "assets": assets.on(program.machine) if assets else None,
    }
    with mount(program, member, folders, tell) as (program, drives), exit_on_signals():
        if live:
            from psioncrib.cli.live_run import run_live

            start = partial(program.process, drives, **options)
            process, failure, screen = run_live(
                start,
                program.machine,
                member.label,
                display,
                clock,
                real_speed=speed == "real",
                trace=trace,
            )
        else:
            now = clock or (datetime.now() if keys is None else program.machine.reset_time)
            host = PlainHost(now) if keys is None else ScriptHost(keys, now)
            streams = _stream_options(keys) if plain else {}
            process = program.process(drives, host, **options, **streams)
            failure, screen = process.run(), host.screen
    if screenshot:
        _write_screenshot(screenshot, screen, program.machine)
    if failure:
        _report(member.label, program, failure)
    if failure or process.files.unsaved:
        raise click.exceptions.Exit(1)


def _load(located: Located, machine: Machine | None, encoding: str | None) -> Program:
    """Load the program, and show its warnings and errors under its name."""
    label = located.member.label
    try:
        program = load_program(
            located, lambda note: tell(f"{label}: warning: {note}"), machine, encoding
        )
    except PsioncribError as error:
        from psioncrib.cli.reports.diagnostics import show_errors
        from psioncrib.opl.translator.diagnostics import TranslationError

        if isinstance(error, TranslationError):
            count = show_errors(label, error.errors)
            raise PsioncribError(f"{label}: {count}; it was not run") from error
        raise PsioncribError(f"{label}: {error}") from error
    if program.warnings:
        from psioncrib.cli.reports.diagnostics import show_warnings

        show_warnings(label, list(program.warnings))
    return program


def _stream_options(keys: Script | None) -> dict[str, object]:
    """Return the fields of `Setup` for --plain. A script takes the place of standard input."""
    streams = Streams(None if keys is not None or not sys.stdin else sys.stdin.buffer, sys.stdout)
    return {"teletype": streams, "key_source": streams.read if keys is None else None}


def _note(label: str, message: str) -> None:
    tell(f"{label}: {message}")


def _to_stderr(line: str) -> None:
    click.echo(printable(line), err=True)


def _write_screenshot(path: Path, screen: Screen | None, machine: Machine) -> None:
    from psioncrib.graphics.picture import Picture
    from psioncrib.graphics.png import to_png
    from psioncrib.storage.atomic import write_atomically

    write_atomically(path, to_png(screen.picture() if screen else Picture.blank(*machine.size)))


def _report(label: str, program: Program, failure: Failure) -> None:
    from psioncrib.runtime.call_chain import call_chain

    sys.stdout.flush()
    for line in call_chain(failure, program.source):
        _to_stderr(line)
    _note(label, failure.summary)
