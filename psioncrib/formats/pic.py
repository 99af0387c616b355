"""PIC files: lists of one-bit bitmaps."""

from binascii import crc_hqx
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from construct import Const, Int16ul, Int32ul, Struct

from psioncrib.formats.common import (
    MAX_FILE_SIZE,
    FormatError,
    ParsedFile,
    Problems,
    build,
    check_size,
    check_tail,
    parse_at,
)

if TYPE_CHECKING:
    from PIL.Image import Image

SIGNATURE = b"PIC\xdc"
MAX_BITMAPS = 4096
MAX_BITMAP_SIZE = 0xFFFF

HEADER = Struct(signature=Const(SIGNATURE), version=Int16ul, count=Int16ul)
# The distance to the pixels is counted from the end of the entry.
ENTRY = Struct(crc=Int16ul, width=Int16ul, height=Int16ul, size=Int16ul, distance=Int32ul)
VERSION = 0x3030


def row_size(width: int) -> int:
    """Return the bytes in a row, which is padded to whole 16-bit words."""
    return (width + 15) // 16 * 2


@dataclass(frozen=True)
class Bitmap:
    """A one-bit image. Rows run from the top, a byte's low bit is leftmost, and 1 is ink."""

    width: int
    height: int
    pixels: bytes
    crc_ok: bool = True

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def rows(self) -> list[int]:
        """Return each row as a number whose bit x is pixel x."""
        step, visible = row_size(self.width), (1 << self.width) - 1
        return [
            int.from_bytes(self.pixels[y * step : (y + 1) * step], "little") & visible
            for y in range(self.height)
        ]

    @classmethod
    def from_rows(cls, width: int, rows: Sequence[int]) -> "Bitmap":
        pixels = b"".join(row.to_bytes(row_size(width), "little") for row in rows)
        return cls(width, len(rows), pixels)

    @classmethod
    def from_mask(cls, mask: "Image") -> "Bitmap":
        return cls(mask.width, mask.height, mask.tobytes("raw", "1;R", row_size(mask.width)))


@dataclass(frozen=True)
class Pic(ParsedFile):
    """The bitmaps of a PIC file."""

    bitmaps: tuple[Bitmap, ...] = ()


def read_pic(data: bytes) -> Pic:
    """Read every bitmap that can be read. One that is cut short is filled out with blank rows."""
    check_size(data)
    if not data.startswith(SIGNATURE):
        raise FormatError("not a PIC file")
    header, end = parse_at(HEADER, data, 0)
    if header is None:
        raise FormatError(f"truncated at byte {len(data):,}, in the PIC header")
    if header.count > MAX_BITMAPS:
        raise FormatError(f"{header.count:,} bitmaps are over the limit of {MAX_BITMAPS:,}")

    problems = Problems()
    bitmaps = []
    table, total, missing = end, 0, 0
    for number in range(1, header.count + 1):
        entry, table = parse_at(ENTRY, data, table)
        if entry is None:
            raise FormatError(f"truncated at byte {len(data):,}, in the list of bitmaps")
        start = table + entry.distance
        if start >= len(data):
            missing += 1
        elif bitmap := _read_bitmap(data, start, entry, f"bitmap {number}", problems):
            bitmaps.append(bitmap)
            end = max(end, start + len(bitmap.pixels))
            total += len(bitmap.pixels)
            if total > MAX_FILE_SIZE:  # Entries can share pixels, so a small file can get here.
                raise FormatError(f"its bitmaps are over the limit of {MAX_FILE_SIZE >> 20} MB")
    if missing:
        problems.damage.append(
            f"truncated at byte {len(data):,}: {missing} of {header.count} bitmaps lost"
        )
    if not problems.damage:
        check_tail(data[end:], problems)
    return Pic(tuple(bitmaps), **problems.fields())


def read_icon_file(data: bytes) -> Pic:
    """Read a PIC that is inside a program. If it cannot be read, that is only a warning."""
    try:
        return read_pic(data) if data else Pic()
    except FormatError as error:
        return Pic(warnings=(str(error),))


def _read_bitmap(
    data: bytes, start: int, entry: Any, name: str, problems: Problems
) -> Bitmap | None:
    size = row_size(entry.width) * entry.height
    if not 0 < size <= MAX_BITMAP_SIZE:
        problems.damage.append(f"{name} has an impossible size, {entry.width}x{entry.height}")
        return None
    if entry.size != size:
        problems.warnings.append(f"{name} says it has {entry.size:,} bytes, but needs {size:,}")
    pixels = data[start : start + size]
    crc_ok = crc_hqx(pixels, 0) == entry.crc
    if len(pixels) < size:
        row = len(pixels) // row_size(entry.width) + 1
        problems.damage.append(f"truncated at byte {len(data):,}, in row {row} of {name}")
    elif not crc_ok:
        problems.warnings.append(f"{name} fails its CRC check")
    return Bitmap(entry.width, entry.height, pixels.ljust(size, b"\0"), crc_ok)


def build_pic(bitmaps: Sequence[Bitmap]) -> bytes:
    parts = [build(HEADER, {"version": VERSION, "count": len(bitmaps)}, "the number of bitmaps")]
    distance = len(bitmaps) * ENTRY.sizeof()
    for bitmap in bitmaps:
        distance -= ENTRY.sizeof()
        entry = {
            "crc": crc_hqx(bitmap.pixels, 0),
            "width": bitmap.width,
            "height": bitmap.height,
            "size": len(bitmap.pixels),
            "distance": distance,
        }
        parts.append(build(ENTRY, entry, f"a bitmap of {bitmap.width}x{bitmap.height}"))
        distance += len(bitmap.pixels)
    return b"".join(parts + [bitmap.pixels for bitmap in bitmaps])
