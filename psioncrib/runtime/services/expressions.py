"""The objects of OPL.DYL, with which a program translates an expression once and runs it often.

One object translates an expression into a heap cell, and the program gives that cell to the other
to be run. A handheld puts Q-code in the cell. We put the expression's text there.
"""

from abc import abstractmethod

from psioncrib.runtime.errors import OplError
from psioncrib.runtime.services import refuse
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.system.objects import LibraryObject

_DEGREES = 0x8000
_TEXT, _CELL = 2, 6  # These are offsets in the translator's block of arguments.
_RESULT = 10  # This is an offset in the block of arguments of the object that runs it.


class _OplObject(LibraryObject):
    """An object of which only method 1 is supported."""

    def __init__(self, process: ProcessState) -> None:
        super().__init__(process)
        self._process = process

    def send(self, number: int, first: int, second: int, third: int) -> int:
        if number != 1:
            refuse(self._process, f"method {number} of an object of OPL.DYL")
        try:
            self._run(first, second, third)
        except OplError as error:
            return error.code
        return 0

    @abstractmethod
    def _run(self, first: int, second: int, third: int) -> None: ...


class ExpressionTranslator(_OplObject):
    """Checks the expression that a block points to, and gives the block a new heap cell for it."""

    def _run(self, block: int, second: int, third: int) -> None:
        text = self._memory.c_string(self._memory.word(block + _TEXT))
        self._process.evaluator.check(text)
        cell = self._allocate(len(text) + 1)
        self._memory.set_c_string(cell, text)
        self._memory.set_words(block + _CELL, cell)


class ExpressionRunner(_OplObject):
    """Evaluates the expression in a cell, and puts the result in a block."""

    def _run(self, flags: int, cell: int, block: int) -> None:
        text = self._memory.c_string(cell)
        result = self._process.evaluator.evaluate(text, degrees=bool(flags & _DEGREES))
        self._memory.set_real(block + _RESULT, result)
