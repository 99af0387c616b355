"""Options that several commands share."""

import codecs
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import click

from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING

if TYPE_CHECKING:
    from psioncrib.graphics.assets import SystemAssets
    from psioncrib.host.script import Script


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """A type for an option. Unlike click's range, it puts no algebra in the help."""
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


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_encoding,
    help="Of the source.  [default: by byte-order mark; else UTF-8 if valid; else cp850 or cp1252]",
)


def parse_keys(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> "Script | None":
    from psioncrib.host.script import ScriptError, parse_script

    try:
        return None if text is None else parse_script(text)
    except ScriptError as error:
        raise click.BadParameter(str(error)) from None


def _absolute(_context: click.Context, _option: click.Parameter, path: str | None) -> str | None:
    """So that it can be kept. An empty path means our own fonts."""
    return "" if path == "none" else path and os.path.abspath(path)  # noqa: PTH100


rom_option = click.option(
    "--rom",
    metavar="FILE",
    callback=_absolute,
    help="Take the real fonts from your own Series 3 or 3a ROM image, or from `none`.",
)


def stored_rom() -> str:
    """The game's setting, read without the cost of importing the game."""
    from psioncrib.game.storage.files import Files, exists
    from psioncrib.storage import documents
    from psioncrib.storage.home import home_folder

    path, rom = (
        home_folder() / "settings.json",
        partial(documents.field, name="rom", kind=str, default=""),
    )
    return (exists(path) and Files(None).read(path, "settings", rom)) or ""


def rom_assets(path: str, *, stored: bool, report: Callable[[str], None]) -> "SystemAssets | None":
    """A `stored` path that has gone bad is only reported, lest it lock the user out."""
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
