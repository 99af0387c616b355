"""OPP's STRUCT blocks, which give names to the parts of a block of memory."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from psioncrib.opl.translator.preprocessor.opp.constants import evaluate
from psioncrib.opl.translator.preprocessor.reader import DirectiveError

_FIELD = re.compile(r"(?P<stem>[^\W\d]\w*)(?P<suffix>[#%&$@]?)\s*(?:\((?P<sizes>.*)\))?")
# For each suffix: the bytes that a value takes, and the letter that ends PEEK and POKE for it.
_SIZES = {"#": 1, "%": 2, "@": 2, "&": 4, "": 8}
_ACCESS_LETTERS = {"#": "B", "%": "W", "@": "W", "&": "L", "": "F", "$": "$"}


class Field(NamedTuple):
    """A field of a STRUCT. `size` is that of one element, if the field is an array."""

    offset: int
    size: int
    is_array: bool
    access_letter: str  # What follows PEEK or POKE to access it, such as the W of PEEKW.


@dataclass
class Struct:
    """A declared STRUCT: its fields by `variable_key`, and its size in bytes."""

    name: str
    fields: dict[str, Field]
    size: int = 0

    def field(self, name: str) -> Field:
        try:
            return self.fields[variable_key(name)]
        except KeyError:
            raise DirectiveError(f"the STRUCT {self.name} has no field {name}") from None


def variable_key(name: str) -> str:
    """Return a name as it is looked up: in capitals, and with % for the pointer suffix @."""
    return name.strip().upper().replace("@", "%")


class Structs:
    """The STRUCTs that have been declared, and the one whose fields are being read."""

    def __init__(self) -> None:
        self.alignment = 1
        self._structs: dict[str, Struct] = {}
        self._open: Struct | None = None

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def named(self, name: str) -> Struct:
        try:
            return self._structs[name.strip().upper()]
        except KeyError:
            raise DirectiveError(f"there is no STRUCT called {name.strip()}") from None

    def take_line(self, line: str, warn: Callable[[str], None]) -> bool:
        """Read a line if it is part of a STRUCT block, and return whether it was."""
        line = line.strip()
        if self._open is None:
            heading = re.fullmatch(r"(?i)STRUCT\s+(\w+)", line)
            if heading:
                self._open = self._structs[heading[1].upper()] = Struct(heading[1], {})
            return heading is not None
        if line.upper() == "ENDS":
            self._open.size += -self._open.size % self.alignment
            self._open = None
        elif line:
            self._add_field(self._open, line, warn)
        return True

    def _add_field(self, struct: Struct, line: str, warn: Callable[[str], None]) -> None:
        found = _FIELD.fullmatch(line)
        if not found:
            raise DirectiveError("expected a field, such as count% or name$(20), or else ENDS")
        suffix, listed = found["suffix"], found["sizes"]
        sizes = [int(evaluate(size, warn)) for size in listed.split(",")] if listed else []
        if not all(size > 0 for size in sizes):
            raise DirectiveError("a field's sizes must be above 0")
        if suffix != "$":
            size = _SIZES[suffix]
            struct.size += -struct.size % min(size, self.alignment)
        elif sizes:
            size = 1 + sizes.pop()
        else:
            raise DirectiveError(f"a string needs its longest length: {found['stem']}$(20)")
        if len(sizes) > 1:
            raise DirectiveError("an array in a STRUCT has only one dimension")
        key = variable_key(found["stem"] + suffix)
        struct.fields[key] = Field(struct.size, size, bool(sizes), _ACCESS_LETTERS[suffix])
        struct.size += size * sizes[0] if sizes else size
