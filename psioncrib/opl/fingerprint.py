"""Keeps an object file's hash, source name and line numbers in remarks, for an exact rebuild."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from psioncrib.formats.common import ENCODING, FormatError, sha256
from psioncrib.formats.objectfile import ObjectFile, build_object_file
from psioncrib.machines import BY_VERSION

_REMARK = re.compile(r"(?i)\s*REM\s+@(sha256|source|lines|versions)\s+(.*?)\s*")
# These bytes of a name are written as %XX. Only plain ASCII is safe from editors, and a
# preprocessor would see a comment in /*.
_SPELT_OUT = re.compile(rb'[^ -~]|["%*]')
_NAME_IN_LINE, _NUMBERS_IN_LINE = 64, 12  # The most characters and numbers in one remark.


class Fingerprint(NamedTuple):
    """What an object file holds that its OPL does not say."""

    sha256: str
    stored_name: bytes  # The source file's name as it is stored, with any final zero.
    lines: tuple[int, ...]  # The line number of each procedure.
    versions: tuple[int, ...]  # The format, translator and runtime versions, or () if usual.

    @classmethod
    def of(cls, module: ObjectFile) -> "Fingerprint":
        versions = module.format_version, module.translator_version, module.runtime_version
        usual = any(versions == (1, version, version) for version in BY_VERSION)
        return cls(
            sha256(module.original),
            module.source_name.encode(ENCODING) + (b"\0" if module.zero_after_name else b""),
            tuple(procedure.line for procedure in module.procedures),
            () if usual else versions,
        )

    @classmethod
    def read(cls, lines: list[str]) -> "Fingerprint | None":
        """Return the fingerprint in a source's remarks, or None if it is missing or damaged."""
        found: dict[str, list[str]] = {"sha256": [], "source": [], "lines": [], "versions": []}
        for remark in filter(None, (_REMARK.fullmatch(line) for line in lines if "@" in line)):
            found[remark[1].lower()].append(remark[2])
        with suppress(ValueError):
            (digest,) = found["sha256"]
            name = "".join(part[1:-1] for part in found["source"]).encode("ascii")
            return cls(
                digest.lower(),
                re.sub(rb"%(..)", lambda code: bytes.fromhex(code[1].decode()), name),
                tuple(int(number) - 1 for number in " ".join(found["lines"]).split()),
                tuple(int(word, 16) for word in " ".join(found["versions"]).split()),
            )
        return None

    def remarks(self) -> list[str]:
        name, lines = self.stored_name, self.lines
        parts = (name[at : at + _NAME_IN_LINE] for at in range(0, len(name), _NAME_IN_LINE))
        spelt = (_SPELT_OUT.sub(lambda char: b"%%%02X" % char[0][0], part) for part in parts)
        rows = (lines[at : at + _NUMBERS_IN_LINE] for at in range(0, len(lines), _NUMBERS_IN_LINE))
        remarks = [
            "REM With these, psioncrib translate rebuilds the original file if no code is changed.",
            f"REM @sha256 {self.sha256}",
            *(f'REM @source "{part.decode()}"' for part in spelt),
            *(f"REM @lines {' '.join(str(line + 1) for line in row)}" for row in rows),
        ]
        if self.versions:
            remarks.append(f"REM @versions {' '.join(f'{n:04X}' for n in self.versions)}")
        return remarks

    def restore(self, module: ObjectFile) -> ObjectFile | None:
        """Put the fingerprint into a module. Return the result only if it has the original hash."""
        with suppress(ValueError, FormatError):
            pairs = zip(module.procedures, self.lines, strict=True)
            whole = replace(
                module,
                source_name=self.stored_name.removesuffix(b"\0").decode(ENCODING),
                zero_after_name=self.stored_name.endswith(b"\0"),
                procedures=tuple(replace(procedure, line=line) for procedure, line in pairs),
            )
            if self.versions:
                layout, translator, runtime = self.versions
                whole = replace(whole, format_version=layout, translator_version=translator)
                whole = replace(whole, runtime_version=runtime)
            if (
                whole.series_3a == module.series_3a
                and sha256(build_object_file(whole)) == self.sha256
            ):
                return whole
        return None
