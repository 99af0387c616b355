"""The records of one open data file."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from psioncrib.formats import dbf
from psioncrib.runtime.core.memory import Value
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.system import FileSystem
from psioncrib.runtime.files.write_buffer import WriteBuffer

_MAX_RECORDS = 65534
BUFFER = 1024  # The bytes in the machine's buffer of records
_WORD = 2  # Each record starts with this many bytes of kind and length.


class DataTable:
    """An open data file. `index` is the current record from zero, or `count` at the end."""

    def __init__(
        self,
        files: FileSystem,
        path: FileName,
        file: dbf.DataFile,
        names: tuple[str, ...],
        kind: int,
    ) -> None:
        """Only the records of `kind` are seen. The others are kept in their places."""
        self.kind = kind
        self.path = path
        self.types = file.types
        self.names = names
        self._files = files
        self.header = replace(file, records=())
        self.erased_bytes = 0  # The machine's file keeps these until it is compressed or closed.
        # Once the program has asked ODBINFO where the file's buffer is, it may PEEK there. This
        # then copies each record that becomes current into that buffer.
        self.mirror: Callable[[bytes], None] | None = None
        # `_records` has the data records. `_others[n]` has the other kinds before record n.
        self._records: list[bytes] = []
        self._others: list[list[dbf.StoredRecord]] = [[]]
        for record in file.records:
            if record.kind == kind:
                self._records.append(dbf.build_record(record))
                self._others.append([])
            elif record.kind != dbf.DELETED:
                self._others[-1].append(record)
        self._write_buffer: WriteBuffer | None = None
        self.fields: list[bytes] = []
        # The machine assigns a numeric field in place in its buffer, so the new value shows even
        # without UPDATE, for as long as the record stays in the buffer. This has such records by
        # index. It is None while the current fields are outside the buffer: at the end of the
        # file, or after a string has been assigned.
        self._altered: dict[int, list[bytes]] | None = None
        self.move(0)

    @property
    def count(self) -> int:
        return len(self._records)

    @property
    def read_only(self) -> bool:
        return self._write_buffer is None

    def allow_writing(self) -> None:
        self._write_buffer = WriteBuffer(self._files, self.path, self._image)

    def close(self) -> None:
        self._files.locks.release(self.path, self)
        if self._write_buffer:
            self._write_buffer.close()

    def move(self, index: int) -> None:
        self.index = min(max(index, 0), self.count)
        if self._altered is None or self.index == self.count:
            self._altered = {} if self.index < self.count else None
        else:
            self._altered = {at: each for at, each in self._altered.items() if self._near(at)}
        self.fields = self._fields_of(self.index) if self.index < self.count else []
        if any(type_ != dbf.STRING for type_ in self.types):
            self._fill(self.fields, len(self.types))
        if self.mirror:
            self.mirror(self.body(self.index) if self.index < self.count else b"")

    def body(self, index: int) -> bytes:
        """Return a record as it is stored, without its first word."""
        return self._records[index][_WORD:]

    def offset(self, index: int) -> int:
        """Return where a record starts in the file, or with `count` where the file ends."""
        others = chain.from_iterable(self._others[: index + 1])
        records = chain(self._records[:index], map(dbf.build_record, others))
        return len(dbf.build_data_file(self.header)) + sum(map(len, records))

    def get(self, number: int) -> Value:
        type_, fields = self.types[number], self.fields
        return dbf.field_value(type_, fields[number] if fields[number:] else dbf.empty_field(type_))

    def set(self, number: int, value: Value) -> None:
        fields = self._fill(self.fields.copy(), number + 1)
        fields[number] = dbf.stored_field(self.types[number], value)
        if sum(map(len, fields)) > dbf.MAX_RECORD:
            raise OplError(Err.RECORD_TOO_BIG)
        self.fields = fields
        if isinstance(value, bytes):
            self._altered = None
        elif self._altered is not None:
            self._altered[self.index] = fields
        if self.mirror:
            self.mirror(b"".join(fields))

    def append(self, body: bytes | None = None) -> None:
        """Add a record, which by default has the current fields."""
        buffer = self._writable()
        if self.count == _MAX_RECORDS:
            raise OplError(Err.RANGE)
        if body is None:
            body = b"".join(self.fields)
        record = dbf.build_record(dbf.StoredRecord(self.kind, body[:0xFFF]))
        buffer.change(buffer.size + len(record))
        self.index, self._altered = self.count, {}
        self._records.append(record)
        self._others.append([])

    def erase(self) -> None:
        self._remove(self._current())
        self.move(self.index)

    def update(self, body: bytes | None = None) -> None:
        index = self._current()
        self.append(body)
        self._remove(index)
        self.index -= 1

    def description(self) -> dbf.StoredRecord | None:
        """Return the descriptive record, where the Data application keeps its settings."""
        others = chain.from_iterable(self._others)
        return next((each for each in others if each.kind == dbf.DESCRIPTION), None)

    def set_description(self, body: bytes) -> None:
        """Replace the descriptive record with one at the end, or remove it if `body` is empty."""
        buffer, old = self._writable(), self.description()
        growth = (_WORD + len(body) if body else 0) - (_WORD + len(old.body) if old else 0)
        buffer.change(buffer.size + growth)
        self._others = [[each for each in run if each is not old] for run in self._others]
        if body:
            self._others[-1].append(dbf.StoredRecord(dbf.DESCRIPTION, body))

    def all_records(self) -> list[dbf.StoredRecord]:
        """Return the records of every kind, in the order of the file."""
        records = list(self._others[0])
        for index, others in enumerate(self._others[1:]):
            records += [dbf.StoredRecord(self.kind, self.body(index)), *others]
        return records

    def append_any(self, record: dbf.StoredRecord) -> None:
        """Add a record of any kind. A descriptive one replaces the one that the file has."""
        if record.kind == self.kind:
            self.append(record.body)
        elif record.kind == dbf.DESCRIPTION:
            self.set_description(record.body)
        else:
            buffer = self._writable()
            buffer.change(buffer.size + _WORD + len(record.body))
            self._others[-1].append(record)

    def set_extended_header(self, extension: bytes) -> None:
        """Replace the bytes that a program keeps in the file's header, with as many others."""
        buffer = self._writable()
        buffer.change(buffer.size)
        self.header = replace(self.header, extension=extension)

    def strings(self, indexes: range) -> Iterator[tuple[int, list[bytes]]]:
        """Yield each of those records' index, and those of its string fields that OPEN named."""
        for index in indexes:
            pairs = zip(self.types[: len(self.names)], self._fields_of(index), strict=False)
            yield index, [field[1:] for type_, field in pairs if type_ == dbf.STRING]

    def _fields_of(self, index: int) -> list[bytes]:
        if self._altered and index in self._altered:
            return self._altered[index].copy()
        return dbf.split_fields(self.types, self.body(index))

    def _fill(self, fields: list[bytes], count: int) -> list[bytes]:
        fields += map(dbf.empty_field, self.types[len(fields) : count])
        return fields

    def _writable(self) -> WriteBuffer:
        if self._write_buffer is None:
            raise OplError(Err.READ_ONLY)
        return self._write_buffer

    def _current(self) -> int:
        self._writable()
        if self.index == self.count:
            raise OplError(Err.END_OF_FILE)
        return self.index

    def _remove(self, index: int) -> None:
        buffer = self._writable()
        buffer.change(buffer.size - len(self._records[index]))
        self.erased_bytes += len(self._records.pop(index))
        self._altered = {}
        self._others[index : index + 2] = [self._others[index] + self._others[index + 1]]

    def _near(self, index: int) -> bool:
        """Return whether that record and the current one fit the machine's buffer together."""
        first, last = sorted((index, self.index))
        between = self._records[first : min(last + 1, first + BUFFER)]
        return sum(map(len, between)) <= BUFFER

    def _image(self) -> bytes:
        """Return the bytes of the whole file."""
        pairs = zip(self._others, [*self._records, b""], strict=True)
        return dbf.build_data_file(self.header) + b"".join(
            b"".join(map(dbf.build_record, others)) + record if others else record
            for others, record in pairs
        )
