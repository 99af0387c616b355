"""Interrupt $84, the ROM's libraries and their objects; and calling a method as SEND does."""

from psioncrib.machines import Feature
from psioncrib.opl import support
from psioncrib.runtime.characters import decode
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import Registers, call_method, refuse, service
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.system.arrays import Array, StringArray, VariableArray

_HANDLES = {name: 0xB9F6 + 0x400 * index for index, name in enumerate(support.ROM_LIBRARIES)}
_CLASSES = {
    support.FLAT_ARRAY: Array,
    support.SEGMENTED_ARRAY: Array,
    support.STRING_ARRAY: StringArray,
    support.VARIABLE_ARRAY: VariableArray,
    support.SEGMENTED_VARIABLE_ARRAY: VariableArray,
}


def library_handle(process: ProcessState, name: bytes) -> int:
    """Return the handle of one of the ROM's libraries, or raise -33."""
    is_later = Feature.LATER_SERVICES in process.machine.features
    wanted = decode(name).upper()
    if wanted not in (support.ROM_LIBRARIES if is_later else support.SERIES_3_LIBRARIES):
        process.note(f"{decode(name)} is a library of machine code, which is not supported")
        raise OplError(Err.NO_FILE)
    return _HANDLES[wanted]


def category_handle(process: ProcessState, category: int) -> int:
    """Return the handle of a library by its number. An OPL program has only number 0, OPL's."""
    if category:
        refuse(process, f"library number {category}")
    return _HANDLES["OPL.DYL"]


def new_object(process: ProcessState, library: int, class_number: int) -> int:
    """Make an object, and return its handle."""
    if library & 0xFFFF != _HANDLES[support.OLIB] or class_number not in _CLASSES:
        names = [name for name, handle in _HANDLES.items() if handle == library & 0xFFFF]
        refuse(process, f"class {class_number} of {names[0] if names else 'a library'}")
    array = _CLASSES[class_number](process)
    process.memory.set_words(array.handle, library)
    process.arrays[array.handle] = array
    return array.handle


@service(0x0284)
def link_library(process: ProcessState, r: Registers) -> None:
    r.ax = 0  # The ROM's libraries are linked already.


@service(0x0384)
def find_library(process: ProcessState, r: Registers) -> None:
    r.ax = library_handle(process, process.memory.c_string(r.bx))


@service(0x0484)
def library_by_number(process: ProcessState, r: Registers) -> None:
    r.ax = category_handle(process, r.bx)


@service(0x0584)
def create_by_number(process: ProcessState, r: Registers) -> None:
    r.ax = new_object(process, category_handle(process, r.bx), r.cx)


@service(0x0684)
def create_by_handle(process: ProcessState, r: Registers) -> None:
    r.ax = new_object(process, r.bx, r.cx)


@service(0x0784)
def destroy_object(process: ProcessState, r: Registers) -> None:
    r.ax = call_method(process, r.bx, 0)


@service(0xCF, 0xD9)
def send(process: ProcessState, r: Registers) -> None:
    """Call a method as SEND does, which the Series 3's OPL lacks."""
    r.ax = call_method(process, r.bx, r.cx & 0xFF, r.dx, r.si, r.di)
