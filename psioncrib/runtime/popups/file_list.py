"""The list of folders and files that Tab opens over dFILE."""

from datetime import datetime
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.graphics.clock_text import clock_text
from psioncrib.graphics.fonts import Sign
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key, Modifier
from psioncrib.machines import Quirk
from psioncrib.runtime.files.drives import Entry
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.system import FileSystem
from psioncrib.runtime.popups.disks import (
    INTERNAL,
    disk_names,
    entries_beside,
    folder_of,
    in_folders,
    is_missing,
    last_name,
    typed_name,
)
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import RefusalError
from psioncrib.ui.fields.edit import Edit
from psioncrib.ui.fields.matching import PrefixSearch
from psioncrib.ui.page import draw_page, page_rows, page_window
from psioncrib.ui.scrolling import Scroller

_HEADINGS = 2  # The rows above the list


class _Line(NamedTuple):
    """A folder or file in the list."""

    path: FileName
    entry: Entry | None = None  # A folder has no entry.

    @property
    def text(self) -> str:
        return self.path.leaf.capitalize() or self.path.folder


class FileList:
    """A scrolling list of one folder's contents, from which the user chooses."""

    def __init__(
        self, file_system: FileSystem, path: FileName, canvas: Canvas, *, folders: bool
    ) -> None:
        """With `folders`, the folder that is listed can itself be chosen."""
        self._files = file_system
        self._folders = folders
        self._page_rows = page_rows(canvas, _HEADINGS)
        self._pattern = "*"
        self._asking: tuple[Dialog, Edit, Edit] | None = None
        self._open_at(path)

    @property
    def chosen(self) -> FileName:
        return self._lines[self._cursor.at].path

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        if self._asking:
            self._answer(key, canvas)
        elif key.code == Code.ESC:
            return key
        elif key.code == Code.ENTER and (self.chosen.leaf or self.chosen == self._here):
            if not (self.chosen.leaf or self._folders):
                raise RefusalError("Choose a filename")
            return key
        elif key.code == Code.ENTER:
            # The cursor goes to the deeper folder: the one entered, or the one just left.
            self._list(self.chosen, max(self.chosen, self._here))
        elif key.code == Code.TAB:
            pattern = Edit("Filename pattern", self._pattern, 128, 18)
            path = Edit("Full path", str(self._here), 128, 18)
            self._asking = Dialog("Specify filelist", [pattern, path]), pattern, path
        elif drive := self._drive_for(key):
            root = in_folders(self._here._replace(drive=drive))
            self._list(root, root)
        else:
            self._move(key, canvas)
        return None

    def draw(self, canvas: Canvas) -> None:
        width, left, *ends = canvas.metrics.file_list
        window = page_window(canvas, width, page_rows(canvas, 0))
        gap = Sign.DIGIT_SPACE * canvas.metrics.page.disk_gap
        disk = gap.join([Sign.CHOICE_LEFT, self._disk, Sign.CHOICE_RIGHT])
        headings = disk, self._here.folder + self._pattern
        for at, row in draw_page(
            canvas, window, headings, self._cursor, gutter=True, dim=bool(self._asking)
        ):
            row = row._replace(x=window.x + left, width=ends[-1] - left)
            self._draw_line(canvas, row, at, [end - left for end in ends])
        top = Rect(window.x, window.y, width // 2, canvas.metrics.page.top + canvas.metrics.pitch)
        canvas.click_area(top, Code.LEFT)
        canvas.click_area(top.moved(top.width, 0), Code.RIGHT)
        if self._asking:
            self._asking[0].draw(canvas)

    def _draw_line(self, canvas: Canvas, row: Rect, at: int, ends: list[int]) -> None:
        line, lit = self._lines[at], at == self._cursor.at and not self._asking
        if lit:
            canvas.highlight(row.extended(canvas.metrics.space, 1), rounded=True)
        here = line.path == self._here
        area, align = (row.extended(0, 1), Align.CENTRE) if here else (row, Align.LEFT)
        canvas.label(area, line.text, align, bold=here, lit=lit)
        if line.entry:
            when = _modified(line.entry) or self._opened
            facts = (
                str(line.entry.size),
                clock_text("%*I:%T%A", when),
                clock_text("%D/%M/%*Y", when),
            )
            for fact, end in zip(facts, ends, strict=False):
                canvas.label(row._replace(width=end), fact, Align.RIGHT, lit=lit)
            if lit:
                self._matcher.draw(canvas, row, line.text)

    def _open_at(self, path: FileName) -> None:
        """List the folder of `path`, or else the nearest above it that exists.

        With no file to start on, the machine puts the cursor on the last line but one.
        """
        folder = folder_of(path)
        while folder.parent and is_missing(self._files, folder):
            folder = in_folders(folder, *folder.parent[:-1])
        found = folder == folder_of(path)
        self._list(path if found else folder)
        if not (found and self.chosen.leaf):
            self._cursor = Scroller(len(self._lines), max(len(self._lines) - 2, 0))

    def _list(self, path: FileName, start: FileName | None = None) -> None:
        """List the folder of `path`, with the cursor on `start`, `path` or the first file."""
        here, entries = folder_of(path), entries_beside(self._files, path)
        self._here, self._opened = here, self._files.clock.date()
        pattern, found = FileName().with_leaf(self._pattern.upper()), (entries or {}).items()
        above = [_Line(in_folders(here, *here.parent[:-1]))] if here.parent else []
        self._lines = [
            *above,
            _Line(here),
            *(_Line(in_folders(here, *here.parent, leaf)) for leaf, e in found if e.is_folder),
            *(
                _Line(here.with_leaf(leaf), entry)
                for leaf, entry in found
                if not entry.is_folder and pattern.selects(leaf)
            ),
        ]
        paths = [line.path for line in self._lines]
        files = [line.path for line in self._lines if line.entry]
        wanted = start, path if path.leaf else None, *files, here
        self._cursor = Scroller(len(paths), next(paths.index(p) for p in wanted if p in paths))
        if Quirk.FILE_LIST_LOOKS_AHEAD in self._files.machine.quirks:
            self._cursor.top(self._page_rows, self._cursor.at - self._page_rows + 2)
        self._matcher = PrefixSearch()
        disk = INTERNAL if here.drive == "M:" else f"[{here.drive[:1]}]"
        if entries is None:
            self._disk = f"Disk {disk} Absent!"
        else:
            kind = "" if here.drive == "M:" else ", Ram"
            self._disk = f"Disk {disk}{kind}, {self._files.room(here) >> 10}K free"

    def _drive_for(self, key: Key) -> str | None:
        names = disk_names(self._files)
        drives = list(names)
        if key.code in (Code.LEFT, Code.RIGHT):
            at = drives.index(self._here.drive) if self._here.drive in drives else 0
            return drives[(at + (-1 if key.code == Code.LEFT else 1)) % len(drives)]
        # With Control, a letter's code is its place in the alphabet.
        initials = {ord(name[0]) & 0x1F: drive for drive, name in names.items()}
        return initials.get(key.code) if Modifier.CONTROL in key.modifiers else None

    def _move(self, key: Key, canvas: Canvas) -> None:
        """Move the cursor. Letters find a file, or with Shift a folder."""
        folders = Modifier.SHIFT in key.modifiers and key.char.isalpha()
        names = []
        for line in self._lines:
            is_folder = not line.entry
            is_later = line.path.drive_path > self._here.drive_path
            names.append(last_name(line.path) if is_folder == folders and is_later else "")
        found = (PrefixSearch() if folders else self._matcher).press(key, names, self._cursor.at)
        if found is None:
            self._cursor.press(key, page_rows(canvas, _HEADINGS))
        else:
            self._cursor.at = found

    def _answer(self, key: Key, canvas: Canvas) -> None:
        assert self._asking
        dialog, pattern, path = self._asking
        closing_key = dialog.press(key, canvas)
        if closing_key and dialog.keeps(closing_key):
            folder = typed_name(self._files, path.text, self._here)
            self._pattern = typed_name(self._files, pattern.text, folder).leaf or "*"
            self._list(folder)
        if closing_key:
            self._asking = None


def _modified(entry: Entry) -> datetime | None:
    try:
        return datetime.fromtimestamp(entry.modified) if entry.modified else None
    except (OSError, OverflowError, ValueError):
        return None
