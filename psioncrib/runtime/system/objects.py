"""What all the objects of the ROM's libraries have in common."""

from abc import ABC, abstractmethod

from psioncrib.runtime.core.context import Core
from psioncrib.runtime.errors import Err, OplError

_OBJECT_SIZE = 22


class LibraryObject(ABC):
    """An object that NEWOBJH has made. Its `handle` is the address of its cell on the heap."""

    def __init__(self, core: Core) -> None:
        """Raises "No system memory" if the heap is full."""
        self._memory, self._heap = core.memory, core.heap
        self.handle = self._allocate(_OBJECT_SIZE)
        self._memory.write(self.handle, bytes(_OBJECT_SIZE))

    @abstractmethod
    def send(self, number: int, first: int, second: int, third: int) -> int:
        """Call any method but 0, with three unsigned words, and return its result."""

    def destroy(self) -> None:
        """Give back the object's memory. This is method 0."""
        self._heap.free(self.handle)

    def _allocate(self, size: int) -> int:
        address = self._heap.allocate(size)
        if not address:
            raise OplError(Err.NO_MEMORY)
        return address
