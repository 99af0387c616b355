"""Finds an object file's procedures.

There are two ways to each: the table at the end of the file, and the chain of lengths from the
first procedure. Both are followed, so that either makes up for damage to the other.
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import count, pairwise
from typing import NamedTuple

from psioncrib.formats.common import FormatError, Problems, counted, parse_at
from psioncrib.formats.procedure import FRAME_START, HEADER, HEADER_SIZE, Procedure
from psioncrib.formats.rows import Row

MAX_PROCEDURES = 10_000
MAX_HEADER_SIZE = MAX_CODE_SIZE = 0xFFFF
TOO_MANY = f"more procedures than the limit of {MAX_PROCEDURES:,}"


class TableEntry(NamedTuple):
    """A procedure's name, file offset and source line, from the table at the file's end."""

    name: str
    offset: int
    line: int


ENTRY = Row(TableEntry, "IH").one()
TABLE_END = b"\0\0"


class ProcedureTable(NamedTuple):
    """The table of procedures, and the offsets at which it starts and ends."""

    entries: list[TableEntry]
    start: int
    end: int | None  # None if the file ends first.
    one_zero: bool = False  # Whether it ends with one zero byte. Psion's translators write two.


def read_procedures(
    data: bytes, first: int, table_offset: int, series_3a: bool, problems: Problems
) -> tuple[list[Procedure], ProcedureTable]:
    """Return the procedures, from the one at offset `first`, and their table."""
    reader = _ProcedureReader(data, series_3a, problems)
    chain, chain_end = reader.chain(first, table_offset)
    table = reader.table(table_offset, chain, chain_end, first)
    procedures = reader.named_procedures(chain, table)
    if procedures and procedures[-1].missing_bytes:
        cut = procedures[-1]
        whole = len(cut.code) + cut.missing_bytes
        problems.damage.append(
            f"truncated at byte {len(data):,}, in procedure {len(procedures)}:"
            f" {len(cut.code):,} of its {whole:,} bytes of code remain"
        )
    elif table.end is None:
        place = "in" if table.start <= len(data) else "before"
        problems.damage.append(f"truncated at byte {len(data):,}, {place} the procedure table")
    if lost := sum(procedure.name_lost for procedure in procedures):
        problems.damage.append(f"made up {counted(lost, 'procedure name')} for those lost")
    return procedures, table


def _end(procedure: Procedure) -> int:
    return procedure.code_offset + len(procedure.code)


class _ProcedureReader:
    """Reads procedures both ways, and records where the two disagree."""

    def __init__(self, data: bytes, series_3a: bool, problems: Problems) -> None:
        self.data = data
        self.series_3a = series_3a
        self.problems = problems

    def procedure(self, offset: int, room: int = MAX_HEADER_SIZE) -> Procedure | None:
        """Return the procedure at `offset`, if a header of at most `room` bytes is there."""
        start = offset + HEADER_SIZE.sizeof() if self.series_3a else offset
        end = offset + min(room, MAX_HEADER_SIZE)
        header, code_offset = parse_at(HEADER, self.data, start, end)
        if header is None or header.frame_size < FRAME_START:
            return None
        code = self.data[code_offset : code_offset + header.code_size]
        return Procedure(
            name="",
            frame_size=header.frame_size,
            max_stack=header.max_stack,
            parameters=header.parameters,
            globals=header.globals,
            calls=header.calls,
            externals=header.externals,
            strings=header.strings,
            arrays=header.arrays,
            code=code,
            offset=offset,
            code_offset=code_offset,
            missing_bytes=header.code_size - len(code),
        )

    def chain(self, offset: int, table_offset: int) -> tuple[list[Procedure], int]:
        """Return the procedures that lie end to end from `offset`, and where they stop."""
        chain: list[Procedure] = []
        while offset != table_offset and (procedure := self.procedure(offset)):
            if len(chain) == MAX_PROCEDURES:
                raise FormatError(TOO_MANY)
            chain.append(procedure)
            offset = _end(procedure)
        return chain, offset

    def table(
        self, stated: int, chain: list[Procedure], chain_end: int, first: int
    ) -> ProcedureTable:
        """Find and read the table. Its first entry must point at the first procedure."""

        def is_table(offset: int) -> bool:
            entry, _ = parse_at(ENTRY, self.data, offset)
            return entry is not None and entry.offset == first

        start = stated
        if stated != chain_end and not is_table(stated) and is_table(chain_end):
            start = chain_end
            self.problems.warnings.append(
                f"the procedure table is at byte {start:,}, but the header says {stated:,}"
            )
        entries: list[TableEntry] = []
        offset = start
        linked = {procedure.offset for procedure in chain}
        while True:
            entry, following = parse_at(ENTRY, self.data, offset)
            # A zero ends the table, unless it is the length of an empty name in a valid entry.
            if self.data[offset : offset + 1] == b"\0" and not (entry and entry.offset in linked):
                one_zero = self.data[offset : offset + 2] != TABLE_END
                end = offset + (1 if one_zero else len(TABLE_END))
                return ProcedureTable(entries, start, end, one_zero)
            if entry is None:
                return ProcedureTable(entries, start, None)
            if len(entries) == MAX_PROCEDURES:
                raise FormatError(TOO_MANY)
            entries.append(entry)
            offset = following

    def named_procedures(self, chain: list[Procedure], table: ProcedureTable) -> list[Procedure]:
        """Return the procedures with their names from the table, using each procedure only once."""
        listed = self._listed(chain, table)
        starts = sorted(listed)
        strays = {
            index: procedure
            for index, procedure in enumerate(chain)
            if procedure.offset not in listed and not _inside(procedure.offset, starts, listed)
        }
        named = []
        unread = []
        for index, entry in enumerate(table.entries):
            procedure = listed.pop(entry.offset, None)
            if procedure is None and (procedure := strays.pop(index, None)):
                self._warn(entry, f"is at byte {procedure.offset:,}, not {entry.offset:,}")
            if procedure is None:
                unread.append(entry)
                continue
            self._check_header_size(entry, procedure)
            named.append(replace(procedure, name=entry.name, line=entry.line))
        if unread:
            more = f", nor can {len(unread) - 1:,} more" if unread[1:] else ""
            self.problems.damage.append(
                f"procedure {unread[0].name} at byte {unread[0].offset:,} cannot be read{more}"
            )
        return named + _make_up_names(list(strays.values()), named)

    def _listed(self, chain: list[Procedure], table: ProcedureTable) -> dict[int, Procedure]:
        """Return the procedures that the table points at, each cut to end before the next."""
        linked = {procedure.offset: procedure for procedure in chain}
        entries = {entry.offset: entry for entry in table.entries if entry.offset < table.start}
        listed = {}
        limit = min(table.start, len(self.data))
        for following, offset in pairwise([limit, *sorted(entries, reverse=True)]):
            # Each attempt stops at the next entry's offset, so no byte is parsed twice.
            procedure = linked.get(offset) or self.procedure(offset, following - offset)
            if procedure is None or procedure.code_offset > limit:
                continue
            stated = len(procedure.code) + procedure.missing_bytes
            room = limit - procedure.code_offset
            # The stated size may be too small if it leaves a gap before `limit`, and no procedure
            # of the chain starts in that place.
            short = stated < room <= MAX_CODE_SIZE and _end(procedure) not in linked
            if stated > room or (short and self._runs_on(procedure, entries, table, limit)):
                self._warn(entries[offset], f"has {room:,} bytes of code, but says {stated:,}")
                code = self.data[procedure.code_offset : limit]
                procedure = replace(procedure, code=code, missing_bytes=0)
            listed[offset] = procedure
            limit = offset
        return listed

    @staticmethod
    def _runs_on(
        procedure: Procedure, entries: dict[int, TableEntry], table: ProcedureTable, limit: int
    ) -> bool:
        """Return whether the bytes up to `limit` belong to nothing else in the table."""
        return table.end is not None and not any(
            offset in entries for offset in range(_end(procedure), limit)
        )

    def _check_header_size(self, entry: TableEntry, procedure: Procedure) -> None:
        if self.series_3a:
            start = procedure.offset + HEADER_SIZE.sizeof()
            stated = int.from_bytes(self.data[procedure.offset : start], "little")
            if stated != (size := procedure.code_offset - start):
                self._warn(entry, f"has a header of {size:,} bytes, but says {stated:,}")

    def _warn(self, entry: TableEntry, words: str) -> None:
        self.problems.warnings.append(f"procedure {entry.name} {words}")


def _inside(offset: int, starts: list[int], procedures: dict[int, Procedure]) -> bool:
    index = bisect_right(starts, offset)
    return index > 0 and offset < _end(procedures[starts[index - 1]])


def _make_up_names(nameless: list[Procedure], named: list[Procedure]) -> list[Procedure]:
    """Name the procedures whose names are lost LOST1, LOST2 and so on."""
    if not nameless:
        return []
    taken = {procedure.name.rstrip("%&$") for procedure in named}
    taken |= {call.name.rstrip("%&$") for each in nameless + named for call in each.calls}
    names = (name for n in count(len(named) + 1) if (name := f"LOST{n}") not in taken)
    return [replace(procedure, name=next(names), name_lost=True) for procedure in nameless]
