"""Shows Word, Sheet and Agenda files as lines of plain text or Markdown that are safe to print."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import groupby

from psioncrib.formats.agenda import Agenda, Entry, EntryKind
from psioncrib.formats.sheet import Spreadsheet
from psioncrib.formats.word import Paragraph, WordDocument
from psioncrib.printable import printable
from psioncrib.toolchain.markdown import escape_inline, escape_line_start, escaped

Document = WordDocument | Spreadsheet | Agenda

_DEEPEST_HEADING = 6
_WORD_JOINER = "\u2060"


def document_lines(file: Document, *, markdown: bool = False) -> list[str]:
    """Return a document's lines, as plain text or as Markdown."""
    if isinstance(file, WordDocument):
        return [*(_word_as_markdown(file) if markdown else _word_as_text(file))]
    if isinstance(file, Spreadsheet):
        return _sheet_lines(file, markdown)
    lines = []
    for entry in file.entries:
        heading, *details = _entry_lines(entry)
        if markdown:
            lines += [
                f"- {escaped(heading)}",
                *(f"  - {escaped(each)}" for each in details if each),
            ]
        else:
            lines += [heading, *(f"    {each}".rstrip() for each in details)]
    return lines


def printable_lines(text: str) -> list[str]:
    """Return the lines of some text, with any control character but a tab spelled out."""
    return printable(text, keep="\n\t").split("\n")


def _word_as_text(document: WordDocument) -> Iterator[str]:
    for paragraph in document.paragraphs:
        yield from printable_lines(
            f"- {paragraph.text}" if paragraph.is_bulleted else paragraph.text
        )


def _word_as_markdown(document: WordDocument) -> Iterator[str]:
    previous = None
    for paragraph in document.paragraphs:
        lines = _emphasised_lines(paragraph)
        if not lines:
            continue
        if previous and not (previous.is_bulleted and paragraph.is_bulleted):
            yield ""
        previous = paragraph
        if paragraph.heading_level:
            yield f"{'#' * min(paragraph.heading_level, _DEEPEST_HEADING)} {' '.join(lines)}"
        elif paragraph.is_bulleted:
            # Word draws no bullet, so its users type one of their own before a tab.
            lines[0] = re.sub(r"^(?:\\?[-*+o]|[·■•])\t\s*", "", lines[0])
            yield from ("- " + "  \n  ".join(lines)).split("\n")
        else:
            yield from "  \n".join(lines).split("\n")


def _emphasised_lines(paragraph: Paragraph) -> list[str]:
    """Return a paragraph's lines in Markdown, without the blank ones."""
    lines: list[list[tuple[str, str]]] = [[]]  # Each piece has its Markdown mark and its text.
    for (bold, italic), spans in groupby(paragraph.spans, lambda span: (span.bold, span.italic)):
        mark = ("**" if bold else "") + ("*" if italic else "")
        first, *others = printable_lines("".join(span.text for span in spans))
        lines[-1].append((mark, first))
        lines += ([(mark, text)] for text in others)
    return [line for line in map(_join_pieces, lines) if line]


def _join_pieces(pieces: list[tuple[str, str]]) -> str:
    """Join (emphasis mark, text) pairs into a line. Outer spaces stay outside the marks."""
    plain = "".join(text for _, text in pieces)
    line, at = "", 0
    for mark, text in pieces:
        start, at = at, at + len(text)
        if not (mark and text.strip()):
            line += escape_inline(text)
            continue
        # Markdown ignores the marks in a*(b)*c. So where a piece touches other text, its outer
        # punctuation stays outside the marks too.
        before = r"[\W_]*" if plain[start - 1 : start].strip() and start else r"\s*"
        after = r"[\W_]*" if plain[at : at + 1].strip() else r"\s*"
        parts = re.fullmatch(f"({before})(.*?)({after})", text, re.DOTALL)
        assert parts
        lead, body, tail = map(escape_inline, parts.groups())
        if body and not lead and line.endswith("*"):
            lead = _WORD_JOINER  # This keeps two marks from being read as one.
        line += f"{lead}{mark}{body}{mark}{tail}" if body else lead + tail
    return escape_line_start(line.strip())


def _sheet_lines(sheet: Spreadsheet, markdown: bool) -> list[str]:
    rows = [
        (cell.name, printable(str(cell.value)), printable(cell.formula)) for cell in sheet.cells
    ]
    if markdown and rows:
        table = [f"| {' | '.join(map(escaped, row))} |" for row in rows]
        return ["| Cell | Value | Formula |", "|---|---|---|", *table]
    return [f"{name:<6}  {value:<18}  {formula}".rstrip() for name, value, formula in rows]


def _entry_lines(entry: Entry) -> Iterator[str]:
    """Yield a line with an entry's day, time and text, and then one for each further fact."""
    when = str(entry.day or "")
    if entry.day and entry.start is not None:
        start, end = _moment(entry.day, entry.start), _moment(entry.day, entry.start + entry.length)
        when = f"{start:%Y-%m-%d %H:%M}" + (f"-{end:%H:%M}" if entry.length else "")
    if entry.kind is EntryKind.TO_DO:
        when = f"To do by {when}" if when else "To do"
    yield f"{when:<22}  {printable(entry.text)}".rstrip()
    if entry.kind is EntryKind.ANNIVERSARY:
        yield f"Anniversary, since {entry.since_year}" if entry.since_year else "Anniversary"
    if entry.priority:
        yield f"Priority {entry.priority}" + (
            f", in {printable(entry.list_name)}" if entry.list_name else ""
        )
    if entry.is_crossed_out:
        yield f"Crossed out on {entry.done_on}" if entry.done_on else "Crossed out"
    if entry.repeat:
        yield f"Repeats {entry.repeat.describe()}"
    if entry.day and entry.alarm is not None:
        yield f"Alarm at {_moment(entry.day, entry.alarm):%Y-%m-%d %H:%M}"
    if entry.memo:
        yield from printable_lines(entry.memo)


def _moment(day: date, minute: int) -> datetime:
    return datetime.combine(day, time()) + timedelta(minutes=minute)
