"""What the site knows of each file. Text from a file is kept as it is, and escaped when shown."""

import hashlib
import os
import re
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePath
from typing import NamedTuple

from psioncrib.machines import MACHINES
from psioncrib.opl.inspect.dialogs import FoundDialog
from psioncrib.opl.inspect.needs import ANOTHER_MACHINE, Need, has_unknown_screen

OPL_PROGRAMS = ("OPL application", "OPL module")
NATIVE_PROGRAM, TEXT, SOURCE, OTHER = "native program", "text file", "OPL source", "other file"


class Result(StrEnum):
    """The choices in the site's Result filter: how a trial run went, or that a file is damaged."""

    RUNS = "Runs"
    ENDS = "Ends by itself"
    STOPS = "Stops with an error"
    NOT_RUN = "Not run"
    DAMAGED = "Damaged or unreadable"


class Outcome(NamedTuple):
    """The result of running a program for its screenshot."""

    result: Result
    words: str  # This is a sentence for a visitor.
    error: str = ""  # This is the error as `psioncrib run` reports it.
    calls: tuple[str, ...] = ()  # These are the procedures and lines that led to the error.
    notes: tuple[str, ...] = ()  # These name what the program wanted and could not have.


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


@dataclass
class Content:
    """What a file's own page shows. It can be large, so it is not kept in memory."""

    help: list[FoundDialog] = field(default_factory=list)
    dialogs: list[FoundDialog] = field(default_factory=list)  # These are not help.
    text: str = ""
    markdown: str = ""
    source: str = ""
    table: Table | None = None


@dataclass
class Entry:
    """One file of the archive. Every path in it is relative to the site's folder."""

    label: str  # This is its path in the archive, with no folder of this computer's.
    place: PurePath  # This is the path of the site's copy of it.
    is_published: bool  # Whether the site has a copy of it at `place`.
    # Inputs such as a/CD.ZIP and b/CD.ZIP give their files the same labels. This is 0 for the first
    # such input, 1 for the next and so on, so that their pages get different names.
    same_name_index: int = 0
    size: int = 0
    sha256: str = ""
    kind: str = OTHER
    title: str = ""
    summary: str = ""
    problems: list[str] = field(default_factory=list)
    made: list[PurePath] = field(default_factory=list)  # These are the files converted from it.
    thumbnail: PurePath | None = None
    screenshot: PurePath | None = None
    machines: list[str] = field(default_factory=list)  # These can run it, the earliest first.
    needs: list[Need] = field(default_factory=list)  # The unsupported features that it uses.
    can_start: bool = False  # Whether it is an OPL program that needs no arguments.
    outcome: Outcome | None = None
    # The path of a JSON list of the files that it may read when it runs in a web browser.
    manifest: PurePath | None = None
    command: str = ""  # This command line runs it from the site's folder.
    contents_page: str = ""  # For a zip or other container, the address of a page of its files.
    has_help: bool = False
    has_table: bool = False

    @property
    def name(self) -> str:
        """Its own name in the archive, which the name of its copy may differ from."""
        return self.label.rpartition("/")[2]

    @property
    def short_label(self) -> str:
        """Its path without the archive's own name, which every path begins with."""
        return self.label.partition("/")[2] or self.label

    @property
    def is_program(self) -> bool:
        return self.kind in (*OPL_PROGRAMS, NATIVE_PROGRAM)

    @property
    def machine_title(self) -> str:
        """The machine that an OPL program is for, or else ""."""
        if has_unknown_screen(self.needs):
            return ANOTHER_MACHINE
        return MACHINES[self.machines[0]].title if self.machines else ""

    @property
    def result(self) -> Result | None:
        if self.problems:
            return Result.DAMAGED
        return self.outcome.result if self.outcome else None

    @property
    def failed(self) -> bool:
        return self.result in (Result.STOPS, Result.DAMAGED)

    @property
    def page(self) -> str:
        return f"files/{page_name(self.label, self.same_name_index)}"

    def made_as(self, suffix: str) -> list[PurePath]:
        """Return the converted files with this suffix, apart from the screenshot."""
        return [path for path in self.made if path.suffix == suffix and path != self.screenshot]


def page_name(label: str, same_name_index: int) -> str:
    """Return a page's file name, which is the same in every run so that links to it last."""
    digest = hashlib.sha256(os.fsencode(f"{same_name_index}/{label}")).hexdigest()
    return f"{slug(label.rpartition('/')[2])}-{digest[:10]}.html"


def slug(words: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", words.lower()))[:40] or "file"
