"""The parts of `dump` for Word, Sheet and Agenda files, imported when one is met."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from psioncrib.formats.agenda import Entry
from psioncrib.formats.common import counted
from psioncrib.formats.sheet import Spreadsheet
from psioncrib.formats.word import WordDocument
from psioncrib.toolchain.documents import Document, document_lines

_MOST_SHOWN = 100


def keys(file: Document) -> dict[str, object]:
    """Return the file's own keys for the JSON report."""
    if isinstance(file, WordDocument):
        paragraphs = [
            {"text": each.text, "heading": each.heading_level, "bullet": each.is_bulleted}
            for each in file.paragraphs
        ]
        return {"word": {"locked": file.is_locked, "paragraphs": paragraphs}}
    if isinstance(file, Spreadsheet):
        cells = [
            {"cell": cell.name, "value": cell.value, "formula": cell.formula or None}
            for cell in file.cells
        ]
        return {"sheet": {"locked": file.is_locked, "cells": cells}}
    return {"agenda": {"entries": [_entry(entry) for entry in file.entries]}}


def facts(file: Document) -> Iterator[tuple[str, str]]:
    """Yield the name and value of each line at the top of the text report."""
    if isinstance(file, WordDocument | Spreadsheet) and file.is_locked:
        yield "Locked", "with a password"
    elif isinstance(file, WordDocument):
        yield "Words", f"{file.word_count:,}"
    elif isinstance(file, Spreadsheet):
        yield "Formulas", f"{sum(bool(cell.formula) for cell in file.cells):,}"
    else:
        kinds = Counter(entry.kind for entry in file.entries)
        yield "Entries", ", ".join(counted(n, kind) for kind, n in kinds.items()) or "none"


def contents(file: Document) -> tuple[str, list[str]]:
    """Return a heading, and the lines of the file's first paragraphs, cells or entries."""
    start: Document
    if isinstance(file, WordDocument):
        total, noun = len(file.paragraphs), "paragraph"
        start = replace(file, paragraphs=file.paragraphs[:_MOST_SHOWN])
    elif isinstance(file, Spreadsheet):
        total, noun = len(file.cells), "cell"
        start = replace(file, cells=file.cells[:_MOST_SHOWN])
    else:
        total, noun = len(file.entries), "entry"
        start = replace(file, entries=file.entries[:_MOST_SHOWN])
    heading = counted(total, noun)
    if total > _MOST_SHOWN:
        heading = f"{_MOST_SHOWN} of {heading}: `text` gives them all"
    return heading, document_lines(start)


def _entry(entry: Entry) -> dict[str, object]:
    return {
        "kind": entry.kind,
        "text": entry.text,
        "day": entry.day.isoformat() if entry.day else None,
        "start": entry.start,
        "length": entry.length,
        "alarm": entry.alarm,
        "repeat": entry.repeat.describe() if entry.repeat else None,
        "memo": entry.memo,
        "priority": entry.priority,
        "crossed_out": entry.is_crossed_out,
    }
