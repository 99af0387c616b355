"""The `icon` command, which writes an icon, picture or font as a PNG."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePath

import click

from psioncrib.archive.member import Member
from psioncrib.archive.walking import find_members
from psioncrib.cli.batch import ToolResult, run_batch
from psioncrib.cli.options import force_option
from psioncrib.cli.output import tell
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import FormatError
from psioncrib.formats.fon import Fon
from psioncrib.formats.identify import PsionFile, WrongKindError, kind
from psioncrib.formats.pairs import best_icon, pair_up, picture_suffixes
from psioncrib.formats.pic import Bitmap
from psioncrib.formats.png import open_png
from psioncrib.formats.program_or_picture import ProgramOrPicture
from psioncrib.graphics.palette import PALETTES
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.png import MAX_PIXELS, to_png
from psioncrib.toolchain.outputs import (
    STDOUT,
    Destination,
    check_png_name,
    content_of,
)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    help="The PNG to write, - for standard output, or a folder.  [default: this folder]",
)
@click.option(
    "--scale", type=click.IntRange(1, 64), default=1, metavar="N", help="Make each pixel N by N."
)
@click.option("--lcd", is_flag=True, help="Use the greens of the screen, not greys.")
@click.option("--all", "every", is_flag=True, help="Write each picture, numbered from 1.")
@click.option("--separate", is_flag=True, help="As --all, but never take two for black and grey.")
@force_option
def icon(
    files: tuple[str, ...],
    output: str | None,
    scale: int,
    lcd: bool,
    every: bool,
    separate: bool,
    force: bool,
) -> None:
    """Write the best icon of each FILE as a PNG. A font is drawn as a sheet of its glyphs.

    A FILE is a program, picture or font; a folder, zip or image that holds them; or - for standard
    input.
    """
    inputs = find_members(files, tell).inputs
    every |= separate
    work = partial(_draw, scale, lcd, every, separate)
    if output == STDOUT:
        if every or len(inputs) > 1:
            raise click.UsageError("Only one picture can go to standard output.")
        if sys.stdout.isatty():
            raise click.UsageError("A PNG cannot be shown here; `dump` draws the icon.")
        run_batch(inputs, work, lambda _, pngs: click.echo(pngs[0], nl=False), to_stdout=True)
        return

    # With --all, `-o NAME.png` gives NAME-1.png and so on, but `-o NAME` is a folder for them.
    in_folder = every and not Path(output or "").suffix
    destination = Destination(output, inputs, force=force, in_folder=in_folder)
    if destination.name:
        check_png_name(Path(destination.name))

    def deliver(member: Member, pngs: list[bytes]) -> str:
        if destination.name and not every:
            return f"wrote {destination.write_named(pngs[0])}"
        base = PurePath(destination.name) if destination.name else member.output_path
        tags = picture_suffixes(len(pngs)) if every else [""]
        paths = [
            destination.write_numbered(base.with_name(f"{base.stem}{tag}.png"), png, _is_ours)
            for tag, png in zip(tags, pngs, strict=True)
        ]
        return f"wrote {paths[0]}" + (f" to {paths[-1]}" if paths[1:] else "")

    run_batch(inputs, work, deliver, to_stdout=False)


def _is_ours(path: Path) -> bool:
    """Return whether a PNG looks like our own unedited output: no metadata, and only our shades."""
    with suppress(FormatError), open_png(content_of(path)) as image:
        if image.info or image.width * image.height > MAX_PIXELS:
            return False
        if image.mode == "P":
            return bytes(image.getpalette() or ()) == PALETTES["green"].levels
        levels = {level for level, times in enumerate(image.histogram()) if times}
        return image.mode == "L" and levels <= {0, 128, 255}
    return False


def _draw(
    scale: int, lcd: bool, every: bool, separate: bool, file: PsionFile, data: bytes
) -> ToolResult[list[bytes]]:
    assert isinstance(file, ProgramOrPicture)
    if isinstance(file, Fon):
        fonts = file.fonts if every else [file]
        chosen: list[tuple[Bitmap, ...]] = [(font.sheet(),) for font in fonts]
    elif separate and file.bitmaps:
        chosen = [(bitmap,) for bitmap in file.bitmaps]
    elif best := best_icon(file.bitmaps):
        chosen = pair_up(file.bitmaps) if every else [best]
    elif file.damage:
        raise PsioncribError(f"no icon is left: {file.damage[0]}")
    elif unread := [warning for warning in file.warnings if warning.startswith("icon: ")]:
        raise PsioncribError(unread[0])
    else:
        raise WrongKindError(f"this {kind(file)} has no icon")
    palette = PALETTES["green"] if lcd else None
    return ToolResult([to_png(Picture.from_bitmaps(*planes), palette, scale) for planes in chosen])
