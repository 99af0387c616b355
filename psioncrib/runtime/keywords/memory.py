"""PEEK, POKE and the heap."""

from psioncrib.runtime.core.heap import Heap
from psioncrib.runtime.core.memory import Memory, signed
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import keyword

keyword("PEEKW", on="memory", cost=25)(Memory.word)
keyword("PEEKF", on="memory", cost=40)(Memory.real)
keyword("PEEK$", on="memory", cost=60)(Memory.string)
keyword("POKEW", on="memory", cost=25)(Memory.set_words)
keyword("POKEF", on="memory", cost=40)(Memory.set_real)
keyword("POKE$", on="memory", cost=60)(Memory.set_string)
keyword("ALLOC", on="heap", cost=300)(Heap.allocate)


@keyword("PEEKB", on="memory", cost=25)
def peekb(memory: Memory, address: int) -> int:
    return memory.bytes[address]


@keyword("PEEKL", on="memory", cost=25)
def peekl(memory: Memory, address: int) -> int:
    return memory.number("long", address)


@keyword("POKEB", on="memory", cost=25)
def pokeb(memory: Memory, address: int, value: int) -> None:
    if not 0 <= value <= 0xFF:
        raise OplError(Err.ARGUMENTS)
    memory.bytes[address] = value


@keyword("POKEL", on="memory", cost=25)
def pokel(memory: Memory, address: int, value: int) -> None:
    memory.set_number("long", address, value)


@keyword("UADD", on=None, cost=25)
def uadd(a: int, b: int) -> int:
    return signed(a + b)


@keyword("USUB", on=None, cost=25)
def usub(a: int, b: int) -> int:
    return signed(a - b)


@keyword("REALLOC", on="heap", cost=400)
def realloc(heap: Heap, address: int, length: int) -> int:
    return heap.reallocate(address & 0xFFFF, length)


@keyword("ADJUSTALLOC", on="heap", cost=500)
def adjustalloc(heap: Heap, address: int, offset: int, change: int) -> int:
    return heap.adjust(address & 0xFFFF, offset & 0xFFFF, change)


@keyword("LENALLOC", on="heap")
def lenalloc(heap: Heap, address: int) -> int:
    return heap.length(address & 0xFFFF)


@keyword("FREEALLOC", on="heap", cost=300)
def freealloc(heap: Heap, address: int) -> None:
    heap.free(address & 0xFFFF)
