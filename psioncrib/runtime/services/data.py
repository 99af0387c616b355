"""Interrupt $D8, for a data file's descriptive record, which has the Data application's labels.

BX is the first word of the file's block from ODBINFO. The record passes through its buffer.
"""

from psioncrib.formats import dbf
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.files.table import BUFFER, DataTable
from psioncrib.runtime.services import CARRY, Registers, service
from psioncrib.runtime.state import ProcessState


def _file(process: ProcessState, handle: int) -> tuple[DataTable, int]:
    """Return the data file that has this handle, and the address of its buffer."""
    data = process.data_files
    for letter, address in data.buffers.items():
        if handle == address:
            return data.tables[letter], address
    raise PanicError(f"${handle:04X} is not the handle of a data file")


@service(0x02D8)
def flush_data_file(process: ProcessState, r: Registers) -> None:
    _file(process, r.bx)
    process.files.save_all()
    r.ax = 0


@service(0x17D8)
def read_description(process: ProcessState, r: Registers) -> None:
    table, buffer = _file(process, r.bx)
    if (record := table.description()) is None:
        r.ax, r.flags = Err.END_OF_FILE & 0xFF, CARRY
    elif len(stored := dbf.build_record(record)) > BUFFER:
        raise OplError(Err.RECORD_TOO_LARGE)
    else:
        process.memory.write(buffer, stored)
        r.ax = len(record.body)


@service(0x18D8)
def write_description(process: ProcessState, r: Registers) -> None:
    table, buffer = _file(process, r.bx)
    if r.cx + 2 > BUFFER:
        raise OplError(Err.RECORD_TOO_LARGE)
    table.describe(process.memory.read(buffer + 2, r.cx))
    r.ax = 0
