"""Converts one file, identified by its content, to the format that an extension names."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError, Warn
from psioncrib.formats import wve
from psioncrib.formats.common import MAX_FILE_SIZE, counted
from psioncrib.formats.container_kinds import Kind, container_kind, why_unopened
from psioncrib.formats.datasheet import TYPE_NAMES
from psioncrib.formats.dbf import DATA, build_data_file
from psioncrib.formats.identify import HEAD_SIZE, READERS, PsionFile, document_kind, kind
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.pic import MAX_BITMAPS, Bitmap, Pic, build_pic
from psioncrib.formats.png import SIGNATURE as PNG_SIGNATURE
from psioncrib.formats.png import pictures_in_png
from psioncrib.formats.word import WordDocument
from psioncrib.machines import S3A, Machine
from psioncrib.opl.decompiler import Decompilation
from psioncrib.toolchain.converting import Conversion, convert
from psioncrib.toolchain.data_files import application_file_from_csv, opl_file_from_csv
from psioncrib.toolchain.documents import document_lines
from psioncrib.toolchain.exports import text_file
from psioncrib.toolchain.texts import resources_of
from psioncrib.toolchain.typed_text import handheld_encoding, read_typed

_MOST_SIZES = 4  # The summary of a PIC lists this many sizes.


class Options(NamedTuple):
    """The flags of `convert`."""

    encoding: str | None = None  # The input's encoding.
    machine: Machine = S3A
    has_header: bool | None = None  # Whether a CSV's first row is headings, or None to guess.


class Converted(NamedTuple):
    """The files to write. OPL source is not among `files`, as its icon must be named first."""

    files: dict[str, bytes]  # Each key goes before the extension: "", or "-1", "-2" and so on.
    summary: str = ""
    source: Decompilation | None = None
    damage: Sequence[str] = ()


def convert_to(extension: str, inputs: Sequence[Member], options: Options, warn: Warn) -> Converted:
    """Convert a file, or several PNGs to one PIC. Errors and warnings name the input."""
    extension = extension.lower()
    first = inputs[0]
    if extension == ".pic" and (len(inputs) > 1 or not _is_psion_file(first)):
        return _pic(inputs)
    if len(inputs) > 1:
        raise PsioncribError("only a PIC can be made of several files")
    if _is_psion_file(first):
        with _naming(first):
            file, _ = first.parse(encoding=options.encoding)
            converted = _export(file, extension)
        warnings = (*file.warnings, *(converted.source.warnings if converted.source else ()))
        for warning in warnings:
            warn(f"{first.label}: warning: {warning}")
        return converted._replace(damage=file.damage)
    with _naming(first):
        if extension not in _IMPORTERS:
            _refuse_container(first)
            own = ", ".join(name.upper() for name in (".pic", *_IMPORTERS))
            raise PsioncribError(
                f"not a Series 3 file, so it cannot become {extension}: try one of {own}"
            )
        return _IMPORTERS[extension](first, options, lambda note: warn(f"{first.label}: {note}"))


@contextmanager
def _naming(member: Member) -> Iterator[None]:
    """Put the file's name in front of any error's message."""
    try:
        yield
    except PsioncribError as error:
        raise PsioncribError(f"{member.label}: {error}") from error


def _is_psion_file(member: Member) -> bool:
    with _naming(member):
        head = member.read(HEAD_SIZE)
    return head.startswith(tuple(READERS)) or document_kind(head) is not None


def _refuse_container(member: Member) -> None:
    with member.open() as stream:
        container = container_kind(stream)
    if isinstance(container, Kind):
        raise PsioncribError("it holds files: name one in it, as in A.ZIP/FILE, or use `extract`")
    if container:
        raise PsioncribError(why_unopened(container))


def _export(file: PsionFile, extension: str) -> Converted:
    made = convert(file)
    _add_convert_only_formats(made, file)
    if extension == ".opl" and made.source:
        return Converted({}, made.summary, made.source)
    if extension == ".png" and made.thumbnail and not isinstance(file, Pic):
        return Converted({"": made.files[made.thumbnail]})
    if extension in made.files:
        return Converted({"": made.files[extension]}, made.summary)
    numbered = {
        key.removesuffix(extension): data
        for key, data in made.files.items()
        if key.endswith(extension)
    }
    if extension and numbered:
        return Converted(numbered, made.summary)
    possible = sorted(
        {key[key.index(".") :] for key in made.files} | ({".opl"} if made.source else set())
    )
    if not possible:
        raise PsioncribError(next(iter(file.damage), f"this {kind(file)} has nothing to convert"))
    raise PsioncribError(
        f"this {kind(file)} can become {' or '.join(possible)}, but not {extension}"
    )


def _add_convert_only_formats(made: Conversion, file: PsionFile) -> None:
    """Add the formats that `convert` offers and `extract` does not."""
    if isinstance(file, ObjectFile) and file.icon_file:
        made.files[".pic"] = file.icon_file
    if isinstance(file, WordDocument) and not file.is_locked:
        made.files[".txt"] = text_file(document_lines(file))
    if resources := resources_of(file):
        from psioncrib.toolchain.help_markdown import help_as_markdown

        if lines := help_as_markdown(resources):
            made.files[".md"] = text_file(lines)


def _pic(inputs: Sequence[Member]) -> Converted:
    bitmaps: list[Bitmap] = []
    sizes, room = [], MAX_FILE_SIZE
    for member in inputs:
        with _naming(member):
            png = member.read(4 * MAX_FILE_SIZE)
            if not png.startswith(PNG_SIGNATURE):
                raise PsioncribError("not a PNG, which is what a PIC is made of")
            for planes in pictures_in_png(png):
                bitmaps += planes
                # A bitmap's entry takes 12 bytes, and the PIC's header 8.
                room -= sum(len(plane.pixels) + 12 for plane in planes)
                if len(bitmaps) > MAX_BITMAPS or room < 8:
                    raise PsioncribError(f"a PIC holds at most {MAX_BITMAPS:,} bitmaps, and 4 MB")
                sizes.append("{}x{}".format(*planes[0].size) + (" with grey" if planes[1:] else ""))
    shown = ", ".join(sizes[:_MOST_SIZES]) + (" and more" if sizes[_MOST_SIZES:] else "")
    return Converted({"": build_pic(bitmaps)}, f"{counted(len(bitmaps), 'bitmap')}: {shown}")


def _sound(member: Member, _options: Options, _warn: Warn) -> Converted:
    from psioncrib.toolchain.sounds import wve_from_audio  # Its libraries are slow to import.

    with member.open() as stream:
        data = wve_from_audio(stream)
    return Converted({"": data}, f"{(len(data) - wve.HEADER.sizeof()) / wve.RATE:.2f} s")


def _text(member: Member, wanted: str, options: Options, warn: Warn) -> str:
    """Return a file's text. If it is an Office file, the error says to save it as `wanted`."""
    data = member.read()
    # These are the signatures of .xlsx and .docx (which are zips), and of .xls and .doc.
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise PsioncribError(f"not text: save it as {wanted}")
    return read_typed(data, options.encoding, warn)


def _opl_data_file(member: Member, options: Options, warn: Warn) -> Converted:
    text, encoding = _text(member, "CSV", options, warn), handheld_encoding(options.encoding)
    file, has_header, cells = opl_file_from_csv(text, encoding, options.has_header)
    fields = ", ".join(TYPE_NAMES[type_] for type_ in file.types)
    first_row = "the first row was headings" if has_header else "the first row is a record"
    if options.has_header is None:
        other_way = "--no-header keeps" if has_header else "--header drops"
        first_row += f' ({other_way} "{", ".join(cells):.40}")'
    summary = f"{counted(len(file.records), 'record')} of {fields}; {first_row}"
    return Converted({"": build_data_file(file)}, summary)


def _application_data_file(member: Member, options: Options, warn: Warn) -> Converted:
    text, encoding = _text(member, "CSV", options, warn), handheld_encoding(options.encoding)
    file, has_header, _ = application_file_from_csv(text, encoding, options.has_header)
    summary = counted(sum(record.kind == DATA for record in file.records), "record")
    return Converted(
        {"": build_data_file(file)},
        summary + ("; the first row gave the labels" if has_header else ""),
    )


def _help(member: Member, options: Options, warn: Warn) -> Converted:
    from psioncrib.toolchain.help_files import build_help  # This loads the fonts.

    markdown = _text(member, "Markdown", options, warn)
    encoding = handheld_encoding(options.encoding)
    data, pages = build_help(markdown, "Contents", options.machine, encoding)
    return Converted({"": data}, f"{counted(pages, 'page')} of help")


_IMPORTERS: dict[str, Callable[[Member, Options, Warn], Converted]] = {
    ".wve": _sound,
    ".odb": _opl_data_file,
    ".dbf": _application_data_file,
    ".rsc": _help,
}
EXTENSIONS = (".pic", *_IMPORTERS, ".png", ".wav", ".csv", ".md", ".ics", ".txt", ".opl")
