"""Prints `dump`'s report as text. Control characters in a file's text are always escaped."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from psioncrib.archive.member import Member
from psioncrib.cli.reports.dump_json import Description
from psioncrib.cli.reports.picture import Preview
from psioncrib.formats.common import counted
from psioncrib.formats.fon import Fon
from psioncrib.formats.identify import PsionFile, kind
from psioncrib.formats.native import NativeProgram
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.pairs import best_icon, pair_up
from psioncrib.formats.pic import Bitmap
from psioncrib.formats.procedure import Procedure
from psioncrib.formats.program_or_picture import ProgramOrPicture
from psioncrib.graphics.picture import Picture
from psioncrib.machines import BY_VERSION
from psioncrib.opl.inspect.dialogs import FoundDialog
from psioncrib.opl.inspect.needs import ANOTHER_MACHINE, Need, has_unknown_screen
from psioncrib.opl.opcodes import TYPES
from psioncrib.printable import printable

Fact = tuple[str, str]

_SPECIMEN = "Fifteen two, 0123456789"
_TALLEST_PREVIEW = 80
_MOST_SIZES = 6


def print_report(out: Console, member: Member, found: Description, *, spaced: bool = False) -> None:
    file = found.file
    place = "" if member.offset is None else f" at offset {member.offset:,} (0x{member.offset:X})"
    what = f": {kind(file)}, {counted(len(found.data), 'byte')}{place}"
    out.print(Text.assemble((printable(member.label), "bold"), what), soft_wrap=True)
    out.line()
    if isinstance(file, ProgramOrPicture):
        _print_program_or_picture(out, file, found.needs)
    else:
        _print_document(out, file)
    for passages, name in ((found.dialogs, None), (found.topics, "help topic")):
        if passages:
            kinds = Counter(name or each.kind for each in passages)
            _heading(out, ", ".join(counted(number, name) for name, number in kinds.items()))
            _print_passages(out, passages)
    if spaced:
        out.line()


def _print_facts(out: Console, facts: Iterable[Fact]) -> None:
    _print_rows(out, [_plain(f"{name:<12}", "dim") + printable(fact) for name, fact in facts])


def _print_passages(out: Console, passages: Iterable[FoundDialog]) -> None:
    """Print dialogs, help topics or records, with a blank line between each two."""
    rows: list[Text] = []
    for passage in passages:
        if rows:
            rows.append(Text())
        rows += _dialog(passage)
    _print_rows(out, rows)


def _print_document(out: Console, file: PsionFile) -> None:
    from psioncrib.cli.reports import dump_data

    _print_facts(out, dump_data.facts(file))
    if contents := dump_data.contents(file):
        heading, records = contents
        _heading(out, heading)
        if isinstance(records, list):
            _print_passages(out, records)
        else:
            out.print(records)


def _print_program_or_picture(out: Console, file: ProgramOrPicture, needs: list[Need]) -> None:
    _print_facts(out, [*_facts(file, needs), *_needs(needs)])
    if picture := _picture(file, out.width - 2):
        out.line()
        out.print(Padding(Preview(picture, _TALLEST_PREVIEW), (0, 0, 0, 2), expand=False))
        if picture.size[0] > out.width - 2 or picture.size[1] > _TALLEST_PREVIEW:
            out.print("  This is only part of it: `icon` writes the whole picture.", style="dim")
    if isinstance(file, ObjectFile) and file.procedures:
        _heading(out, counted(len(file.procedures), "procedure"))
        out.print(_procedures(file.procedures))


def _plain(words: str, style: str = "") -> Text:
    return Text.assemble((printable(words), style))


def _print_rows(out: Console, rows: Iterable[Text]) -> None:
    """Print rows without wrapping, so that each line of the file's text stays one line."""
    out.print(Text("\n").join(Text("  ") + row if row else row for row in rows), soft_wrap=True)


def _heading(out: Console, words: str) -> None:
    rule = "-" if out.options.ascii_only else "─"
    out.line()
    out.print(
        Text.assemble(
            (words, "bold cyan"), " ", (rule * (min(out.width, 80) - len(words) - 2), "dim")
        )
    )


def _needs(needs: list[Need]) -> Iterator[Fact]:
    for index, need in enumerate(needs):
        yield "" if index else "Needs", need.with_places


def _facts(file: ProgramOrPicture, needs: list[Need]) -> Iterator[Fact]:
    if isinstance(file, Fon):
        yield "Name", file.name
        yield "Kind", ", ".join(["fast" if file.fast else "normal", *file.flags])
        yield "Height", f"{file.height}: ascent {file.ascent}, descent {file.descent}"
        yield "Widths", f"digits {file.digit_width}, widest {file.max_width}"
        yield "Glyphs", f"{len(file.glyphs)}, from code {min(file.glyphs)} to {max(file.glyphs)}"
        for member in file.members:
            yield "Also", member.description
        return
    if isinstance(file, ObjectFile):
        yield from _module_facts(file, for_another_machine=has_unknown_screen(needs))
    elif isinstance(file, NativeProgram):
        yield "Code", counted(file.code_size, "byte") + " for the 8086"
        yield "Data", counted(file.data_size, "byte")
    is_program = isinstance(file, ObjectFile | NativeProgram)
    yield "Icon" if is_program else "Pictures", _sizes(file.bitmaps)


def _module_facts(module: ObjectFile, *, for_another_machine: bool) -> Iterator[Fact]:
    yield "Source", module.source_name
    for name, version in (
        ("Translator", module.translator_version),
        ("Runs on", module.runtime_version),
    ):
        if version:
            title = BY_VERSION[version].title if version in BY_VERSION else "unknown"
            if for_another_machine:
                title = ANOTHER_MACHINE
            yield name, f"{title} (0x{version:04X})"
    if app := module.app:
        yield "Application", module.recoded(app.name)
        yield "Documents", f"{app.path}*.{app.extension}"
        yield "Type", f"${app.type:04X}"


def _sizes(bitmaps: Sequence[Bitmap]) -> str:
    """Describe the sizes of the pictures, and whether their CRCs are good."""
    names = (
        "{}x{}".format(*black.size) + (" with grey" if grey else "")
        for black, *grey in pair_up(bitmaps)
    )
    runs = [(name, len(list(alike))) for name, alike in groupby(names)]
    words = [name if times == 1 else f"{times} of {name}" for name, times in runs]
    if not words:
        return "none"
    bad = sum(not bitmap.crc_ok for bitmap in bitmaps)
    check = f"{counted(bad, 'bad CRC')}" if bad else "CRC good"
    more = " and more" if len(words) > _MOST_SIZES else ""
    return f"{', '.join(words[:_MOST_SIZES])}{more}; {check}"


def _picture(file: ProgramOrPicture, width: int) -> Picture | None:
    if isinstance(file, Fon):
        specimen = file.specimen(_SPECIMEN, width)
        return Picture.from_bitmaps(specimen) if specimen.width else None
    return Picture.from_bitmaps(*planes) if (planes := best_icon(file.bitmaps)) else None


def _procedures(procedures: Sequence[Procedure]) -> RenderableType:
    figures = (Column(title, justify="right") for title in ("Line", "Code", "Frame"))
    table = Table(
        "Name",
        *figures,
        Column("Calls", overflow="fold"),
        box=None,
        header_style="dim",
        padding=(0, 0, 0, 2),
    )
    for procedure in procedures:
        types = ", ".join(TYPES[byte] for byte in procedure.parameters)
        table.add_row(
            _plain(f"{procedure.name}:", "bold") + (f"({types})" if types else ""),
            *(f"{n:,}" for n in (procedure.line + 1, len(procedure.code), procedure.frame_size)),
            _plain(" ".join(call.name for call in procedure.calls)),
        )
    return table


def _dialog(dialog: FoundDialog) -> Iterator[Text]:
    where = f"  in {dialog.procedure}:" if dialog.procedure else ""
    yield _plain(dialog.heading, "bold") + _plain(where, "dim")
    for line in dialog.lines:
        yield _plain(f"  {line.text}", "bold" if line.bold else "")
