"""Reads images of Flash and ROM packs (Psion memory cards).

Their data is never overwritten, so folders and files are linked lists of records.
"""

from collections.abc import Iterator
from typing import Any

from construct import (
    Byte,
    Bytes,
    BytesInteger,
    Const,
    Construct,
    Default,
    Flag,
    If,
    Int16ul,
    Int32ul,
    Struct,
    this,
)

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
    truncation_message,
)

# Flash bits can only be cleared, so each flag starts as 1 and is cleared when its link is written.
LIVE, DATED, NOT_FOLDER, NO_NEXT, NO_REPLACEMENT, LAST = (1 << bit for bit in range(6))
_LABEL = 0x08  # The attribute bit of a volume label.
_STILL_OPEN = 0xFFFF  # The size stored for a piece of a file that was never closed.


class Layouts:
    """The layouts of a pack whose pointers have three bytes, or four."""

    def __init__(self, pointer_size: int) -> None:
        self.nowhere = (1 << 8 * pointer_size) - 1  # The null pointer.
        pointer = Default(BytesInteger(pointer_size, swapped=True), self.nowhere)
        self.header = Struct(
            signature=Const(signatures.FLASH_PACK),
            id=Int32ul,
            version=Default(Int16ul, 1),
            needs_version=Default(Int16ul, 1),
            long_pointers=Default(Flag, pointer_size == 4),
            root=pointer,
            name=Bytes(11),
            times_formatted=Int32ul,
            pages=Int16ul,  # A page has 256 bytes. In a ROM pack, the maker's name starts here.
        )
        self.entry = Struct(
            sibling=pointer,
            name=Bytes(11),
            flags=Byte,
            next=pointer,  # Points to a folder's first entry, or to a file's second piece.
            replacement=pointer,  # Points to a newer record that replaces this one.
            attributes=Byte,
            time=Int16ul,
            date=Int16ul,
            start=If(this.flags & NOT_FOLDER, pointer),
            size=If(this.flags & NOT_FOLDER, Int16ul),
        )
        self.piece = Struct(
            flags=Byte,
            next=pointer,
            replacement=pointer,
            start=pointer,
            size=Int16ul,
            attributes=Byte,
            time=Int16ul,
            date=Int16ul,
        )


SHORT_POINTERS, LONG_POINTERS = Layouts(3), Layouts(4)


def read_flash(data: bytes, budget: UnpackBudget) -> Container | None:
    """List the files of a Flash pack, or return None if this is not one."""
    header, _ = parse_at(SHORT_POINTERS.header, data, 0)
    if header is None:
        return None
    layouts = LONG_POINTERS if header.long_pointers else SHORT_POINTERS
    header, _ = parse_at(layouts.header, data, 0)
    pack = _Pack(data, layouts, budget)
    root = header and pack.record(layouts.entry, header.root)
    if not root or root.flags & NOT_FOLDER:
        return None
    members = tuple(pack.walk((), root))
    return Container("Flash pack", members, tuple(pack.folders), damage=tuple(pack.damage))


class _Pack:
    """Follows a pack's linked records, and visits each only once."""

    def __init__(self, data: bytes, layouts: Layouts, budget: UnpackBudget) -> None:
        self._data = data
        self._layouts = layouts
        self._budget = budget
        self._seen: set[int] = set()
        self.damage: list[str] = []
        self.folders: list[tuple[str, ...]] = []

    def record(self, layout: Construct, offset: int) -> Any:
        """Parse a record, or return None if it is outside the pack or was reached before."""
        if offset in self._seen:
            return None
        self._seen.add(offset)
        # Each directory entry counts towards the limit on files. Other records count only once
        # there are more than a real pack has room for, at over 16 bytes each: then they overlap.
        if layout is self._layouts.entry or len(self._seen) > len(self._data) // 16:
            self._budget.take(files=1)
        return parse_at(layout, self._data, offset)[0]

    def walk(self, folder: tuple[str, ...], parent: Any) -> Iterator[InnerFile]:
        """Yield the files in and below a folder, given its path and its entry."""
        nowhere = self._layouts.nowhere
        at = nowhere if parent.flags & NO_NEXT else parent.next
        while at != nowhere:
            entry = self.record(self._layouts.entry, at)
            if entry is None or len(folder) > MAX_FOLDER_DEPTH:
                self.damage.append(f"the folder /{'/'.join(folder)} breaks off")
                return
            names = (*folder, dos_name(entry.name))
            is_label = entry.flags & DATED and entry.attributes & _LABEL
            if entry.flags & LIVE and not entry.flags & NOT_FOLDER:
                self.folders.append(names)
                yield from self.walk(names, entry)
            elif entry.flags & LIVE and not is_label:
                yield self._file(names, entry)
            at = nowhere if entry.flags & LAST else entry.sibling

    def _file(self, names: tuple[str, ...], piece: Any) -> InnerFile:
        nowhere = self._layouts.nowhere
        parts, offset, modified, whole = [], None, None, False
        while piece:
            if not piece.flags & NO_REPLACEMENT:
                piece = self.record(self._layouts.piece, piece.replacement)
                continue
            if piece.flags & DATED:
                modified = dos_time(piece.date, piece.time)
            if piece.start != nowhere:
                (part,) = one_extent(piece.start, piece.size, len(self._data))
                if piece.size == _STILL_OPEN or len(part) < piece.size:
                    break
                self._budget.take(len(part))
                parts.append(part)
                offset = offset or piece.start
            whole = bool(piece.flags & NO_NEXT or piece.next == nowhere)
            piece = None if whole else self.record(self._layouts.piece, piece.next)
        size = sum(map(len, parts))
        damage = "" if whole else truncation_message(size)
        return InnerFile(names, tuple(parts), size, offset, modified, damage)
