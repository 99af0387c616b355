"""The C-like preprocessor of HHTRAN, Psion's translator for the PC. See docs/opl.md."""

from psioncrib.opl.translator.preprocessor.hhtran.conditions import is_true
from psioncrib.opl.translator.preprocessor.hhtran.macros import NAME, Macros
from psioncrib.opl.translator.preprocessor.reader import DirectiveError, Preprocessor, ReadHeader


class Hhtran(Preprocessor):
    """The preprocessor for sources that use #define, #if or #include and are not named .OPP."""

    def __init__(self, read_header: ReadHeader) -> None:
        super().__init__(read_header)
        self._macros = Macros()

    def define(self, definition: str) -> None:
        self._macros.define(definition)

    def undefine(self, name: str) -> None:
        del self._macros[name]

    def is_defined(self, name: str) -> bool:
        return name in self._macros

    def macro_name(self, text: str) -> str | None:
        found = NAME.match(text)
        return found[0] if found else None

    def is_true(self, condition: str) -> bool:
        return is_true(condition, self._macros, self.warn)

    def expand(self, line: str) -> str:
        return self._macros.expand(line, self.warn)

    def other_directive(self, word: str, rest: str) -> None:
        if word == "pragma":
            raise DirectiveError("#pragma is not a directive here: for OPP, name the file .OPP")
        if word != "line":  # Our messages name the true line, so #line is ignored.
            known = "#define, #undef, #include, #if, #ifdef, #ifndef, #elseif, #else and #endif"
            raise DirectiveError(f"#{word} is not a directive: there are {known}")
