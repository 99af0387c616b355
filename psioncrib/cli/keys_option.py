"""`--keys`, which `play` and `run` share."""

import click

from psioncrib.host.script import Script, ScriptError, parse_script


def parse_keys(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> Script | None:
    try:
        return None if text is None else parse_script(text)
    except ScriptError as error:
        raise click.BadParameter(str(error)) from None
