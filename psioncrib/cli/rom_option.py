"""`--rom`, which `play` and `run` share."""

import os
from collections.abc import Callable

import click

from psioncrib.errors import PsioncribError
from psioncrib.graphics.look import Look, load_rom


def _absolute(_context: click.Context, _option: click.Parameter, path: str | None) -> str | None:
    """So that it can be kept. An empty path means our own fonts."""
    return "" if path == "none" else path and os.path.abspath(path)  # noqa: PTH100


rom_option = click.option(
    "--rom",
    metavar="FILE",
    callback=_absolute,
    help="Take the real fonts from your own Series 3 or 3a ROM image, or from `none`.",
)


def rom_look(path: str, *, stored: bool, report: Callable[[str], None]) -> Look | None:
    """A `stored` path that has gone bad is only reported, lest it lock the user out."""
    try:
        return load_rom(path) if path else None
    except PsioncribError as error:
        if not stored:
            raise
        report(f"{error}. Our own fonts are used; `play --rom none --keep` forgets it")
        return None
