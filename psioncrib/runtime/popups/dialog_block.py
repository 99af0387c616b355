"""The block of memory in which the machine describes the dialog that is being built.

Address $36 points to it. Programs POKE a flag in it to get a rule under any line.
"""

from collections.abc import Sequence

from psioncrib.runtime.core.memory import DIALOG_BLOCK, DIALOG_POINTER, EVENT_READER_BLOCK, Memory
from psioncrib.ui.fields import Field

# Up to seven lines' entries are at `_LINES`. With more, `_LINES` has a pointer to `_MORE_LINES`.
_LINES, _COUNT, _MORE_LINES = (DIALOG_BLOCK + at for at in (0x0A, 0x3D, 0x40))
_MOST_WITHIN = 7
_SIZE, _FLAGS = 6, 4  # The bytes in a line's entry, and the offset of its flags
_RULED = 4  # The flag for a rule
# The system's object that reads events, to which address $12 points, also has the block's address.
_SECOND_POINTER = EVENT_READER_BLOCK + 0x1E


class DialogBlock:
    """Keeps the block in step with the dialog being built, and reads the rules back from it."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._count = 0
        memory.set_words(DIALOG_POINTER, DIALOG_BLOCK)
        memory.set_words(_SECOND_POINTER, DIALOG_BLOCK)
        memory.bytes[_COUNT] = 0

    def add(self, *, rule: bool) -> None:
        memory = self._memory
        if self._count == _MOST_WITHIN:
            memory.write(_MORE_LINES, memory.read(_LINES, _MOST_WITHIN * _SIZE))
            memory.set_words(_LINES, _MORE_LINES)
        memory.bytes[_COUNT] = self._count = self._count + 1
        memory.set_words(self._flags(self._count - 1), _RULED if rule else 0)

    def apply(self, lines: Sequence[Field]) -> None:
        for number, line in enumerate(lines):
            line.rule = bool(self._memory.word(self._flags(number)) & _RULED)

    def close(self) -> None:
        self._memory.set_words(DIALOG_POINTER, 0)
        self._memory.set_words(_SECOND_POINTER, 0)

    def _flags(self, number: int) -> int:
        return (_MORE_LINES if self._count > _MOST_WITHIN else _LINES) + number * _SIZE + _FLAGS
