"""The Series 3a's cache of procedures, which spares a call the cost of reading its file."""

from psioncrib.runtime.characters import encode
from psioncrib.runtime.codegen.costs import CACHED_CALL
from psioncrib.runtime.codegen.frames import loading_cost
from psioncrib.runtime.codegen.units import CompiledProcedure, Function
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.core.memory import CACHE_INDEX, Value
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.loader.modules import Modules

_SMALLEST = 2000  # The least size of a cache, in bytes
_RECORD = 32  # The index has this many bytes for each procedure.


def _entry_size(unit: CompiledProcedure) -> int:
    """Return the bytes of the cache that a procedure takes."""
    return len(unit.procedure.code) + _RECORD


class Cache:
    """Tracks which procedures the machine would have cached, and refunds their loading time."""

    def __init__(self, core: Core, modules: Modules) -> None:
        self._modules = modules
        self._core = core
        self._size = self._most = 0
        self._on = False
        # Each cached procedure's number of calls in progress. The most recently used is last.
        self._units: dict[CompiledProcedure, int] = {}

    def create(self, size: int, most: int) -> None:
        if self._size:
            raise OplError(Err.IN_USE)
        self._size = max(size, _SMALLEST)
        self._most = max(most, self._size)
        self.switch(True)

    def switch(self, on: bool) -> None:
        self._on = on and self._size > 0
        self._modules.wrap = self._wrap if self._on else None
        self._modules.forget_links()

    def tidy(self) -> None:
        self._units = {unit: running for unit, running in self._units.items() if running}

    def write_header(self, address: int) -> None:
        """Write the header that CACHEHDR gives. Records are in order from the latest used."""
        count, used = len(self._units), sum(map(_entry_size, self._units))
        idle = sum(_entry_size(unit) for unit, running in self._units.items() if not running)
        size = min(max(self._size, used), self._most)
        free = max(size - used, 0)
        sizes = self._most, size, free, idle
        # The header ends with offsets in the index, whose records count from 1.
        first_unused, newest, oldest = count + 1, min(count, 1), count
        offsets = first_unused * _RECORD, newest * _RECORD, oldest * _RECORD
        self._core.memory.set_words(address, self._index, count, *sizes, *offsets, *self._state)

    def write_record(self, address: int, offset: int) -> None:
        """Write the record that CACHEREC gives for the procedure at this offset in the index."""
        units, memory = list(reversed(self._units)), self._core.memory
        place = max(offset // _RECORD, 1) if offset >= 0 else len(units)
        memory.set_words(address, *[0] * 16, *self._state)
        if 0 < place <= len(units):
            unit = units[place - 1]
            older = (place + 1) * _RECORD if place < len(units) else 0
            newer = (place - 1) * _RECORD
            calls_in_progress = self._units[unit]
            memory.set_words(address, older, newer, calls_in_progress, 0, 0, 0, _entry_size(unit))
            memory.set_string(address + 14, encode(unit.procedure.name)[:15])
            memory.set_string(CACHE_INDEX, encode(unit.module.path.name))
            memory.set_words(address + 30, CACHE_INDEX)

    @property
    def _index(self) -> int:
        return CACHE_INDEX if self._size else 0

    @property
    def _state(self) -> tuple[int, int]:
        return self._index, self._on

    def _wrap(self, unit: CompiledProcedure, function: Function) -> Function:
        saving = loading_cost(unit.procedure) - CACHED_CALL

        def call(*arguments: Value) -> Value:
            running = self._units.pop(unit, None)
            self._units[unit] = (running or 0) + 1
            if running is None:
                self._make_room()
            else:  # Refund the time that the procedure will charge for reading its file.
                self._core.clock.fuel += saving
                self._core.clock.io_count -= 1
            try:
                return function(*arguments)
            finally:
                self._units[unit] -= 1

        return call

    def _make_room(self) -> None:
        used = sum(map(_entry_size, self._units))
        for unit in [unit for unit, running in self._units.items() if not running]:
            if used > self._most:
                used -= _entry_size(unit)
                del self._units[unit]
