"""OPO and OPA files: what the OPL translator of a Series 3 or 3a writes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from construct import Bytes, Const, ExprAdapter, GreedyBytes, Int16ul, Int32ul, Prefixed, Struct

from psioncrib.formats import pic
from psioncrib.formats.common import (
    ENCODING,
    MAX_FILE_SIZE,
    FormatError,
    ParsedFile,
    Problems,
    Text,
    TupleStruct,
    build,
    check_size,
    describe_tail,
    parse_at,
)
from psioncrib.formats.procedure import Procedure, build_procedure
from psioncrib.formats.proctable import (
    ENTRY,
    TABLE_END,
    ProcedureTable,
    TableEntry,
    read_procedures,
)
from psioncrib.machines import BY_VERSION, S3A

SIGNATURE = b"OPLObjectFile**\0"
XMODEM_BLOCK = 128  # An XMODEM transfer pads a file with 0x1A to a multiple of this many bytes.
MAX_SOURCE_NAME = 254  # In characters. The name's length byte counts a final zero too.


class AppRecord(NamedTuple):
    """The name, document path and type that APP...ENDA declared."""

    file_name: str  # The name, a dot, and the extension of the application's documents.
    path: str
    type: int

    @property
    def name(self) -> str:
        return self.file_name.partition(".")[0]

    @property
    def extension(self) -> str:
        return self.file_name.partition(".")[2]


def _zero_padded(size: int) -> ExprAdapter:
    return ExprAdapter(
        Bytes(size),
        lambda raw, _: raw.partition(b"\0")[0].decode(ENCODING),
        lambda text, _: text.encode(ENCODING).ljust(size, b"\0"),
    )


FIRST_HEADER = Struct(
    signature=Const(SIGNATURE), format_version=Int16ul, second_header=Int16ul, source_name=Text
)
EMBEDDED_FILE = Prefixed(Int16ul, GreedyBytes)
APP = TupleStruct(AppRecord, file_name=_zero_padded(14), path=_zero_padded(20), type=Int16ul)
SECOND_HEADER = Struct(
    file_size=Int32ul, translator_version=Int16ul, runtime_version=Int16ul, table=Int32ul
)


@dataclass(frozen=True, kw_only=True)
class ObjectFile(ParsedFile):
    """An OPO or OPA file."""

    source_name: str
    translator_version: int  # 0 if the file is truncated before its second header.
    runtime_version: int
    procedures: tuple[Procedure, ...]  # The first is the one that runs.
    # An application embeds two files: its icon and its APP record.
    embedded: tuple[bytes, ...] = ()
    # Whether `source_name` is stored with a final zero. Handhelds write one; the PC translator does
    # not.
    zero_after_name: bool = True
    format_version: int = 1
    # What follows the stated end: padding, or data that the program keeps there.
    appended: bytes = field(default=b"", compare=False)
    # The whole file, as it was read.
    original: bytes = field(default=b"", compare=False, repr=False)

    @property
    def series_3a(self) -> bool:
        """Whether the file is in the Series 3a's format, which a Series 3 cannot run."""
        return _is_series_3a(self.translator_version, self.runtime_version)

    @cached_property
    def app(self) -> AppRecord | None:
        records = (block for block in self.embedded[1:] if len(block) == APP.sizeof())
        return next(map(APP.parse, records), None)

    @property
    def icon_file(self) -> bytes:
        """The file that ICON named, as it was; empty if there is none."""
        return self.embedded[0] if self.embedded else b""

    @cached_property
    def bitmaps(self) -> tuple[pic.Bitmap, ...]:
        return pic.read_icon_file(self.icon_file).bitmaps

    def stored_names(self) -> set[str]:
        """Return the name of every procedure and variable that the file stores."""
        names = {procedure.name for procedure in self.procedures}
        for procedure in self.procedures:
            for table in (procedure.globals, procedure.calls, procedure.externals):
                names.update(each.name for each in table)
        return names


def embed_app(app: AppRecord, icon_file: bytes = b"") -> tuple[bytes, bytes]:
    """Return the `embedded` files of an application."""
    return icon_file, build(APP, app, "the APP record")


def build_object_file(module: ObjectFile) -> bytes:
    """Return the file's bytes, with every offset and length worked out."""
    embedded = b"".join(build(EMBEDDED_FILE, block, "the icon") for block in module.embedded)
    name = module.source_name + "\0" if module.zero_after_name else module.source_name
    first = {"format_version": module.format_version, "second_header": 0, "source_name": name}
    second_header = len(build(FIRST_HEADER, first, "the source name")) + len(embedded)

    offset = second_header + SECOND_HEADER.sizeof()
    bodies, table = [], []
    for procedure in module.procedures:
        bodies.append(build_procedure(procedure, series_3a=module.series_3a))
        entry = TableEntry(procedure.name, offset, procedure.line)
        table.append(build(ENTRY, entry, f"the name or line of procedure {procedure.name}"))
        offset += len(bodies[-1])
    table.append(TABLE_END)

    second = vars(module) | {"file_size": offset + sum(map(len, table)), "table": offset}
    data = b"".join(
        [
            build(FIRST_HEADER, first | {"second_header": second_header}, "the icon"),
            embedded,
            build(SECOND_HEADER, second, "the version"),
            *bodies,
            *table,
            module.appended,
        ]
    )
    if len(data) > MAX_FILE_SIZE:
        raise FormatError(f"the program would be larger than the limit of {MAX_FILE_SIZE >> 20} MB")
    return data


def read_object_file(data: bytes) -> ObjectFile:
    """Read all that can be read: see the result's `warnings` and `damage`.

    Raises FormatError for a foreign file, one over a limit, or one cut off in its first header.
    """
    check_size(data)
    if not data.startswith(SIGNATURE):
        raise FormatError("not an OPL object file")
    # A whole file ends in a zero, so only XMODEM's padding is dropped. Left in, padding could be
    # mistaken for the rest of a truncated file.
    body = data.rstrip(b"\x1a") if len(data) % XMODEM_BLOCK == 0 else data
    first, start = parse_at(FIRST_HEADER, body, 0)
    if first is None:
        raise FormatError(f"truncated at byte {len(body):,}, in the first header")

    problems = Problems()
    at = _find_second_header(body, start, first.second_header, problems)
    embedded = _read_embedded(body, start, at, problems)
    if embedded:
        problems.include("icon", pic.read_icon_file(embedded[0]))
    second, start = parse_at(SECOND_HEADER, body, at)
    procedures: list[Procedure] = []
    appended = b""
    if second is None:
        problems.damage = [f"truncated at byte {len(body):,}, before the first procedure"]
    else:
        series_3a = _is_series_3a(second.translator_version, second.runtime_version)
        if second.translator_version not in BY_VERSION:
            version = f"0x{second.translator_version:04X}"
            problems.warnings.append(f"unknown translator version {version}")
        procedures, table = read_procedures(body, start, second.table, series_3a, problems)
        appended = _check_end(second, data, table, problems)
        _check_names(procedures, problems)
    return ObjectFile(
        source_name=first.source_name.removesuffix("\0"),
        zero_after_name=first.source_name.endswith("\0"),
        format_version=first.format_version,
        translator_version=second.translator_version if second else 0,
        runtime_version=second.runtime_version if second else 0,
        embedded=tuple(embedded),
        procedures=tuple(procedures),
        appended=appended,
        original=data,
        **problems.fields(),
    )


def _is_series_3a(translator_version: int, runtime_version: int) -> bool:
    known = translator_version if translator_version in BY_VERSION else runtime_version
    return known >= S3A.version


def _find_second_header(data: bytes, start: int, stated: int, problems: Problems) -> int:
    """Return the second header's offset, which the first header gives as `stated`.

    If no header with a known version is there, `start` and the end of each embedded file are tried.
    """

    def is_header(offset: int) -> bool:
        header, _ = parse_at(SECOND_HEADER, data, offset)
        return bool(
            header and {header.translator_version, header.runtime_version} & set(BY_VERSION)
        )

    if is_header(stated):
        return stated
    for offset in (start, *(end for _, end in _embedded_files(data, start, len(data)))):
        if is_header(offset):
            problems.warnings.append(
                f"the second header is at byte {offset:,}, but the first says {stated:,}"
            )
            return offset
    return stated


def _embedded_files(data: bytes, start: int, end: int) -> list[tuple[bytes, int]]:
    """Return the embedded files that fit between two offsets, each with the offset after it."""
    found: list[tuple[bytes, int]] = []
    while start < end and len(found) < 16:
        block, start = parse_at(EMBEDDED_FILE, data, start, end)
        if block is None:
            break
        found.append((block, start))
    return found


def _read_embedded(data: bytes, start: int, end: int, problems: Problems) -> list[bytes]:
    found = _embedded_files(data, start, end)
    if end == (found[-1][1] if found else start):
        return [block for block, _ in found]
    if end > len(data):  # The file is truncated.
        if found:
            return [block for block, _ in found]
        return [data[start + 2 :]]  # What is left of the icon, after its length word.
    # The lengths are wrong, but the APP record comes last and the icon has a signature.
    record = end - APP.sizeof()
    if record < len(SIGNATURE) + 9:
        problems.warnings.append("the first header does not end where the second begins")
        return []
    problems.warnings.append("the lengths of the icon and APP record do not add up")
    icon = data.find(pic.SIGNATURE, len(SIGNATURE), record)
    return [data[icon : record - 2] if icon >= 0 else b"", data[record:end]]


def _check_end(header: Any, data: bytes, table: ProcedureTable, problems: Problems) -> bytes:
    """Record any fault in the file's length, and return the bytes that follow its end."""
    end = table.end
    if end is None:
        return b""
    if header.file_size == end - 1 and not table.one_zero and len(data) > end:
        end -= 1  # The table ends with one zero, and what follows begins with another.
    if problems.damage:
        return data[end:]
    lacks_last_zero = table.one_zero and len(data) == end and header.file_size == end + 1
    if lacks_last_zero:
        problems.damage.append(f"truncated at byte {end:,}, one short of its end")
    elif header.file_size != end:
        problems.warnings.append(f"the file has {end:,} bytes, but says {header.file_size:,}")
    if data[end:]:
        problems.warnings.append(f"the program is followed by {describe_tail(data[end:])}")
    return data[end:]


def _check_names(procedures: Sequence[Procedure], problems: Problems) -> None:
    if not procedures and not problems.damage:
        problems.warnings.append("there are no procedures")
    for number, procedure in enumerate(procedures, 1):
        if not procedure.name:
            problems.warnings.append(f"procedure {number} has no name")
    for name, times in Counter(procedure.name for procedure in procedures).items():
        if times > 1 and name:
            problems.warnings.append(f"{times} procedures are named {name}")
        if not name.isprintable():
            problems.warnings.append(f"the name of procedure {name} has control characters")
