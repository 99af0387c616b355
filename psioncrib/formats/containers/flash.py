"""Images of Flash and ROM packs. They are never overwritten, so they use linked lists."""

from collections.abc import Iterator
from typing import Any

from construct import Byte, Bytes, Const, Construct, If, Int16ul, Int24ul, Padding, Struct, this

from psioncrib.formats import signatures
from psioncrib.formats.common import counted, parse_at
from psioncrib.formats.containers.listing import (
    MAX_FOLDERS,
    Container,
    InnerFile,
    UnpackBudget,
    dos_name,
    dos_time,
    one_extent,
)

# Flash bits can only be cleared, so each flag starts as 1 and is cleared when its link is written.
_LIVE, _DATED, _NOT_FOLDER, _NO_NEXT, _NO_REPLACEMENT, _LAST = (1 << bit for bit in range(6))
_LABEL = 0x08
_STILL_OPEN = 0xFFFF

HEADER = Struct(Const(signatures.FLASH_PACK), Padding(9), "root" / Int24ul)
ENTRY = Struct(
    sibling=Int24ul,
    name=Bytes(11),
    flags=Byte,
    next=Int24ul,  # A folder's first entry, or a file's second piece
    replacement=Int24ul,
    attributes=Byte,
    time=Int16ul,
    date=Int16ul,
    start=If(this.flags & _NOT_FOLDER, Int24ul),
    size=If(this.flags & _NOT_FOLDER, Int16ul),
)
PIECE = Struct(
    flags=Byte,
    next=Int24ul,
    replacement=Int24ul,
    start=Int24ul,
    size=Int16ul,
    attributes=Byte,
    time=Int16ul,
    date=Int16ul,
)
_NOWHERE = 0xFFFFFF


def read_flash(data: bytes, budget: UnpackBudget) -> Container | None:
    """List the files of a Flash pack, or return None if this is not one."""
    header, _ = parse_at(HEADER, data, 0)
    pack = _Pack(data, budget)
    root = header and pack.record(ENTRY, header.root)
    if not root or root.flags & _NOT_FOLDER:
        return None
    members = tuple(pack.walk((), root))
    return Container("Flash pack", members, damage=tuple(pack.damage))


class _Pack:
    """Follows a pack's linked records, and visits each only once."""

    def __init__(self, data: bytes, budget: UnpackBudget) -> None:
        self._data = data
        self._budget = budget
        self._seen: set[int] = set()
        self.damage: list[str] = []

    def record(self, layout: Construct, offset: int) -> Any:
        """Parse a record, or return None if it is outside the pack or was reached before."""
        if offset in self._seen:
            return None
        self._seen.add(offset)
        # Records that overlap could be far more than a real pack has room for.
        if layout is ENTRY or len(self._seen) > len(self._data) // 16:
            self._budget.take(0)
        return parse_at(layout, self._data, offset)[0]

    def walk(self, folder: tuple[str, ...], parent: Any) -> Iterator[InnerFile]:
        at = _NOWHERE if parent.flags & _NO_NEXT else parent.next
        while at != _NOWHERE:
            entry = self.record(ENTRY, at)
            if entry is None or len(folder) > MAX_FOLDERS:
                self.damage.append(f"the folder /{'/'.join(folder)} breaks off")
                return
            names = (*folder, dos_name(entry.name))
            is_label = entry.flags & _DATED and entry.attributes & _LABEL
            if entry.flags & _LIVE and not entry.flags & _NOT_FOLDER:
                yield from self.walk(names, entry)
            elif entry.flags & _LIVE and not is_label:
                yield self._file(names, entry)
            at = _NOWHERE if entry.flags & _LAST else entry.sibling

    def _file(self, names: tuple[str, ...], piece: Any) -> InnerFile:
        parts, offset, modified, whole = [], None, None, False
        while piece:
            if not piece.flags & _NO_REPLACEMENT:
                piece = self.record(PIECE, piece.replacement)
                continue
            if piece.flags & _DATED:
                modified = dos_time(piece.date, piece.time)
            if piece.start != _NOWHERE:
                (part,) = one_extent(piece.start, piece.size, self._data)
                if piece.size == _STILL_OPEN or len(part) < piece.size:
                    break
                self._budget.take(len(part), 0)
                parts.append(part)
                offset = offset or piece.start
            whole = bool(piece.flags & _NO_NEXT or piece.next == _NOWHERE)
            piece = None if whole else self.record(PIECE, piece.next)
        size = sum(map(len, parts))
        damage = "" if whole else f"the pack has only its first {counted(size, 'byte')}"
        return InnerFile(names, tuple(parts), offset, modified, damage)
