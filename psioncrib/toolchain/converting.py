"""Makes ordinary files of a Series 3 file, such as PNG, WAV, CSV, Markdown and OPL source."""

from dataclasses import dataclass, field

from psioncrib.formats import wve
from psioncrib.formats.agenda import Agenda
from psioncrib.formats.common import counted
from psioncrib.formats.datasheet import datasheet
from psioncrib.formats.dbf import DataFile
from psioncrib.formats.fon import Fon
from psioncrib.formats.identify import PsionFile
from psioncrib.formats.native import NativeProgram
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.pairs import LARGE_ICON, best_icon, pair_up, picture_suffixes
from psioncrib.formats.pic import Bitmap
from psioncrib.formats.rsc import ResourceFile
from psioncrib.formats.word import WordDocument
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.png import to_png
from psioncrib.opl.decompiler import Decompilation, decompile_module
from psioncrib.toolchain.csv_files import as_csv
from psioncrib.toolchain.data_files import data_file_as_csv
from psioncrib.toolchain.documents import Document, document_lines
from psioncrib.toolchain.exports import as_wav, text_file
from psioncrib.toolchain.texts import passage_lines, passages, string_lines


@dataclass
class Conversion:
    """All that can be made of one file."""

    summary: str = ""  # A few words on its content, such as "12 records".
    # Each key is the end of an output's file name, such as ".csv" or "-2.png".
    files: dict[str, bytes] = field(default_factory=dict)
    thumbnail: str = ""  # The key of the picture that best stands for the file.
    source: Decompilation | None = None


def convert(file: PsionFile) -> Conversion:
    """Return all the ordinary files that can be made of a Series 3 file."""
    made = Conversion()
    if isinstance(file, wve.Wve):
        made.summary = f"{len(file.samples) / wve.RATE:.2f} s"
        made.files[".wav"] = as_wav(file)
    elif isinstance(file, DataFile):
        made.summary = counted(len(datasheet(file).rows), "record")
        made.files[".csv"] = data_file_as_csv(file)
    elif isinstance(file, Document):
        _add_document(made, file)
    elif isinstance(file, Fon):
        made.summary = f"{file.name}, {file.height} high"
        made.thumbnail = _add_pictures(made, [(font.sheet(),) for font in file.fonts])[0]
    elif isinstance(file, ResourceFile):
        made.summary = counted(len(file.resources), "resource")
        _add_text(made, file)
    else:
        _add_bitmaps(made, file.bitmaps)
    if isinstance(file, NativeProgram):
        made.summary = "8086 code"
        _add_text(made, file)
    elif isinstance(file, ObjectFile):
        made.summary = counted(len(file.procedures), "procedure")
        made.source = decompile_module(file) if file.procedures else None
        _add_text(made, file)
    return made


def _add_text(made: Conversion, file: PsionFile) -> None:
    lines = passage_lines(passages(file))
    # Help topics may be only a small part of a resource file, so its strings are all listed too.
    if not isinstance(file, ObjectFile) and (strings := string_lines(file)):
        if lines:
            lines += ["", "Every string", "============"]
        lines += strings
    if lines:
        made.files[".txt"] = text_file(lines)


def _add_document(made: Conversion, file: Document) -> None:
    if isinstance(file, Agenda):
        from psioncrib.toolchain.calendars import as_icalendar  # Its library is slow to import.

        made.summary = counted(len(file.entries), "entry")
        made.files = {".ics": as_icalendar(file), ".txt": text_file(document_lines(file))}
    elif file.is_locked:
        made.summary = "locked with a password"
    elif isinstance(file, WordDocument):
        made.summary = counted(file.word_count, "word")
        made.files[".md"] = text_file(document_lines(file, markdown=True))
    else:
        made.summary = counted(len(file.cells), "cell")
        made.files[".csv"] = as_csv(file.grid())


def _add_bitmaps(made: Conversion, bitmaps: tuple[Bitmap, ...]) -> None:
    pictures = pair_up(bitmaps)
    if not pictures:
        return
    endings = _add_pictures(made, pictures)
    made.thumbnail = dict(zip(pictures, endings, strict=True)).get(best_icon(bitmaps), endings[0])
    if len(pictures) > 1:
        made.summary = counted(len(pictures), "picture")
        return
    made.summary = "{}x{}".format(*bitmaps[0].size)
    # Two bitmaps of one size were taken for the black and grey planes of one picture. They may
    # instead be frames of an animation, so each is also written separately.
    if len(bitmaps) == 2 and bitmaps[0].size != LARGE_ICON:
        _add_pictures(made, [(each,) for each in bitmaps])


def _add_pictures(made: Conversion, pictures: list[tuple[Bitmap, ...]]) -> list[str]:
    """Add a PNG of each picture, and return their keys."""
    tags = picture_suffixes(len(pictures)) if len(pictures) > 1 else [""]
    endings = [f"{tag}.png" for tag in tags]
    for ending, planes in zip(endings, pictures, strict=False):
        made.files[ending] = to_png(Picture.from_bitmaps(*planes))
    return endings
