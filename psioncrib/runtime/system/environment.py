"""The system's environment variables. They last between runs, in a data file on drive M."""

from collections.abc import Iterator

from psioncrib.formats import dbf
from psioncrib.runtime.characters import matches
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.data import read_data
from psioncrib.runtime.files.names import LOCAL, FileName
from psioncrib.runtime.files.system import FileSystem

PATH = FileName(LOCAL, "M:", "\\", "SYS$ENV", ".ODB")
_TYPES = bytes([dbf.STRING, dbf.STRING])  # A record has a name and a value.
_ROOM = 4096


class EnvironmentVariables:
    """The variables by name. Each change is written to the file at once."""

    def __init__(self, files: FileSystem) -> None:
        self._files = files
        records = read_data(files, PATH).records if files.exists(PATH) else ()
        rows = (dbf.split_fields(_TYPES, each.body) for each in records if each.kind == dbf.DATA)
        self._built_in = dict(files.machine.system.variables)  # These are not kept in the file.
        saved = {row[0][1:]: row[1][1:] for row in rows if len(row) == len(_TYPES)}
        self.values = self._built_in | saved

    def matching(self, pattern: bytes, after: int = 0) -> tuple[int, bytes]:
        """Return the first name beyond place `after` that matches, with its place counted
        from 1.
        """
        for place, name in enumerate(self.values, 1):
            if place > after and matches(name, pattern):
                return place, name
        raise OplError(Err.NO_FILE)

    def replace(self, values: dict[bytes, bytes]) -> None:
        changed = (pair for pair in values.items() if pair not in self._built_in.items())
        bodies = [b"".join(counted_strings(*pair)) for pair in changed]
        if sum(map(len, bodies)) > _ROOM:
            raise OplError(Err.NO_MEMORY)
        records = tuple(dbf.StoredRecord(dbf.DATA, body) for body in bodies)
        file = dbf.DataFile(version=self._files.machine.version, types=_TYPES, records=records)
        self._files.write(PATH, dbf.build_data_file(file))
        self.values = values


def counted_strings(*texts: bytes) -> Iterator[bytes]:
    return (dbf.stored_field(dbf.STRING, text) for text in texts)
