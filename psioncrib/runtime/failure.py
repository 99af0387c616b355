"""An error that the program did not handle, and the calls that led to it."""

from collections.abc import Sequence
from traceback import walk_tb
from typing import TYPE_CHECKING, NamedTuple

from psioncrib.formats.objectfile import ObjectFile
from psioncrib.machines import Feature, Machine
from psioncrib.runtime.codegen.units import UNIT, CompiledProcedure
from psioncrib.runtime.errors import OplError, PanicError, error_text

if TYPE_CHECKING:
    from psioncrib.opl.translator.preprocessor.reader import Preprocessor

_LONGEST_PLACE = 31  # `place` is cut short near this many characters.


class ProgramSource(NamedTuple):
    """The source of a program that was translated for this run."""

    label: str
    lines: list[str]  # The lines after any preprocessing.
    origins: Sequence[tuple[str, int]]  # If preprocessed, each line's included file and number.
    module: ObjectFile  # The object file that it was translated to.
    preprocessor: "Preprocessor | None" = None  # This has the lines as typed, and their macros.


class Step(NamedTuple):
    """One procedure in a chain of calls, and the place that it had reached."""

    unit: CompiledProcedure
    offset: int | None  # The offset in the Q-code, or None if the procedure failed on entry.


class Failure(NamedTuple):
    """Why a program ended early, and where."""

    code: int | None  # The error's number, or None if the system ended the program.
    message: str
    name: str  # The name of a missing procedure, or of missing externals with commas between them.
    detail: str
    steps: tuple[Step, ...]  # The chain of calls, from the first procedure inwards.

    @classmethod
    def of(cls, error: OplError | PanicError | IndexError, machine: Machine) -> "Failure":
        units = [(frame.f_globals.get(UNIT), line) for frame, line in walk_tb(error.__traceback__)]
        steps = tuple(Step(unit, unit.offsets[line - 1]) for unit, line in units if unit)
        if isinstance(error, OplError):
            return cls(error.code, error_text(error.code, machine), error.name, error.detail, steps)
        if isinstance(error, PanicError):
            return cls(None, str(error), "", "", steps)
        # An IndexError is the program's fault only in the Python that was made from a procedure.
        if not units[-1][0]:
            raise error
        return cls(None, "an array runs past the end of memory", "", "", steps)

    @property
    def place(self) -> str:
        """The place for a message: MODULE\\PROC, then any names not found."""
        return self._with_names(self._procedure, _LONGEST_PLACE)

    def place_on_screen(self, machine: Machine) -> str:
        """Return the place as a machine's error screen has it."""
        procedure = self._procedure
        if Feature.MIXED_CASE_ERRORS in machine.features:
            procedure = "\\".join(part.capitalize() for part in procedure.split("\\"))
        return self._with_names(procedure, machine.longest_error_place)

    @property
    def _procedure(self) -> str:
        return self.steps[-1].unit.title if self.steps else ""

    def _with_names(self, place: str, longest: int) -> str:
        for name in filter(None, self.name.split(",")):
            if len(place) + len(name) >= longest:
                return f"{place}..."
            place += f",{name}"
        return place

    @property
    def summary(self) -> str:
        what = "stopped by the system" if self.code is None else f"error {self.code}"
        where = f" in {self.place}" if self.steps else ""
        detail = f" ({self.detail})" if self.detail else ""
        return f"{what}{where}: {self.message}{detail}"
