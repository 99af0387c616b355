"""Options that several commands share."""

import codecs
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from psioncrib.cli.output import tell
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING

if TYPE_CHECKING:
    from psioncrib.formats.fon import Fon
    from psioncrib.graphics.assets import SystemAssets
    from psioncrib.host.script import Script


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """Return an option type for a range of integers. Unlike click's, it adds no help text."""
    wanted = f"of {least} or more" if most is None else f"from {least} to {most:,}"

    def number(text: str) -> int:
        with suppress(ValueError):
            if least <= (found := int(text)) and (most is None or found <= most):
                return found
        raise click.BadParameter(f"give a whole number {wanted}")

    return number


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        b"OPL ".decode(name or ENCODING, "replace")
    except (LookupError, ValueError):
        raise click.BadParameter(f"{name!r} is not an encoding: try cp850 or utf-8") from None
    return name and codecs.lookup(name).name


force_option = click.option(
    "--force", is_flag=True, help="Replace the file that -o names, and PNGs from an earlier run."
)
encoding_option_with = partial(click.option, "--encoding", metavar="NAME", callback=_encoding)
encoding_option = encoding_option_with(
    help="The encoding of the files' text, such as cp1251.  [default: Unicode, or else cp850]",
)


record_option = click.option(
    "--record",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.gif",
    help="Film the screen, as an animated GIF.",
)


def parse_keys(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> "Script | None":
    """Turn the text of --keys into a script."""
    from psioncrib.host.script import ScriptError, parse_script

    try:
        return None if text is None else parse_script(text)
    except ScriptError as error:
        raise click.BadParameter(str(error)) from None


def _absolute(_context: click.Context, _option: click.Parameter, path: str | None) -> str | None:
    """Make the path of --rom absolute, so that it can be stored. `none` becomes empty."""
    if path == "none":
        return ""
    return os.path.abspath(path) if path else path  # noqa: PTH100


rom_option = click.option(
    "--rom",
    metavar="FILE",
    callback=_absolute,
    help="Take the real fonts from your own Series 3 or 3a ROM image, or from `none`.",
)


def stored_rom() -> str:
    """Return the path that `play --rom FILE --keep` stored, or an empty string."""
    from psioncrib.storage.home import home_folder

    path = home_folder() / "settings.json"
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return ""
    import msgspec

    from psioncrib.storage import json_files

    class Settings(msgspec.Struct):
        """The one setting that is read here, without importing the game."""

        rom: str = ""

    settings = json_files.load_or_none(path, "settings", Settings)
    return settings.rom if settings else ""


def rom_assets(path: str, *, stored: bool, report: Callable[[str], None]) -> "SystemAssets | None":
    """Return a ROM's fonts and pictures, or None if there is no path.

    `stored` says that the path is from the saved settings. If such a ROM cannot be loaded, that is
    reported and not raised, or else every later command would fail.
    """
    if not path:
        return None
    from psioncrib.graphics.assets import load_rom

    try:
        return load_rom(path)
    except PsioncribError as error:
        if not stored:
            raise
        report(f"{error}. Our own fonts are used; `play --rom none --keep` forgets it")
        return None


def load_font(path: str | Path) -> "Fon":
    """Read an undamaged font, and show its warnings. Errors name the file."""
    from psioncrib.archive.walking import named_member
    from psioncrib.formats.fon import Fon
    from psioncrib.formats.identify import kind

    given = named_member(str(path), tell)
    try:
        font, _ = given.parse()
        if not isinstance(font, Fon):
            raise PsioncribError(f"not a font: this {kind(font)} has no glyphs")
        if font.damage:
            raise PsioncribError(font.damage[0])
    except PsioncribError as error:
        raise PsioncribError(f"{given.label}: {error}") from error
    for warning in font.warnings:
        tell(f"{given.label}: warning: {warning}")
    return font
