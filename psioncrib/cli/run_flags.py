"""The arguments and options that `run` and `debug` share."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import click

from psioncrib.cli.options import (
    encoding_option,
    parse_keys,
    record_option,
    rom_option,
)
from psioncrib.host.script import Script
from psioncrib.machines import MACHINES
from psioncrib.runtime.calendar import EPOCH, from_seconds
from psioncrib.ui.program import DISPLAYS

_CLOCK_FORMATS = ["%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d"]


def _drive_paths(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> dict[str, Path]:
    """Turn the values of --drive into the folder or image for each drive letter."""
    paths: dict[str, Path] = {}
    for each in given:
        letter, _, name = each.partition("=")
        letter = letter.upper().removesuffix(":")
        if letter not in ("A", "B", "M") or not name:
            raise click.BadParameter(f"{each!r} is not A, B or M, then =, then a folder or image")
        if letter in paths:
            raise click.BadParameter(f"drive {letter} is given twice")
        paths[letter] = path = Path(name).expanduser()
        if letter == "M" and not path.is_dir():
            raise click.BadParameter(f"{name!r} is not a folder")
        if not (path.is_dir() or path.is_file()):
            raise click.BadParameter(f"{name!r} is not a folder or a pack's image")
    return paths


def _clock(
    _context: click.Context, _option: click.Parameter, when: datetime | None
) -> datetime | None:
    latest = from_seconds(-1)  # The clock counts seconds in 32 unsigned bits, so -1 is its last.
    if when and not EPOCH <= when <= latest:
        raise click.BadParameter("the machine's clock runs from 1970 to 2106")
    return when


_OPTIONS = [
    click.argument("program"),
    click.argument("document", required=False),
    click.option(
        "--machine",
        type=click.Choice(list(MACHINES), case_sensitive=False),
        help="The handheld.  [default: the Series 3 or 3a, as the program was translated]",
    ),
    click.option(
        "--drive",
        "drive_paths",
        multiple=True,
        callback=_drive_paths,
        metavar="A=FOLDER|IMAGE",
        help="Let the program read and write FOLDER as drive A, B or M, or read a pack's IMAGE.",
    ),
    rom_option,
    click.option(
        "--display",
        type=click.Choice(DISPLAYS, case_sensitive=False),
        default="auto",
        help="How the LCD is drawn.",
    ),
    click.option(
        "--speed",
        type=click.Choice(["real", "max"], case_sensitive=False),
        default="real",
        help="That of the handheld, which is the default, or as fast as possible.",
    ),
    click.option("--plain", is_flag=True, help="No screen: use standard input and output."),
    click.option(
        "--keys",
        callback=parse_keys,
        metavar="KEY,...",
        help="Press these keys, such as a,enter*2,type:Hello,wait:3,shot, with no terminal. "
        "The run ends with them.",
    ),
    click.option(
        "--screenshot",
        type=click.Path(path_type=Path, readable=False),
        metavar="PNG",
        help="Write the screen at the end.",
    ),
    record_option,
    click.option(
        "--clock",
        type=click.DateTime(_CLOCK_FORMATS),
        callback=_clock,
        metavar="1994-06-01T10:00",
        help="Start the machine's clock at this time.",
    ),
    click.option("--trace", is_flag=True, help="Log calls, files and services on standard error."),
    encoding_option,
]


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the arguments and options that make a `RunFlags`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@dataclass
class RunFlags:
    """The value of each argument and option."""

    program: str
    document: str | None
    machine: str | None
    drive_paths: dict[str, Path]  # The folder or image for each drive letter.
    rom: str | None
    display: str
    speed: str
    plain: bool
    keys: Script | None
    screenshot: Path | None
    record: Path | None
    clock: datetime | None
    trace: bool
    encoding: str | None

    @property
    def is_live(self) -> bool:
        """Whether the run shows its screen and takes keys from the user."""
        return self.keys is None and not self.plain
