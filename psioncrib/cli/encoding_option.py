"""`--encoding`, for the commands that read OPL source."""

import codecs

import click

from psioncrib.formats.common import ENCODING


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
