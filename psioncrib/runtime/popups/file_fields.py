"""dFILE: a selector or an editor for the name, and under it a choice of disk."""

from abc import abstractmethod
from enum import IntFlag

from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key
from psioncrib.runtime.files.names import LOCAL, FileName
from psioncrib.runtime.files.system import FileSystem
from psioncrib.runtime.popups.disks import (
    disk_names,
    entries_beside,
    folder_of,
    in_folders,
    last_name,
    typed_name,
)
from psioncrib.runtime.popups.file_list import FileList
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields import Choice, Field, RefusalError, ValueArea
from psioncrib.ui.fields.edit import Edit
from psioncrib.ui.fields.matching import PrefixSearch

LONGEST_NAME = 128


class FileFlag(IntFlag):
    """The flags of dFILE."""

    EDITOR = 1
    FOLDERS = 2
    ONLY_FOLDERS = 4
    NEW_ONLY = 8  # An editor refuses existing files.
    SAME_EXTENSION = 8  # In a selector, that bit means that only one extension is listed.
    QUERY = 16  # Ask before overwriting.
    EMPTY = 32  # Allow an empty name.
    WILDCARDS = 128


class FileLine(Field):
    """The line of dFILE that has the name of the file `path`. Tab opens a list of files."""

    focusable = True
    path: FileName

    def __init__(
        self, file_system: FileSystem, prompt: str, path: FileName, flags: FileFlag
    ) -> None:
        self.prompt = f"{prompt}  Name"
        self._files = file_system
        self._flags = flags
        self._extension = path.extension
        self._list: FileList | None = None
        self.go_to(path)

    @property
    def is_open(self) -> bool:
        return self._list is not None

    @property
    @abstractmethod
    def line(self) -> Field:
        """The field that shows the name."""

    @property
    def text(self) -> str:
        return str(self.path).removeprefix(LOCAL)

    @abstractmethod
    def go_to(self, path: FileName) -> None: ...

    def chosen(self) -> FileName:
        return self.path

    def take(self, text: str) -> None:
        self.go_to(typed_name(self._files, text, self.path._replace(name="")))

    def set_extension(self, extension: str) -> None:
        """Change the extension that a name has if none is typed."""
        self._extension = extension

    def change_disk(self, drive: str) -> None:
        self.path = self.path._replace(drive=drive)

    def press(self, key: Key, canvas: Canvas) -> bool:
        if self._list:
            if closing_key := self._list.press(key, canvas):
                chosen, self._list = self._list.chosen, None
                if closing_key.code == Code.ENTER:
                    self.go_to(chosen)
        elif key.code == Code.TAB:
            folders = bool(self._flags & (FileFlag.FOLDERS | FileFlag.ONLY_FOLDERS))
            self._list = FileList(self._files, self.path, canvas, folders=folders)
        else:
            return self.line.press(key, canvas)
        return True

    def follow(self, canvas: Canvas, box: Rect) -> None:
        self.line.follow(canvas, box)

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        self.line.draw(canvas, slot)

    def draw_over(self, canvas: Canvas, slot: ValueArea) -> None:
        if self._list:
            self._list.draw(canvas)


class FileSelector(FileLine):
    """A dFILE line that chooses among existing files or folders."""

    @property
    def line(self) -> Choice:
        return self._choice

    def go_to(self, path: FileName) -> None:
        self._matcher = PrefixSearch()
        wanted, self._paths = path, {}
        folders = FileFlag.ONLY_FOLDERS in self._flags or (
            FileFlag.FOLDERS in self._flags and not path.leaf
        )
        if folders and not path.leaf:
            wanted, path = folder_of(path), in_folders(path, *path.parent[:-1])
        entries = entries_beside(self._files, path)
        for leaf, entry in (entries or {}).items():
            found = path.with_leaf(leaf)
            usual = found.extension == self._extension
            if entry.is_folder and folders:
                self._paths[f"{leaf}\\"] = in_folders(path, *path.parent, leaf)
            elif not (entry.is_folder or folders) and (usual or self._takes_any(leaf)):
                self._paths[(found.name if usual else leaf).capitalize()] = found
        if path.wildcards and FileFlag.WILDCARDS in self._flags:
            self._paths = {f"({path.leaf})": path}
        paths = [*self._paths.values()]
        names = [*self._paths] or ["(No disk)" if entries is None else "(No files)"]
        self._choice = Choice("", names, paths.index(wanted) if wanted in paths else 0)
        self.path = paths[self._choice.value] if paths else wanted

    def change_disk(self, drive: str) -> None:
        if drive != self.path.drive:
            self.go_to(self.path._replace(drive=drive))

    def width(self, canvas: Canvas) -> int:
        return canvas.metrics.edits.file_selector

    def press(self, key: Key, canvas: Canvas) -> bool:
        choice, used = self._choice, True
        found = None if self.is_open else self._matcher.press(key, choice.options, choice.value)
        if found is None:
            used = super().press(key, canvas)
        else:
            choice.value = found
        self.path = self._paths.get(self._choice.options[self._choice.value], self.path)
        return used

    def take(self, text: str) -> None:
        before, wanted = self.path, typed_name(self._files, text, self.path._replace(name=""))
        self.go_to(wanted)
        if self.path != wanted or not self._paths:
            names = ", ".join(self._choice.options)
            self.go_to(before)
            raise RefusalError(f"That is not one of: {names}")

    def check(self) -> None:
        if not self._paths:
            raise RefusalError

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        super().draw(canvas, slot)
        if slot.focused and not self.is_open:
            self._matcher.draw(canvas, slot.area, self._choice.options[self._choice.value])

    def _takes_any(self, leaf: str) -> bool:
        if FileFlag.SAME_EXTENSION not in self._flags:
            return True
        return FileName(extension=self._extension).selects(leaf)


class FileEditor(FileLine):
    """A dFILE line in which a name is typed."""

    @property
    def line(self) -> Edit:
        return self._edit

    def go_to(self, path: FileName) -> None:
        text = path.leaf.capitalize()
        if FileFlag.ONLY_FOLDERS in self._flags and not text:
            text = "".join(f"{folder}\\" for folder in path.parent[-1:])
            path = in_folders(path, *path.parent[:-1])
        self.path = path
        self._edit = Edit("", text, LONGEST_NAME)

    def width(self, canvas: Canvas) -> int:
        return canvas.metrics.edits.file_editor

    def check(self) -> str | None:
        path, flags = self.chosen(), self._flags
        if entries_beside(self._files, path) is None:
            raise RefusalError(" Absent!")
        place = in_folders(path, *path.drive_path[:-1])
        entry = (entries_beside(self._files, place) or {}).get(last_name(path))
        is_folder = not path.name or (entry and entry.is_folder)
        empty = FileFlag.EMPTY in flags and not self._edit.text
        if is_folder and not (empty or flags & (FileFlag.FOLDERS | FileFlag.ONLY_FOLDERS)):
            raise RefusalError("Choose a filename")
        if entry and not entry.is_folder and FileFlag.ONLY_FOLDERS in flags:
            raise RefusalError("Choose a directory")
        if entry and FileFlag.NEW_ONLY in flags and not empty:
            raise RefusalError(f"{'Directory' if is_folder else 'File'} already exists")
        if entry and not is_folder and FileFlag.QUERY in flags:
            return "File already exists: overwrite?"
        return None

    def chosen(self) -> FileName:
        text, here = self._edit.text, folder_of(self.path)
        if FileFlag.ONLY_FOLDERS in self._flags and text:
            text = text.removesuffix("\\") + "\\"
        if "\\" in text[1:] and text[0] != "\\" and ":" not in text:
            text = here.folder + text
        path = typed_name(self._files, text, here)
        return path._replace(extension=path.extension or self._extension) if path.name else path


class DiskChoice(Choice):
    """The line under a dFILE name, which chooses its disk."""

    def __init__(self, file_system: FileSystem, prompt: str, file: FileLine) -> None:
        names = disk_names(file_system)
        self._drives = list(names)
        drive = file.path.drive if file.path.drive in names else "M:"
        super().__init__("Disk", list(names.values()), self._drives.index(drive))
        self.indent = f"{prompt}  "
        self._files = file_system
        self._file = file

    def press(self, key: Key, canvas: Canvas) -> bool:
        before, used = self.value, super().press(key, canvas)
        if self.value != before:
            self._file.change_disk(self._drives[self.value])
        return used

    def leave(self) -> None:
        if entries_beside(self._files, self._file.path) is None:
            raise RefusalError(" Absent!")

    def follow(self, canvas: Canvas, box: Rect) -> None:
        """Bring the line up to date before it is drawn. The list of files may have changed disk."""
        super().follow(canvas, box)
        if self._file.path.drive in self._drives:
            self.value = self._drives.index(self._file.path.drive)

    def check(self) -> None:
        self.leave()
