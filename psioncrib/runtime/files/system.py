"""Files by their full names: the machine's rules and errors, on top of the drives."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Protocol

from psioncrib.formats.objectfile import AppRecord
from psioncrib.machines import Machine
from psioncrib.runtime.characters import encode
from psioncrib.runtime.core.clock import Clock
from psioncrib.runtime.core.log import Log
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.directory import (
    ALL_ATTRIBUTES,
    HIDDEN,
    MODIFIED,
    SYSTEM,
    WRITABLE,
    Directory,
)
from psioncrib.runtime.files.drives import CAPACITY, OVERHEAD, Drives, Entry, Volume, walk
from psioncrib.runtime.files.locks import FileLocks
from psioncrib.runtime.files.names import (
    LOCAL,
    ROM,
    DrivePath,
    FileName,
    Key,
    parse_name,
    short_name,
)
from psioncrib.runtime.files.virtual import VirtualEntries

HOME = FileName(LOCAL, "M:", "\\OPD\\")
_SLOTS = "ABC"  # These drives exist, but may have no pack in them.


class UnsavedFile(Protocol):
    """A file that is open for writing, whose content is in memory. `WriteBuffer` is one."""

    size: int
    image: Callable[[], bytes]

    def save_quietly(self) -> None: ...


class FileSystem:
    """One program's view of its drives. Paths come from `parse`, and faults are `OplError`."""

    def __init__(
        self,
        drives: Drives,
        machine: Machine,
        clock: Clock,
        log: Log,
        rom_files: dict[str, bytes] | None = None,
        *,
        strict: bool = False,
    ) -> None:
        """`rom_files` is None unless the user gave a ROM. Call `close` when the run ends.

        With `strict`, an application's document folder is not assumed to exist.
        """
        self._strict = strict
        self._assumed: FileName | None = None  # A document whose folder is assumed to exist.
        # This has the folder and extension that the application declares for its documents.
        self._documents: FileName | None = None
        self._reservations: Counter[Key] = Counter()
        self.unsaved: set[Key] = set()  # The last attempt to save each of these failed.
        self._drives = drives
        self.machine = machine
        self.clock = clock
        self.log = log
        self._rom_files = rom_files
        self._rom = cache(self._open_rom)
        self.current = HOME
        self.directory = Directory(self._names_in)
        installed = (HOME._replace(folder=f"\\{name}\\") for name in machine.factory_folders)
        self._virtual = VirtualEntries(self._drives, (HOME, *installed))
        self._used: dict[str, int] = {}
        self.locks = FileLocks()
        self.write_buffers: dict[Key, UnsavedFile] = {}

    def parse(self, text: bytes, related: FileName | str = "") -> FileName:
        """Parse a name. Missing parts come from `related`, then from the current path.

        A string for `related` is just an extension.
        """
        related = FileName(extension=related) if isinstance(related, str) else related
        return parse_name(text, related, self.current)

    def first_document(self, app: AppRecord) -> FileName:
        """Return the document that an application is started with.

        Unless the run is strict, its folder is treated as existing from now on.
        """
        try:
            document = self.parse(encode(app.path)).with_leaf(short_name(app.file_name))
        except OplError:
            document = HOME.with_leaf(short_name(app.file_name))
        self._documents = document
        if not self._strict:
            self._virtual.expect(document)
            self._assumed = document
        return document

    def entry(self, path: FileName) -> Entry | None:
        """Return the file or folder, or None. Raises for a bad name or a missing drive."""
        if path.wildcards:
            raise OplError(Err.BAD_NAME)
        if buffer := self.write_buffers.get(path.key):
            return Entry(False, buffer.size)
        if not path.leaf:
            return Entry(True) if self._has_folder(path) else None
        if entry := self._on_volume(path) or self._virtual.entry(path.key):
            return entry
        found = self._virtual.package_file(path)
        return found.entry if found else None

    def existing(self, path: FileName) -> Entry:
        """Return the file or folder, and raise if it is not there."""
        if not path.leaf:
            raise OplError(Err.BAD_NAME)
        if entry := self.entry(path):
            return entry
        self.check_folder(path)
        raise OplError(Err.NO_FILE, detail=str(path))

    def exists(self, path: FileName) -> Entry | None:
        """Return the file or folder, or None if it is not there for any reason."""
        try:
            return self.entry(path) if path.leaf else None
        except OplError:
            return None

    def listing(self, pattern: FileName) -> dict[str, Entry]:
        """Return the entries that match a pattern, in the order that DIR$ gives them."""
        if (
            pattern.name
            and pattern.extension
            and not pattern.wildcards
            and (entry := self.entry(pattern))
        ):
            return {pattern.leaf: entry}
        entries = self._entries(pattern)
        found = {name: each for name, each in entries.items() if pattern.selects(name)}
        # If the drive has no match, the files that came with the program (its package) are tried.
        if not found and (package := self._drives.package) and pattern.leaf.strip("*."):
            names = filter(pattern.selects, package.names(pattern.parent))
            found = {name: each for name in names if (each := self.entry(pattern.with_leaf(name)))}
        if not found and not self._has_folder(pattern):
            raise OplError(Err.NO_FOLDER)
        return {name: found[name] for name in self.directory.in_order(pattern, found)}

    def check_folder(self, path: FileName) -> None:
        if not self._has_folder(path):
            raise OplError(Err.NO_FOLDER)

    def read(self, path: FileName) -> bytes:
        """Return the whole of a file, even if it is open."""
        try:
            data = self._read(path)
        except OplError as error:
            self.log.trace(f"read {path}: error {error.code}")
            if path.node == ROM and self._rom_files is None:
                self.log.note(f"{path}: most of the ROM's files need --rom")
            error.detail = f"{path}: {error.detail}" if error.detail else str(path)
            raise
        self.log.trace(f"read {path}: {len(data):,} bytes")
        return data

    def write(self, path: FileName, data: bytes) -> None:
        """Make or replace a file that is not open."""
        with self.reserved(path):
            if path.name:
                self.check_writable(path)
            self.store(path, data)

    def reserve(self, path: FileName) -> None:
        """Keep other runs from changing a file until `release`. Raise if another run has it."""
        volume = self._drives.volumes.get(path.drive[:1])
        if volume and path.key not in self._reservations and not volume.lock(path.drive_path):
            raise OplError(Err.LOCKED, detail=f"another run has {path} open")
        self._reservations[path.key] += 1

    def release(self, path: FileName) -> None:
        self._reservations[path.key] -= 1
        if not self._reservations[path.key]:
            del self._reservations[path.key]
            if volume := self._drives.volumes.get(path.drive[:1]):
                volume.unlock(path.drive_path)

    @contextmanager
    def reserved(self, path: FileName) -> Iterator[None]:
        """Reserve a file from before it is read, so that no other run's change is lost."""
        self.reserve(path)
        try:
            yield
        finally:
            self.release(path)

    def attributes(self, path: FileName) -> int:
        if path.key in self.directory.attributes:
            return self.directory.attributes[path.key]
        volume = self._drives.volumes.get(path.drive[:1])
        entry = volume.entry(path.drive_path) if volume else None
        return MODIFIED if entry and entry.read_only else MODIFIED | WRITABLE

    def set_attributes(self, path: FileName, mask: int, values: int) -> None:
        self.existing(path)
        mask &= ALL_ATTRIBUTES
        self.directory.attributes[path.key] = self.attributes(path) & ~mask | values & mask
        if mask & values & (HIDDEN | SYSTEM):
            self.log.note("a file is hidden, or a system file, only until the run ends")
        if mask & WRITABLE and (entry := self._on_volume(path)) and not entry.is_folder:
            self._volume(path).set_read_only(path.drive_path, not values & WRITABLE)

    def set_date(self, path: FileName, date: datetime) -> None:
        self.existing(path)
        self.directory.dates[path.key] = date
        if self._on_volume(path):
            self._volume(path).set_date(path.drive_path, date)

    def check_new(self, path: FileName) -> None:
        self.locks.check_free(path)
        if self.entry(path):
            raise OplError(Err.EXISTS, detail=str(path))

    def check_writable(self, path: FileName) -> None:
        self.locks.check_free(path)
        if path.node == ROM or not self.attributes(path) & WRITABLE:
            raise OplError(Err.ACCESS_DENIED)

    def remove(self, path: FileName) -> None:
        """Delete a file, or an empty folder."""
        entry = self.existing(path)
        self.check_writable(path)
        self.log.trace(f"delete {path}")
        inside = FileName(path.node, path.drive, f"{path.folder}{path.leaf}\\")
        if entry.is_folder and self._entries(inside):
            raise OplError(Err.ACCESS_DENIED)
        if self._on_volume(path):
            with self.reserved(path):
                self.claim(path, -entry.size - OVERHEAD)
                self._volume(path).remove(path.drive_path)
        self.directory.remove(path.key)
        self._virtual.forget(path)

    def rename(self, path: FileName, new: FileName) -> None:
        entry = self.existing(path)
        if new.drive != path.drive or path.node == ROM:
            raise OplError(Err.NO_DEVICE)
        self.locks.check_free(path)
        if not new.name or new.parent[: len(path.drive_path)] == path.drive_path:
            raise OplError(Err.BAD_NAME)
        if self.entry(new):
            raise OplError(Err.EXISTS)
        self.log.trace(f"rename {path} to {new}")
        if self._on_volume(path):
            self._make_implied(new)
            with self.reserved(path), self.reserved(new):
                self._volume(path).rename(path.drive_path, new.drive_path)
            self.directory.rename(path.key, new.key)
        elif not entry.is_folder:
            self.write(new, self._read(path))
        self._virtual.forget(path)

    def make_folder(self, path: FileName) -> None:
        """Make a folder, and any that are missing above it."""
        if path.wildcards or not path.drive_path or (path.extension and not path.name):
            raise OplError(Err.BAD_NAME)
        if self._on_volume(path) or path.key in self._virtual.folders - self._virtual.unmade:
            raise OplError(Err.EXISTS)
        self.log.trace(f"make the folder {path}")
        self._make_folders(path, path.drive_path)

    def room(self, path: FileName) -> int:
        """Return how many bytes are free on the drive of `path`."""
        letter, volume = path.drive[:1], self._volume(path)
        if letter not in self._used:
            entries = () if letter in self._drives.uncounted else walk(volume)
            self._used[letter] = sum(entry.size + OVERHEAD for _, entry in entries)
        return max(CAPACITY - self._used[letter], 0)

    def _open_rom(self) -> Volume:
        from psioncrib.runtime.files.rom import rom_volume

        return rom_volume(self.machine, self._rom_files or {})

    def _volume(self, path: FileName) -> Volume:
        if path.node == ROM:
            return self._rom()
        if volume := self._drives.volumes.get(path.drive[:1]):
            return volume
        if path.drive[:1] in _SLOTS and path.drive[:1] not in self.machine.disks:
            raise OplError(Err.NOT_SUPPORTED)
        raise OplError(Err.NOT_READY if path.drive[:1] in _SLOTS else Err.NO_DEVICE)

    def _entries(self, path: FileName) -> dict[str, Entry]:
        """Return what is in the folder of `path`, real or virtual."""
        real = self._volume(path).entries(path.parent) or {}
        virtual = self._virtual.entries((path.drive, path.parent))
        return self._package_documents(path) | virtual | dict(real)

    def _package_documents(self, path: FileName) -> dict[str, Entry]:
        """Return the documents that came with an application, if `path` is in their folder."""
        usual, package = self._documents, self._drives.package
        if not (usual and package) or (usual.drive, usual.parent) != (path.drive, path.parent):
            return {}
        found = {}
        for name in filter(usual._replace(name="*").selects, package.names(usual.parent)):
            if file := self._virtual.package_file(usual.with_leaf(name)):
                found[name] = file.entry
        return found

    def _names_in(self, folder: Key) -> list[str]:
        drive, place = folder
        return [
            *self._virtual.entries(folder),
            *(self._drives.volumes[drive[:1]].entries(place) or ()),
        ]

    def _has_folder(self, path: FileName) -> bool:
        """Return whether the folder of `path` is there, or seems to be."""
        entry = self._volume(path).entry(path.parent)
        if (entry and entry.is_folder) or (path.drive, path.parent) in self._virtual.folders:
            return True
        return self._virtual.is_install_folder(path)

    def _on_volume(self, path: FileName) -> Entry | None:
        """Return the entry only if it is really on the drive."""
        return self._volume(path).entry(path.drive_path)

    def _read(self, path: FileName) -> bytes:
        if path.wildcards or not path.leaf:
            raise OplError(Err.BAD_NAME)
        if buffer := self.write_buffers.get(path.key):
            return buffer.image()
        if path.key in self._virtual.placed:
            return self._virtual.placed[path.key]
        mounted = path.node == ROM or path.drive[:1] in self._drives.volumes
        if mounted and (entry := self._on_volume(path)):
            if entry.is_folder:
                raise OplError(Err.ACCESS_DENIED)
            return self._volume(path).read(path.drive_path)
        if found := self._virtual.package_file(path):
            return found.read()
        self.check_folder(path)
        raise OplError(Err.NO_FILE)

    def store(self, path: FileName, data: bytes, claimed: int = 0) -> None:
        """Write a file without checking locks. `claimed` bytes of growth are already counted."""
        if path.wildcards or not path.name:
            raise OplError(Err.BAD_NAME)
        self._make_implied(path)
        old = self._on_volume(path)
        if (old and old.is_folder) or path.key in self._virtual.folders:
            raise OplError(Err.ACCESS_DENIED)
        growth = len(data) - claimed - (old.size if old else -OVERHEAD)
        self.claim(path, growth)
        self.log.trace(f"write {path}: {len(data):,} bytes")
        if not old:
            self._note_copied_document(path)
        try:
            self._volume(path).write(path.drive_path, data)
        except OplError:
            self.claim(path, -growth)
            raise
        if not old:
            self.directory.add(path.key)
        if path.key in self.directory.attributes:
            self.directory.attributes[path.key] |= MODIFIED
        self.directory.dates.pop(path.key, None)
        self._virtual.placed.pop(path.key, None)

    def _note_copied_document(self, path: FileName) -> None:
        """Tell the user when a document that came with the program is saved, and so is copied."""
        is_document = self._documents and path.extension == self._documents.extension
        if is_document and self._virtual.package_file(path):
            self.log.note(
                f"{path.leaf} came with the program, so its changes go to a copy, {path};"
                " to change your own file, name it after the program"
            )

    def claim(self, path: FileName, size: int) -> None:
        """Count `size` more bytes as used on the drive, or fewer if it is negative."""
        if path.node == ROM:
            raise OplError(Err.ACCESS_DENIED)
        if path.drive[:1] in self._drives.write_protected:
            raise OplError(Err.WRITE_PROTECTED, detail="a pack's image is only read")
        if size > self.room(path):
            raise OplError(Err.DISK_FULL)
        self._used[path.drive[:1]] += size

    def _make_implied(self, path: FileName) -> None:
        """Really make the folder of `path`, if it only seems to be there."""
        self.check_folder(path)
        folder = path.drive, path.parent
        assumed = self._assumed and (self._assumed.drive, self._assumed.parent) == folder
        if assumed and folder in self._virtual.unmade and not self._volume(path).entry(path.parent):
            self.log.note(
                f"nothing made its PATH, {path.folder}, so a handheld would give error -42;"
                " it is made here because this is a built program"
            )
        self._make_folders(path, path.parent)

    def _make_folders(self, path: FileName, place: DrivePath) -> None:
        volume = self._volume(path)
        for end in range(1, len(place) + 1):
            entry = volume.entry(place[:end])
            if entry and not entry.is_folder:
                raise OplError(Err.NO_FOLDER)
            if not entry:
                self.claim(path, OVERHEAD)
                volume.make_folder(place[:end])
                self.directory.add((path.drive, place[:end]))

    def close(self) -> None:
        """Save and release the files that the program left open."""
        self.save_all()
        for drive, place in self._reservations:
            if volume := self._drives.volumes.get(drive[:1]):
                volume.unlock(place)
        self._reservations.clear()

    def save_all(self) -> None:
        for buffer in list(self.write_buffers.values()):
            buffer.save_quietly()
