"""Converts one Series 3 file to ordinary files, and fills in its entry in the catalogue."""

from dataclasses import dataclass, field
from pathlib import PurePath

from psioncrib.catalogue.preview import PreviewRun
from psioncrib.formats import wve
from psioncrib.formats.common import counted
from psioncrib.formats.datasheet import datasheet
from psioncrib.formats.dbf import DataFile
from psioncrib.formats.fon import Fon
from psioncrib.formats.identify import PsionFile, kind
from psioncrib.formats.native import NativeProgram
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.pairs import LARGE_ICON, best_icon, numbering, pair_up
from psioncrib.formats.pic import Bitmap
from psioncrib.formats.rsc import ResourceFile
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.png import to_png
from psioncrib.machines import S3, S3A
from psioncrib.opl.decompiler import Decompilation, decompile_module
from psioncrib.opl.inspect.dialogs import FoundDialog
from psioncrib.toolchain.exports import as_csv, as_wav
from psioncrib.toolchain.texts import passage_lines, passages, string_lines


@dataclass
class CatalogueEntry:
    """A file's entry in the catalogue. Its text comes from the file, and is not yet escaped."""

    label: str
    place: PurePath
    size: int
    sha256: str
    kind: str = ""
    is_program: bool = False
    name: str = ""
    summary: str = ""
    png: bytes = b""
    passages: list[FoundDialog] = field(default_factory=list)
    trial: PreviewRun | None = None
    problems: list[str] = field(default_factory=list)
    made: list[PurePath] = field(default_factory=list)  # Its outputs, from the output folder.


@dataclass
class Conversion:
    """All that is made from one file, before any of it is written."""

    listed: CatalogueEntry
    files: dict[str, bytes] = field(default_factory=dict)  # Keys are endings, such as .png.
    source: Decompilation | None = None


def convert(file: PsionFile, listed: CatalogueEntry) -> Conversion:
    """Convert a file according to its kind, and describe it in `listed`."""
    made = Conversion(listed)
    listed.kind = kind(file)
    if isinstance(file, wve.Wve):
        listed.summary = f"{len(file.samples) / wve.RATE:.2f} s"
        made.files[".wav"] = as_wav(file)
    elif isinstance(file, DataFile):
        sheet = datasheet(file)
        listed.summary = counted(len(sheet.rows), "record")
        made.files[".csv"] = as_csv(sheet)
    elif isinstance(file, Fon):
        listed.summary = f"{file.name}, {file.height} high"
        _add_pictures(made, [(font.sheet(),) for font in file.fonts])
    elif isinstance(file, ResourceFile):
        listed.summary = counted(len(file.resources), "resource")
        _add_text(made, file)
    else:
        _add_bitmaps(made, file.bitmaps)
        if isinstance(file, ObjectFile | NativeProgram):
            _add_program(made, file)
    return made


def _add_program(made: Conversion, file: ObjectFile | NativeProgram) -> None:
    listed = made.listed
    listed.is_program, listed.name = True, listed.place.stem
    _add_text(made, file)
    if isinstance(file, NativeProgram):
        listed.summary = "8086 code"
        listed.trial = PreviewRun("Not run: only OPL programs can be.")
        return
    listed.name = file.app.name if file.app else listed.name
    listed.summary = (S3A if file.series_3a else S3).title
    if file.procedures:
        made.source = decompile_module(file)


def _add_text(made: Conversion, file: PsionFile) -> None:
    made.listed.passages = passages(file)
    lines = passage_lines(made.listed.passages)
    # Topics are all of some resource files, and a small part of others.
    if not isinstance(file, ObjectFile) and (rest := string_lines(file)):
        if lines:
            lines += ["", "Every string", "============"]
        lines += rest
    if lines:
        made.files[".txt"] = "".join(f"{line}\n" for line in lines).encode()


def _add_bitmaps(made: Conversion, bitmaps: tuple[Bitmap, ...]) -> None:
    pictures = pair_up(bitmaps)
    _add_pictures(made, pictures)
    if len(pictures) > 1:
        made.listed.png = to_png(Picture.from_bitmaps(*best_icon(bitmaps)))
        made.listed.summary = counted(len(pictures), "picture")
    elif pictures:
        made.listed.summary = "{}x{}".format(*bitmaps[0].size)
        # Two of one size may be the frames of an animation, and not black and grey.
        if len(bitmaps) == 2 and bitmaps[0].size != LARGE_ICON:
            _add_pictures(made, [(each,) for each in bitmaps])


def _add_pictures(made: Conversion, pictures: list[tuple[Bitmap, ...]]) -> None:
    tags = numbering(len(pictures)) if pictures[1:] else [""]
    for tag, planes in zip(tags, pictures, strict=False):
        made.files[f"{tag}.png"] = png = to_png(Picture.from_bitmaps(*planes))
        made.listed.png = made.listed.png or png
