"""Extracts a file's dialogs, help and strings, as lines that are safe to show."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from psioncrib.formats.common import ENCODING
from psioncrib.formats.identify import PsionFile, is_resource_file
from psioncrib.formats.native import NativeProgram
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.opl.inspect.dialogs import FoundDialog, FoundLine, find_all
from psioncrib.opl.instructions import Instruction, decode
from psioncrib.printable import printable
from psioncrib.toolchain.markdown import escaped

if TYPE_CHECKING:
    from psioncrib.formats.datasheet import Datasheet
    from psioncrib.formats.rsc import ResourceFile


def resources_of(file: PsionFile) -> "ResourceFile | None":
    """Return the file if it is a resource file, or else the one that a program holds."""
    blocks: tuple[bytes, ...] = ()
    if isinstance(file, ObjectFile | NativeProgram):
        blocks = (*file.embedded, file.appended)
        if not any(map(is_resource_file, blocks)):
            return None
    from psioncrib.formats.rsc import ResourceFile
    from psioncrib.opl.inspect.help import resources_among

    resources = file if isinstance(file, ResourceFile) else resources_among(*blocks)
    return replace(resources, encoding=file.encoding) if resources else None


def topics_of(file: PsionFile) -> list[FoundDialog]:
    """Return the pages of help in a file's resources."""
    if (resources := resources_of(file)) is None:
        return []
    from psioncrib.opl.inspect.help import help_topics

    return recoded(help_topics(resources), file)


def dialogs_of(module: ObjectFile) -> list[FoundDialog]:
    """Return a program's dialogs, alerts and menus."""
    return recoded(find_all(module), module)


def recoded(dialogs: list[FoundDialog], file: PsionFile) -> list[FoundDialog]:
    """Return dialogs from a file, with their text in the file's own encoding."""
    if file.encoding == ENCODING:
        return dialogs

    def line(old: FoundLine) -> FoundLine:
        return old._replace(prompt=file.recoded(old.prompt), body=file.recoded(old.body))

    return [
        dialog._replace(title=file.recoded(dialog.title), lines=tuple(map(line, dialog.lines)))
        for dialog in dialogs
    ]


def passages(file: PsionFile) -> list[FoundDialog]:
    """Return a program's dialogs, menus and help, a resource file's help, or data records."""
    if isinstance(file, ObjectFile):
        return [*dialogs_of(file), *topics_of(file)]
    from psioncrib.formats.datasheet import datasheet
    from psioncrib.formats.dbf import DataFile

    return records(datasheet(file)) if isinstance(file, DataFile) else topics_of(file)


def records(sheet: "Datasheet") -> list[FoundDialog]:
    """Return each record as a titled list of lines, one for each field."""
    found, headings = [], sheet.headings
    for number, row in enumerate(sheet.rows, 1):
        lines = []
        for label, value in zip(headings, row, strict=False):
            if value == "":
                continue
            first, *others = str(value).split("\n")
            indent = " " * (len(label) + 1)
            lines.append(FoundLine("", f"{label}:", first))
            lines += (FoundLine("", indent, other) for other in others)
        found.append(FoundDialog("", 0, f"Record {number}", tuple(lines)))
    return found


def strings(file: PsionFile) -> Iterator[tuple[str, str, str]]:
    """Yield each string's procedure or resource, its offset as `disasm` gives it, and its text."""
    for procedure in file.procedures if isinstance(file, ObjectFile) else ():
        for item in decode(procedure).items:
            if isinstance(item, Instruction) and item.opcode.operands == ("text",):
                yield procedure.name, f"{item.offset:04X}", file.recoded(str(item.constant))
    if resources := resources_of(file):
        from psioncrib.opl.inspect.help import resource_strings

        for number, offset, string in resource_strings(resources):
            yield f"#{number}", f"{offset:04X}", file.recoded(string)


def passage_lines(found: list[FoundDialog], *, markdown: bool = False) -> list[str]:
    """Return dialogs as lines of text or Markdown, with a blank line between each two."""
    write = _dialog_as_markdown if markdown else _dialog_as_text
    return [line for dialog in found for line in ("", *write(dialog))][1:]


def string_lines(file: PsionFile, *, markdown: bool = False) -> list[str]:
    """Return a line for each string in a file, with its procedure or resource and its offset."""
    rows = [tuple(map(printable, row)) for row in strings(file)]
    if markdown and rows:
        table = [f"| {' | '.join(map(escaped, row))} |" for row in rows]
        first = "Procedure" if isinstance(file, ObjectFile) else "Resource"
        return [f"| {first} | Offset | String |", "|---|---|---|", *table]
    return [f"{name:<8}  {offset}  {string}" for name, offset, string in rows]


def _dialog_as_text(dialog: FoundDialog) -> Iterator[str]:
    heading = printable(dialog.heading)
    yield heading
    yield "-" * len(heading)
    yield from (printable(line.text) for line in dialog.lines)


def _dialog_as_markdown(dialog: FoundDialog) -> Iterator[str]:
    yield f"## {escaped(printable(dialog.heading))}"
    yield ""
    for line, following in zip(dialog.lines, [*dialog.lines[1:], None], strict=False):
        words = escaped(printable(line.text).strip())
        words = f"**{words}**" if line.bold and words else words
        runs_on = following is not None and following.selectable == line.selectable
        if line.selectable:
            yield f"- {words}"
        else:
            # In Markdown, two spaces at the end of a line keep its line break.
            yield f"{words}  " if runs_on else words
        if following and not runs_on:
            yield ""
