"""Builds the image of a RAM pack or a Flash pack (Psion memory cards) from a tree of files."""

import zlib
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from construct import Bytes, Const, Int32ul, Struct

from psioncrib.formats.common import FormatError
from psioncrib.formats.containers import fat, flash
from psioncrib.formats.containers.listing import dos_fields

_FOLDER, _MODIFIED = 0x10, 0x20  # Attribute bits, the same on either kind of pack.
_SECTOR = 512
_MEDIA = 0xFE
_END_OF_CHAIN = 0xFFF
_MOST_CLUSTERS = 2048  # Safely under 4,085, from which a disk would be FAT16.
_LEAST_ROOT_ENTRIES = 64
# The rest of the boot sector, after `fat.BOOT_SECTOR`. The machine tells packs apart by their ids.
_VOLUME = Struct(
    geometry=Const(b"\1\0\1\0"),  # The machine needs no tracks or heads, but mtools does.
    gap=Const(bytes(10)),
    mark=Const(b"\x29"),
    id=Int32ul,
    label=Bytes(11),
)
_FLASH_HEADER_SIZE = 64
_FLASH_MAKER = b"\xff\xffPSION 1.0 06/80"  # The machine writes this when it formats a pack.
_LONGEST_PIECE = 0x8000
_UNUSED_FLAGS = 0xC0


class Node(NamedTuple):
    """A file, with its `content`, or a folder, with its `children`. Its name is in 8.3 form."""

    name: str
    modified: datetime
    content: bytes | None = None
    children: Sequence["Node"] = ()


class PackFullError(FormatError):
    """The files do not fit in a pack of the size that was asked for."""


def build_ram_pack(root: Node, size: int) -> bytes:
    return _RamPack(root, size).image()


def build_flash_pack(root: Node, size: int) -> bytes:
    pack = _FlashPack()
    root_at = pack.add_entry(root._replace(name="ROOT"), sibling=None)
    if len(pack.data) > size:
        raise PackFullError
    header = dos_fields(root.name, root.modified)
    header |= {
        "id": zlib.crc32(pack.data),
        "root": root_at,
        "times_formatted": 1,
        "pages": size >> 8,
    }
    start = flash.SHORT_POINTERS.header.build(header) + _FLASH_MAKER
    pack.data[: len(start)] = start
    return bytes(pack.data.ljust(size, b"\xff"))


class _RamPack:
    """Lays files out in a FAT12 file system, one after another."""

    def __init__(self, root: Node, size: int) -> None:
        self._root = root
        self._size = size
        sectors = size // _SECTOR
        self._cluster_sectors = max(sectors // _MOST_CLUSTERS, 1)
        self._cluster_size = self._cluster_sectors * _SECTOR
        self._table_sectors = (
            _round_up((sectors // self._cluster_sectors + 2) * 3 // 2, _SECTOR) // _SECTOR
        )
        self._root_entries = _round_up(len(root.children) + 1, _LEAST_ROOT_ENTRIES)
        # The FAT: the cluster that follows each one.
        self._chains = [0xF00 | _MEDIA, _END_OF_CHAIN]
        self._clusters = bytearray()

    def image(self) -> bytes:
        if self._root_entries > 0xFFFF:
            raise PackFullError
        listing = b"".join(self._entries(self._root, own_cluster=0))
        boot = fat.BOOT_SECTOR.build(
            {
                "jump": b"\xeb",
                "maker": b"\xfe\x90PSION1.0",
                "sector_size": _SECTOR,
                "cluster_sectors": self._cluster_sectors,
                "reserved_sectors": 1,
                "tables": 1,
                "root_entries": self._root_entries,
                "sectors": self._size // _SECTOR,
                "media": _MEDIA,
                "table_sectors": self._table_sectors,
            }
        )
        boot += _VOLUME.build({"id": zlib.crc32(listing + self._clusters), "label": bytes(11)})
        chains = [*self._chains, 0]
        table = b"".join(
            (first | second << 12).to_bytes(3, "little")
            for first, second in zip(chains[::2], chains[1::2], strict=False)
        )
        image = (
            boot.ljust(_SECTOR, b"\0")
            + table.ljust(self._table_sectors * _SECTOR, b"\0")
            + listing.ljust(self._root_entries * fat.ENTRY.sizeof(), b"\0")
            + self._clusters
        )
        if len(image) > self._size:
            raise PackFullError
        return bytes(image.ljust(self._size, b"\0"))

    def _entries(self, folder: Node, own_cluster: int) -> Iterator[bytes]:
        """Store all that is in a folder, and yield the entries of its directory."""
        for node in folder.children:
            if node.content is not None:
                cluster = self._allocate(len(node.content))
                self._store(cluster, node.content)
            else:
                cluster = self._allocate((len(node.children) + 2) * fat.ENTRY.sizeof())
                links = _entry(node, cluster, b"."), _entry(node, own_cluster, b"..")
                self._store(cluster, b"".join((*links, *self._entries(node, cluster))))
            yield _entry(node, cluster)

    def _allocate(self, size: int) -> int:
        """Return the first of enough new clusters, or 0 if none is needed."""
        if not size:
            return 0
        size = _round_up(size, self._cluster_size)
        if len(self._clusters) + size > self._size:
            raise PackFullError
        first = len(self._chains)
        self._chains += [*range(first + 1, first + size // self._cluster_size), _END_OF_CHAIN]
        self._clusters += bytes(size)
        return first

    def _store(self, cluster: int, data: bytes) -> None:
        start = (cluster - 2) * self._cluster_size
        if data:
            self._clusters[start : start + len(data)] = data


def _entry(node: Node, cluster: int, link_name: bytes = b"") -> bytes:
    """Return a FAT directory entry. `link_name` makes it a folder's "." or ".."."""
    fields = dos_fields(node.name, node.modified)
    if link_name:
        fields["name"] = link_name.ljust(11)
    attributes = _FOLDER if node.content is None else _MODIFIED
    fields |= {"attributes": attributes, "cluster": cluster, "size": len(node.content or b"")}
    entry: bytes = fat.ENTRY.build(fields)
    # A name that starts with byte 0xE5, the deletion mark, is stored with byte 5 there.
    return b"\5" + entry[1:] if entry.startswith(b"\xe5") else entry


class _FlashPack:
    """Appends records to a Flash pack. Each comes after those that it points to."""

    def __init__(self) -> None:
        self.data = bytearray(b"\xff" * _FLASH_HEADER_SIZE)

    def add_entry(self, node: Node, sibling: int | None, *, is_live: bool = True) -> int:
        """Append a file or folder with all that is in it, and return the offset of its entry."""
        flags = _UNUSED_FLAGS | flash.DATED | flash.NO_REPLACEMENT
        if is_live:
            flags |= flash.LIVE
        fields = dos_fields(node.name, node.modified)
        following = None
        if node.content is None:
            for child in reversed(node.children):
                following = self.add_entry(child, sibling=following)
            # fefstool, a PC program that reads Flash packs, needs an entry in every folder.
            # So an empty folder is given a deleted file.
            if following is None:
                following = self.add_entry(Node("DELETED", node.modified, b""), None, is_live=False)
            fields |= {"attributes": _FOLDER, "start": None, "size": None}
        else:
            flags |= flash.NOT_FOLDER
            fields["attributes"] = _MODIFIED
            start = self._append(node.content)
            for at in reversed(range(_LONGEST_PIECE, len(node.content), _LONGEST_PIECE)):
                size = min(len(node.content) - at, _LONGEST_PIECE)
                piece = (
                    fields | _links(flags, following, None) | {"start": start + at, "size": size}
                )
                following = self._append(flash.SHORT_POINTERS.piece.build(piece))
            fields |= {"start": start, "size": min(len(node.content), _LONGEST_PIECE)}
        entry = fields | _links(flags, following, sibling)
        return self._append(flash.SHORT_POINTERS.entry.build(entry))

    def _append(self, data: bytes) -> int:
        self.data += data
        if len(self.data) >= flash.SHORT_POINTERS.nowhere:
            raise PackFullError
        return len(self.data) - len(data)


def _links(flags: int, following: int | None, sibling: int | None) -> dict[str, object]:
    """Return a Flash record's pointers and flags. A flag is added for each pointer that is None."""
    if following is None:
        flags |= flash.NO_NEXT
    if sibling is None:
        flags |= flash.LAST
    return {"flags": flags, "next": following, "sibling": sibling}


def _round_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit
