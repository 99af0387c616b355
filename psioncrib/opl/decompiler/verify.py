"""Proves a decompilation, by translating it and comparing the result with the file."""

from dataclasses import fields
from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.procedure import Procedure
from psioncrib.opl.decompiler import Decompilation
from psioncrib.opl.translator import translate_text
from psioncrib.opl.translator.source import decode_source

WHOLE_FILE = "the whole file"


class Comparison(NamedTuple):
    """A procedure or other part of a file, and how it differs: "" if it came back the same."""

    part: str
    difference: str


def verify(module: ObjectFile, decompiled: Decompilation) -> list[Comparison]:
    """Compare each part. If the whole file comes back too, the last comparison says so."""
    try:
        source = decode_source(decompiled.for_machine("ICON.PIC"))
        made = translate_text(source, None, "", lambda _: module.icon_file)
    except PsioncribError as error:
        return [Comparison("source", f"does not translate: {error}")]
    restored = made.fingerprint and made.fingerprint.restore(made.module)
    again = restored or made.module
    pairs = zip(module.procedures, again.procedures, strict=True)
    comparisons = [Comparison(old.name, _difference(old, new)) for old, new in pairs]
    if module.embedded:
        comparisons.insert(0, _compare("icon and APP record", module.embedded, again.embedded))
    if module.appended:
        comparisons.append(_compare("appended data", module.appended, again.appended))
    old, new = _versions(module), _versions(again)
    if old != new:
        comparisons.append(Comparison("header", f"has the versions {old}, not {new}"))
    if restored and made.fingerprint:
        comparisons.append(Comparison(f"{WHOLE_FILE}, SHA-256 {made.fingerprint.sha256}", ""))
    return comparisons


def _compare(part: str, old: object, new: object) -> Comparison:
    return Comparison(part, "" if old == new else "differs")


def _versions(module: ObjectFile) -> str:
    return f"{module.format_version}/{module.translator_version:04X}/{module.runtime_version:04X}"


def _difference(old: Procedure, new: Procedure) -> str:
    names = [
        each.name.replace("_", " ")
        for each in fields(Procedure)
        if each.compare and getattr(old, each.name) != getattr(new, each.name)
    ]
    return f"differs in {', '.join(names)}" if names else ""
