"""Replaces stored names that no source could hold, in the same way throughout a file."""

from itertools import count

from psioncrib.formats.objectfile import ObjectFile
from psioncrib.opl.opcodes import SUFFIXES, Target, type_of
from psioncrib.opl.words import MEMORY_NAMES, is_stored_name, keywords


class Names:
    """The names to write for one file, and a warning for each that had to be replaced."""

    def __init__(self, module: ObjectFile, target: Target) -> None:
        self.warnings: list[str] = []
        self.taken = module.stored_names()
        self._keywords = keywords(target)
        self._new: dict[tuple[str, str, str], str] = {}
        self._defined: set[str] = set()
        self._numbers = count(1)

    def procedure(self, name: str) -> str:
        return name if is_stored_name(name) else self._replace("procedure", name, type_of(name))

    def define(self, name: str) -> str:
        """Return the name for a PROC line. A duplicate is renamed, since calls reach the first."""
        new = self.procedure(name)
        if new in self._defined:
            new = self._fresh("procedure", type_of(name))
            self.warnings.append(f"a later procedure {name} is written as {new.lower()}:")
        self._defined.add(new)
        return new

    def variable(self, name: str, type_: str) -> str:
        is_valid = self._is_valid(name, type_) and name not in MEMORY_NAMES
        return name if is_valid else self._replace("variable", name, type_)

    def field(self, name: str, type_: str) -> str:
        return name if self._is_valid(name, type_) else self._replace("field", name, type_)

    def _is_valid(self, name: str, type_: str) -> bool:
        return is_stored_name(name) and type_of(name) == type_ and name not in self._keywords

    def _replace(self, kind: str, name: str, type_: str) -> str:
        if (kind, name, type_) not in self._new:
            new = self._new[kind, name, type_] = self._fresh(kind, type_)
            self.warnings.append(
                f"the {kind} '{name}' has no valid name, so is written {new.lower()}"
            )
        return self._new[kind, name, type_]

    def _fresh(self, kind: str, type_: str) -> str:
        stem = {"procedure": "PR", "variable": "V", "field": "FD"}[kind]
        names = (f"{stem}{number}{SUFFIXES[type_]}" for number in self._numbers)
        new = next(name for name in names if name not in self.taken)
        self.taken.add(new)
        return new
