"""Prints results to stdout and messages to stderr. Text is never interpreted as rich's markup."""

import json
from typing import IO, TYPE_CHECKING, Any

import click

from psioncrib.printable import printable

if TYPE_CHECKING:
    from rich.console import Console

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def console(*, stderr: bool = False, file: IO[str] | None = None) -> "Console":
    """Return a rich console. With a `file`, it is plain and 80 columns wide."""
    from rich.console import Console  # Importing rich would take a fifth of `run`'s start-up time.

    plain: dict[str, Any] = {"file": file, "width": 80, "force_terminal": False} if file else {}
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, **plain)


def tell(message: str) -> None:
    """Print one line on stderr: a note, a warning, or an error that does not end the command."""
    click.echo(f"psioncrib: {printable(message)}", err=True)


def print_json(value: object) -> None:
    """Print one object on one line, in ASCII, so that it is the same in every locale."""
    click.echo(json.dumps(value))
