"""OPP, the shareware preprocessor that ran on the handheld, as its manual for 1.7 describes it."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import PureWindowsPath

from psioncrib.errors import PsioncribError
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator.diagnostics import Origin
from psioncrib.opl.translator.preprocessor.opp.constants import evaluate, numeral
from psioncrib.opl.translator.preprocessor.opp.extensions import Extensions
from psioncrib.opl.translator.preprocessor.opp.macros import WORD, Macros, quoted
from psioncrib.opl.translator.preprocessor.opp.structs import Structs
from psioncrib.opl.translator.preprocessor.reader import DirectiveError, Preprocessor, ReadHeader
from psioncrib.opl.translator.source import without_remark

# The built-in macros are those of OPP 1.7F on a Series 3a with ROM 3.22F.
_PREDEFINED = "OPP $17F", "Psion", "OsVersion $320F", "RomVersion $322F", "PsuType 3", "LcdType 11"
_SYSTEM_FOLDER = "\\OPP\\INCLUDE\\"
_TRANSLATORS = {"s3tran": Target.S3, "s3atran": Target.S3A, "watran": Target.WORKABOUT}
# These change only what OPP shows or when it stops, or they add code that never runs.
_HARMLESS_PRAGMAS = re.compile("no_revtran|stop_on|show_.*|check_procs|pause|font")


class Opp(Preprocessor):
    """The preprocessor for sources named .OPP."""

    def __init__(self, read_header: ReadHeader, source_name: str, target: Target | None) -> None:
        super().__init__(read_header)
        self._source_name = source_name
        self._structs = Structs()
        self._extensions = Extensions(self._structs)
        self._macros = Macros()
        for definition in _PREDEFINED:
            self.define(definition)
        if target is Target.S3:
            self.define("XTran")
        now = datetime.now()
        self.define(f'__DATE__ "{now:%b} {now.day} {now.year}"')
        self.define(f'__TIME__ "{now:%H:%M:%S}"')
        self._macros.add_built_in("__FILE__", None, lambda: quoted(self._file_name()))
        self._macros.add_built_in("__LINE__", None, lambda: str(self.report.origin(self.at).line))
        self._macros.add_built_in("__PROC__", None, lambda: quoted(self._extensions.procedure))
        self._macros.add_built_in("OPPEVAL", 1, lambda text: numeral(evaluate(text, self.warn)))
        self._macros.add_built_in("SIZEOF", 1, lambda name: str(self._structs.named(name).size))
        self._macros.add_built_in(
            "OFFSETOF", 2, lambda name, field: str(self._structs.named(name).field(field).offset)
        )

    def define(self, definition: str) -> None:
        self._macros.define(definition)

    def undefine(self, name: str) -> None:
        del self._macros[name]

    def is_defined(self, name: str) -> bool:
        return name in self._macros

    def macro_name(self, text: str) -> str | None:
        found = re.match(WORD, text)
        return found[0] if found else None

    def is_true(self, condition: str) -> bool:
        return evaluate(self._macros.expand(condition), self.warn) != 0

    def continuation(self, line: str) -> str:
        return re.sub(r"^[ \t]+", " ", line)

    def expand(self, line: str) -> str:
        code = without_remark(line)
        if self._extensions.skips(code):
            return ""
        if not code.strip():
            return "" if self._structs.is_open else line
        code = self._macros.expand(code)
        if self._structs.take_line(code, self.warn):
            return ""
        return self._extensions.to_opl(code)

    def expand_expression(self, text: str, procedure: str) -> str:
        self._extensions.return_to(procedure)
        return super().expand_expression(text, procedure)

    def read_source(self, lines: list[str]) -> None:
        try:
            first_header = self.read_header(f"{_SYSTEM_FOLDER}OPP_INIT.OPH", "")
        except PsioncribError:
            first_header = None
        try:
            if first_header:
                self.include(*first_header)
        except DirectiveError as error:
            raise PsioncribError(str(error)) from error
        super().read_source(lines)
        if self._structs.is_open:
            self.report.error(self.at, "a STRUCT has no ENDS")

    def find_header(self, name: str, includer: str, *, system: bool) -> tuple[str, str | bytes]:
        if not PureWindowsPath(name).suffix:
            name += ".OPH" if system else ".OPP"
        if system:
            # A source in \OPP has the system's headers in the folder INCLUDE beside it.
            for folder in (_SYSTEM_FOLDER, "INCLUDE\\"):
                with suppress(PsioncribError):
                    return self.read_header(folder + name, includer)
        return self.read_header(name, includer)

    def other_directive(self, word: str, rest: str) -> None:
        if word != "pragma":
            known = "#define, #undef, #include, #if, #ifdef, #ifndef, #elif, #else, #endif, #pragma"
            raise DirectiveError(f"#{word} is not a directive: OPP has {known}")
        pragma, value, *_ = [*rest.lower().split(), "", ""]
        if pragma == "pack" and value in ("1", "2", "4", "8"):
            self._structs.alignment = int(value)
        elif pragma == "translator" and value in _TRANSLATORS:
            self.lines.insert(0, f"REM Translate with --target {_TRANSLATORS[value]}")
            self.origins.insert(0, Origin("", 1))
        elif pragma == "debug":
            self.warn("#pragma debug is ignored: `psioncrib debug` needs no code of its own")
        elif pragma == "to_file":
            self.warn("#pragma to_file is ignored, since no source may choose where we write")
        elif pragma == "epoc32":
            raise DirectiveError("#pragma epoc32 is for the Series 5, not the Series 3")
        elif not _HARMLESS_PRAGMAS.fullmatch(pragma):
            raise DirectiveError(f"'{rest}' is not one of OPP's pragmas")

    def _file_name(self) -> str:
        """Return the name of the file being read, without its folders on this computer."""
        included = self.report.origin(self.at).file
        return PureWindowsPath(included).name.upper() if included else self._source_name
