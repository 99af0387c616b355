"""Reads the site's copy of one file, and makes its entry. This runs in worker processes."""

import csv
import hashlib
import io
import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePath
from typing import NamedTuple

from psioncrib.archive.member import Member
from psioncrib.archive.packages import Package
from psioncrib.catalogue import entries
from psioncrib.catalogue.entries import Content, Entry, Outcome, Result, Table
from psioncrib.catalogue.preview import preview
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import MAX_FILE_SIZE
from psioncrib.formats.datasheet import datasheet
from psioncrib.formats.dbf import DataFile
from psioncrib.formats.identify import SOURCE_SUFFIXES, ForeignFileError, PsionFile, is_source, kind
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.text import as_text
from psioncrib.host.script import Script
from psioncrib.launch.manifest import package_from_manifest
from psioncrib.launch.program import Located, can_run
from psioncrib.machines import MACHINES
from psioncrib.opl.inspect.dialogs import FoundDialog
from psioncrib.opl.inspect.needs import needs_of
from psioncrib.toolchain.converting import Conversion, convert
from psioncrib.toolchain.decompiling import shown_source
from psioncrib.toolchain.texts import dialogs_of, topics_of

SCREENSHOT = "-screen.png"
_PLACEHOLDER = re.compile(r"\{[^{}]+\}")  # This stands for text that is computed at run time.
_LEAST_HELP_LINES = 2


class Settings(NamedTuple):
    """What is the same for every file of one site."""

    folder: Path
    script: Script | None  # With None, no program is run.
    encoding: str | None


@dataclass
class Description:
    """All that a worker sends back about one file.

    `entry` is its record in the site's lists, `content` is what its own page shows, and
    `conversion` has the files to write beside it, such as PNGs.
    """

    entry: Entry
    content: Content = field(default_factory=Content)
    conversion: Conversion = field(default_factory=Conversion)
    warnings: list[str] = field(default_factory=list)
    error: PsioncribError | None = None  # This says why it is not a Series 3 file that we can read.


def describe(copy: Member, entry: Entry, settings: Settings) -> Description:
    described = Description(entry)
    if entry.is_published and copy.path:
        with copy.path.open("rb") as stream:
            entry.sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
            entry.size = stream.tell()
    if copy.container_kind:
        entry.kind = copy.container_kind
        return described
    try:
        file, _ = copy.parse(encoding=settings.encoding)
        conversion = convert(file)
    except PsioncribError as error:
        described.error = error
        if isinstance(error, ForeignFileError):
            _describe_foreign(described, copy, error, settings.encoding)
        return described
    entry.kind = kind(file)
    entry.problems += file.damage
    described.conversion = conversion
    entry.summary = conversion.summary
    described.warnings += file.warnings
    if conversion.source:
        described.warnings += conversion.source.warnings
    described.content = content = _content(file, conversion)
    entry.has_help, entry.has_table = bool(content.help), content.table is not None
    if isinstance(file, ObjectFile):
        _describe_program(described, file, copy, settings)
    return described


def _describe_foreign(
    described: Description, copy: Member, error: ForeignFileError, encoding: str | None
) -> None:
    data = copy.read()
    text = as_text(data, encoding) if len(data) <= MAX_FILE_SIZE else None
    if text is None:
        described.entry.summary = error.cause
    elif copy.output_path.suffix.lower() in SOURCE_SUFFIXES and is_source(data):
        described.entry.kind, described.content.source = entries.SOURCE, text
    else:
        described.entry.kind, described.content.text = entries.TEXT, text


def _content(file: PsionFile, conversion: Conversion) -> Content:
    content = Content(help=topics_of(file))
    files = conversion.files
    if isinstance(file, ObjectFile):
        for dialog in dialogs_of(file):
            (content.help if _is_help(dialog) else content.dialogs).append(dialog)
        if conversion.source:
            content.source = shown_source(conversion.source.source(), file.encoding)
    elif isinstance(file, DataFile):
        sheet = datasheet(file)
        rows = [[str(value) for value in row] for row in sheet.rows]
        content.table = Table(list(sheet.headings), rows)
    elif ".csv" in files:
        content.table = Table([], list(csv.reader(io.StringIO(files[".csv"].decode("utf-8-sig")))))
    elif ".md" in files:
        content.markdown = files[".md"].decode("utf-8-sig")
    elif ".txt" in files:
        content.text = files[".txt"].decode("utf-8-sig")
    return content


def _is_help(dialog: FoundDialog) -> bool:
    """Return whether a dialog has only text and buttons, and most of its text is constant."""
    if dialog.kind != "dialog" or any(
        line.keyword not in ("dTEXT", "dBUTTONS") for line in dialog.lines
    ):
        return False
    texts = [line.text for line in dialog.lines if line.keyword == "dTEXT"]
    constant = [text for text in texts if not _PLACEHOLDER.search(text)]
    return len(constant) >= _LEAST_HELP_LINES and 4 * len(constant) > 3 * len(texts)


def _describe_program(
    described: Description, module: ObjectFile, copy: Member, settings: Settings
) -> None:
    entry = described.entry
    entry.title = module.app.name if module.app else ""
    entry.machines = [machine.name for machine in MACHINES.values() if can_run(machine, module)]
    entry.needs = needs_of(module)
    entry.can_start = bool(module.procedures) and not module.procedures[0].parameters
    if module.procedures and not entry.can_start:
        words = (
            "Not run: its first procedure takes arguments, so it is for another program to load."
        )
        entry.outcome = Outcome(Result.NOT_RUN, words)
    elif entry.can_start and settings.script is not None and entry.manifest:
        package = _package(settings.folder, entry.manifest)
        entry.outcome, png = preview(Located(copy, package), settings.script)
        if png:
            described.conversion.files[SCREENSHOT] = png


@lru_cache(maxsize=4)
def _package(folder: Path, manifest: PurePath) -> Package:
    def member(name: str, place: str) -> Member:
        return Member(name, PurePath(name), folder / place)

    return package_from_manifest(json.loads((folder / manifest).read_bytes()), member)
