"""The `text` command, which prints a program's dialogs, menus and help, or a document's text."""

from functools import partial

import click

from psioncrib.archive.member import Member
from psioncrib.archive.walking import find_members, is_batch
from psioncrib.cli.batch import ToolResult, run_batch
from psioncrib.cli.options import encoding_option
from psioncrib.cli.output import tell
from psioncrib.formats.common import with_article
from psioncrib.formats.identify import AGENDA, SHEET, WORD, PsionFile, WrongKindError, kind
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.printable import printable
from psioncrib.toolchain.texts import passage_lines, passages, string_lines


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--all", "every", is_flag=True, help="List every string, with procedure and offset.")
@click.option("--markdown", is_flag=True, help="Write Markdown.")
@encoding_option
def text(files: tuple[str, ...], every: bool, markdown: bool, encoding: str | None) -> None:
    """Print the dialogs, alerts, menus and help of each FILE, or the content of a document.

    A FILE is a program, resource file, data file or Word, Sheet or Agenda file; a folder, archive
    or image that holds them; or - for standard input. A part that is worked out when the program
    runs is shown in {braces}.
    """
    inputs = find_members(files, tell).inputs

    def deliver(member: Member, lines: list[str] | None) -> str | None:
        if lines and is_batch(inputs):
            label = printable(member.label)
            heading = f"# `{label.replace('`', chr(39))}`" if markdown else f"==== {label} ===="
            lines = [heading, "", *lines, ""]
        if lines:
            click.echo("\n".join(lines))
        elif lines is not None and not is_batch(inputs):
            lack = "no strings" if every else "no dialogs or menus; --all lists every string"
            tell(f"{member.label}: {lack}")
        return None

    run_batch(
        inputs,
        partial(_lines, every, markdown),
        deliver,
        to_stdout=True,
        any_kind=True,
        encoding=encoding,
    )


def _lines(
    every: bool, markdown: bool, file: PsionFile, data: bytes
) -> ToolResult[list[str] | None]:
    """Return the lines to print, or None if the file's damage will say why there are none."""
    listed = partial(string_lines, file, markdown=markdown)

    def dialog_lines() -> list[str]:
        return passage_lines(passages(file), markdown=markdown)

    if isinstance(file, ObjectFile):
        return ToolResult(listed() if every else dialog_lines())
    if kind(file) in (WORD, SHEET, AGENDA):
        from psioncrib.toolchain.documents import Document, document_lines

        assert isinstance(file, Document)
        if (lines := document_lines(file, markdown=markdown)) or file.damage:
            return ToolResult(lines or None)
    lines = (listed() or dialog_lines()) if every else (dialog_lines() or listed())
    if lines:
        return ToolResult(lines)
    raise WrongKindError(f"{with_article(kind(file))}, which has no text", "try `dump` or `icon`")
