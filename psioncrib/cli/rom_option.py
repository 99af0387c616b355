"""`--rom`, which `play` and `run` share."""

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import click

from psioncrib.errors import PsioncribError

if TYPE_CHECKING:
    from psioncrib.graphics.look import Look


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
    from psioncrib.game.storage import documents
    from psioncrib.game.storage.files import Files, exists
    from psioncrib.host.home import home_folder

    path, rom = (
        home_folder() / "settings.json",
        partial(documents.field, name="rom", kind=str, default=""),
    )
    return (exists(path) and Files(None).read(path, "settings", rom)) or ""


def rom_look(path: str, *, stored: bool, report: Callable[[str], None]) -> "Look | None":
    """A `stored` path that has gone bad is only reported, lest it lock the user out."""
    if not path:
        return None
    from psioncrib.graphics.look import load_rom

    try:
        return load_rom(path)
    except PsioncribError as error:
        if not stored:
            raise
        report(f"{error}. Our own fonts are used; `play --rom none --keep` forgets it")
        return None
