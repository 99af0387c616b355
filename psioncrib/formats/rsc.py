"""Resource files, plain (RSC) and compressed (RZC), and the pages of help that they can hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from construct import (
    Array,
    Byte,
    ExprAdapter,
    GreedyBytes,
    Int16sl,
    Int16ul,
    NullTerminated,
    Pointer,
    PrefixedArray,
    Struct,
    this,
)

from psioncrib.formats.common import (
    ENCODING,
    FormatError,
    ParsedFile,
    Problems,
    TupleStruct,
    build,
    check_size,
    parse_at,
)
from psioncrib.formats.huffman import expand

# The index has each resource's offset, and then the end of the last. In a compressed file the index
# comes before the resources, and each resource's offset is followed by its unpacked size.
RESOURCE_FILE = Struct(
    "index_at" / Int16ul,
    "index_size" / Int16ul,
    "index" / Pointer(this.index_at, Array(this.index_size // 2, Int16ul)),
)
_HEADER_SIZE = 4
_STORED = 0x8000  # This bit of a size marks a resource that is not compressed.


class HelpPage(NamedTuple):
    """One page of help text."""

    # The number of the resource that lists further topics, or 0. A negative number is one of the
    # system's resources.
    topics: int
    title: str
    lines: Sequence[str]


_CString = ExprAdapter(
    NullTerminated(GreedyBytes),
    lambda raw, _: raw.decode(ENCODING),
    lambda text, _: text.encode(ENCODING),
)
HELP_PAGE = TupleStruct(
    HelpPage, topics=Int16sl, title=_CString, lines=PrefixedArray(Byte, _CString)
)
HELP_INDEX = PrefixedArray(Byte, Int16sl)


@dataclass(frozen=True, kw_only=True)
class ResourceFile(ParsedFile):
    """A list of resources, numbered from 1. Nothing in the file says what kind each is."""

    resources: tuple[bytes, ...]
    compressed: bool = False

    def help_page(self, number: int) -> HelpPage | None:
        """Return a resource as a page of help, or None if it cannot be one."""
        page: HelpPage | None = parse_at(HELP_PAGE, self._resource(number), 0)[0]
        return page

    def help_index(self, number: int) -> Sequence[int] | None:
        """Return a resource as a list of page numbers, or None if it cannot be one."""
        numbers: Sequence[int] | None = parse_at(HELP_INDEX, self._resource(number), 0)[0]
        return numbers

    def _resource(self, number: int) -> bytes:
        return self.resources[number - 1] if 0 < number <= len(self.resources) else b""


def read_resources(data: bytes) -> ResourceFile:
    check_size(data)
    found, _ = parse_at(RESOURCE_FILE, data, 0)
    if found is None or not found.index or found.index_at < _HEADER_SIZE:
        raise FormatError("not a resource file" if data else "the file is empty")
    compressed = found.index_at == _HEADER_SIZE and len(found.index) > 1
    offsets = found.index[::2] if compressed else found.index
    if any(start > end for start, end in pairwise(offsets)):
        raise FormatError("not a resource file: its index is out of order")
    problems, resources = Problems(), []
    for number, (start, end) in enumerate(pairwise(offsets), 1):
        size = found.index[2 * number - 1] if compressed else _STORED | end - start
        packed = data[start:end]
        resource = packed if size & _STORED else expand(packed, size)
        if len(resource) < size & ~_STORED:
            problems.damage.append(f"resource {number} is cut short")
        resources.append(resource)
    return ResourceFile(resources=tuple(resources), compressed=compressed, **problems.fields())


def build_resources(resources: Sequence[bytes]) -> bytes:
    """Return the bytes of an uncompressed resource file."""
    index = [*accumulate(map(len, resources), initial=_HEADER_SIZE)]
    fields = {"index_at": index[-1], "index_size": 2 * len(index), "index": index}
    frame = build(RESOURCE_FILE, fields, "the resources")
    return frame[:_HEADER_SIZE] + b"".join(resources) + frame[index[-1] :]
