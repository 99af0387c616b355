"""`dump`'s report for sounds, data files, resource files and documents."""

from collections.abc import Iterator

from rich.table import Column, Table
from rich.text import Text

from psioncrib.cli.reports import dump_documents
from psioncrib.formats import wve
from psioncrib.formats.common import counted
from psioncrib.formats.datasheet import Datasheet, datasheet
from psioncrib.formats.dbf import DataFile
from psioncrib.formats.identify import PsionFile
from psioncrib.formats.rsc import ResourceFile
from psioncrib.opl.inspect.dialogs import FoundDialog
from psioncrib.printable import printable
from psioncrib.toolchain.documents import Document
from psioncrib.toolchain.texts import records

_MOST_ROWS, _MOST_COLUMNS = 100, 8


def keys(file: PsionFile) -> dict[str, object]:
    """Return the JSON fields that only this kind of file has."""
    if isinstance(file, wve.Wve):
        sound = {"samples": len(file.samples), "rate": wve.RATE, "encoding": "A-law"}
        return {"sound": sound | {"repeats": max(file.repeats, 1)}}
    if isinstance(file, DataFile):
        types, labels, rows = datasheet(file)
        return {"data": {"fields": types, "labels": labels, "records": rows}}
    if isinstance(file, Document):
        return dump_documents.keys(file)
    assert isinstance(file, ResourceFile)
    return {"resources": {"count": len(file.resources), "compressed": file.compressed}}


def facts(file: PsionFile) -> Iterator[tuple[str, str]]:
    """Yield the name and value of each line at the top of the text report."""
    if isinstance(file, wve.Wve):
        yield "Samples", f"{len(file.samples):,}, A-law at {wve.RATE // 1000} kHz"
        yield "Length", f"{len(file.samples) / wve.RATE:.2f} s"
        if file.repeats > 1:
            yield "Plays", f"{file.repeats:,} times, {file.silent_ticks / 32:.2f} s apart"
    elif isinstance(file, DataFile):
        sheet = datasheet(file)
        yield "Fields", ", ".join(sheet.headings if sheet.labels else sheet.types) or "none"
        yield "Records", f"{len(sheet.rows):,}"
    elif isinstance(file, ResourceFile):
        yield "Resources", f"{len(file.resources):,}" + (", compressed" if file.compressed else "")
    elif isinstance(file, Document):
        yield from dump_documents.facts(file)


def contents(file: PsionFile) -> tuple[str, Table | Text | list[FoundDialog]] | None:
    """Return a heading and a file's content. Records that are too wide for a table are listed."""
    if isinstance(file, Document):
        heading, lines = dump_documents.contents(file)
        return (heading, Text("\n".join(f"  {line}".rstrip() for line in lines))) if lines else None
    if not isinstance(file, DataFile) or not (sheet := datasheet(file)).rows:
        return None
    heading = counted(len(sheet.rows), "record")
    if len(sheet.rows) > _MOST_ROWS:
        heading = f"{_MOST_ROWS} of {heading}: `text` and `extract` give them all"
    sheet = sheet._replace(rows=sheet.rows[:_MOST_ROWS])
    return heading, _table(sheet) if 0 < len(sheet.types) <= _MOST_COLUMNS else records(sheet)


def _table(sheet: Datasheet) -> Table:
    columns = (
        Column(_cell(heading), justify="left" if type_ == "string" else "right", overflow="fold")
        for heading, type_ in zip(sheet.headings, sheet.types, strict=True)
    )
    table = Table(*columns, box=None, header_style="dim", padding=(0, 0, 0, 2))
    for row in sheet.rows:
        table.add_row(*map(_cell, row))
    return table


def _cell(value: object) -> Text:
    return Text(printable(str(value), keep="\n"))
