"""Reads images of RAM packs (Psion memory cards), which use DOS's FAT12 or FAT16 file system."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from construct import Byte, Bytes, Int16ul, Int32ul, OneOf, Padding, Struct

from psioncrib.formats import signatures
from psioncrib.formats.common import parse_at
from psioncrib.formats.containers.listing import (
    MAX_FOLDER_DEPTH,
    Container,
    InnerFile,
    UnpackBudget,
    dos_name,
    dos_time,
    one_extent,
)

BOOT_SECTOR = Struct(
    "jump" / OneOf(Bytes(1), signatures.RAM_PACK),
    "maker" / Bytes(10),  # The last two bytes of the jump, then the maker's name.
    "sector_size" / OneOf(Int16ul, {128 << n for n in range(6)}),
    "cluster_sectors" / OneOf(Byte, {1 << n for n in range(8)}),
    "reserved_sectors" / Int16ul,
    "tables" / OneOf(Byte, {1, 2}),
    "root_entries" / Int16ul,
    "sectors" / Int16ul,
    "media" / OneOf(Byte, range(0xF0, 0x100)),
    "table_sectors" / Int16ul,
)
ENTRY = Struct(
    "name" / Bytes(11),
    "attributes" / Byte,
    Padding(10),
    "time" / Int16ul,
    "date" / Int16ul,
    "cluster" / Int16ul,
    "size" / Int32ul,
)
_LABEL, _FOLDER = 0x08, 0x10  # Attribute bits. Entries for long names also have _LABEL set.
_DELETED = b"\xe5"
_FIRST_CLUSTER, _MOST_IN_FAT12 = 2, 4084


def read_fat(data: bytes, budget: UnpackBudget) -> Container | None:
    """List the files of a FAT disk, or return None if this is not one."""
    boot, _ = parse_at(BOOT_SECTOR, data, 0)
    if not (boot and boot.reserved_sectors and boot.root_entries and boot.table_sectors):
        return None
    disk = _Disk(data, boot, budget)
    if disk.root >= len(data):
        return None
    members = tuple(disk.walk((), data[disk.root : disk.root + disk.root_size]))
    return Container("RAM pack", members, tuple(disk.folders), damage=tuple(disk.damage))


class _Disk:
    """The geometry of a FAT disk, and the clusters that have not been listed yet."""

    def __init__(self, data: bytes, boot: Any, budget: UnpackBudget) -> None:
        self._data = data
        self._budget = budget
        sector = boot.sector_size
        self._table = boot.reserved_sectors * sector
        self.root: int = self._table + boot.tables * boot.table_sectors * sector
        self.root_size: int = boot.root_entries * ENTRY.sizeof()
        self._start: int = self.root + -(-self.root_size // sector) * sector
        self._cluster_size: int = boot.cluster_sectors * sector
        clusters = ((boot.sectors * sector or len(data)) - self._start) // self._cluster_size
        self._bits = 12 if clusters <= _MOST_IN_FAT12 else 16
        # Each cluster is read once, so a loop or a shared chain cannot make the output larger than
        # the disk.
        self._unread = set(range(_FIRST_CLUSTER, _FIRST_CLUSTER + min(clusters, 0xFFF4)))
        self.damage: list[str] = []
        self.folders: list[tuple[str, ...]] = []

    def walk(self, folder: tuple[str, ...], listing: bytes) -> Iterator[InnerFile]:
        """Yield the files in and below a folder, given the bytes of its directory."""
        step = ENTRY.sizeof()
        slots = (listing[at : at + step] for at in range(0, len(listing) - step + 1, step))
        for slot in takewhile(lambda slot: slot[0], slots):
            if slot.startswith((_DELETED, b".")):
                continue
            self._budget.take(files=1)
            entry = ENTRY.parse(slot)
            # A name that really starts with byte 0xE5, the deletion mark, is stored with byte 5
            # there.
            names = (*folder, dos_name(_DELETED + entry.name[1:] if slot[0] == 5 else entry.name))
            if entry.attributes & _LABEL:
                continue
            if not entry.attributes & _FOLDER:
                yield self._file(names, entry)
            elif len(folder) < MAX_FOLDER_DEPTH and (inside := self._chain(entry.cluster)):
                self.folders.append(names)
                if len(inside[-1]) < self._cluster_size:
                    self.damage.append(f"the image ends before the folder {'/'.join(names)} does")
                parts = (self._data[part.start : part.stop] for part in inside)
                yield from self.walk(names, b"".join(parts))
            else:
                self.damage.append(f"the folder {'/'.join(names)} cannot be read")

    def _file(self, names: tuple[str, ...], entry: Any) -> InnerFile:
        extents, size = [], 0
        for cluster in self._chain(entry.cluster):
            extents.append(cluster[: entry.size - size])
            size += len(extents[-1])
        self._budget.take(size)
        return InnerFile(
            names,
            tuple(extents),
            entry.size,
            self._offset(entry.cluster) if size else None,
            dos_time(entry.date, entry.time),
        )

    def _chain(self, cluster: int) -> tuple[range, ...]:
        """Return the byte range of each cluster, in the chain that starts at `cluster`."""
        parts: list[range] = []
        while cluster in self._unread:
            self._unread.remove(cluster)
            start = self._offset(cluster)
            parts += one_extent(start, self._cluster_size, len(self._data))
            if len(parts[-1]) < self._cluster_size:
                break
            at, shift = divmod(self._table * 8 + cluster * self._bits, 8)
            word = int.from_bytes(self._data[at : at + 2], "little")
            mask = (1 << self._bits) - 1
            cluster = (word >> shift) & mask
        return tuple(parts)

    def _offset(self, cluster: int) -> int:
        return self._start + (cluster - _FIRST_CLUSTER) * self._cluster_size
