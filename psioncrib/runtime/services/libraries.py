"""Interrupt $84, the ROM's libraries and their objects; and calling a method as SEND does."""

from collections.abc import Callable

from psioncrib.machines import Feature
from psioncrib.opl import support
from psioncrib.runtime.characters import decode
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import Registers, call_method, refuse, service
from psioncrib.runtime.services.expressions import ExpressionRunner, ExpressionTranslator
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.system.arrays import Array, StringArray, VariableArray
from psioncrib.runtime.system.objects import LibraryObject

_HANDLES = {name: 0xB9F6 + 0x400 * index for index, name in enumerate(support.ROM_LIBRARIES)}
CLASSES: dict[tuple[str, int], Callable[[ProcessState], LibraryObject]] = {
    (support.OLIB, 3): Array,
    (support.OLIB, 5): Array,
    (support.OLIB, 6): StringArray,
    (support.OLIB, 7): VariableArray,
    (support.OLIB, 8): VariableArray,
    (support.OPL, 1): ExpressionTranslator,
    (support.OPL, 2): ExpressionRunner,
}


def library_handle(process: ProcessState, name: bytes) -> int:
    """Return the handle of one of the ROM's libraries, or raise "File does not exist"."""
    is_later = Feature.LATER_SERVICES in process.machine.features
    wanted = decode(name).upper()
    if wanted not in (support.ROM_LIBRARIES if is_later else support.SERIES_3_LIBRARIES):
        process.note(f"{decode(name)} is a library of machine code, which is not supported")
        raise OplError(Err.NO_FILE)
    return _HANDLES[wanted]


def category_handle(process: ProcessState, category: int) -> int:
    """Return the handle of a library by its number, or "category". Only 0 exists: it is OPL.DYL."""
    if category:
        refuse(process, f"library number {category}")
    return _HANDLES[support.OPL]


def new_object(process: ProcessState, library: int, class_number: int) -> int:
    """Make an object, and return its handle."""
    name = next((each for each in _HANDLES if _HANDLES[each] == library & 0xFFFF), "a library")
    if (name, class_number) not in CLASSES:
        refuse(process, f"class {class_number} of {name}")
    made = CLASSES[name, class_number](process)
    process.memory.set_words(made.handle, library)
    process.objects[made.handle] = made
    return made.handle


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
