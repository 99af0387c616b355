"""Translates a source file, and shows what is wrong with it as a compiler would."""

from pathlib import Path
from typing import NamedTuple

from psioncrib.cli.diagnostics import show_diagnostic
from psioncrib.cli.inputs import Input, read_bytes
from psioncrib.cli.output import tell
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING, counted
from psioncrib.formats.objectfile import MAX_SOURCE_NAME, ObjectFile, build_object_file
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator import translate_text
from psioncrib.opl.translator.diagnostics import MAX_ERRORS, TranslationError
from psioncrib.opl.translator.icons import find_icon, load_icon
from psioncrib.opl.translator.source import decode_source
from psioncrib.opl.words import capitals


class Built(NamedTuple):
    module: ObjectFile
    data: bytes
    text: str
    icons: list[Path]  # The other files that were read


def translate_input(
    given: Input,
    target: Target | None = None,
    source_name: str | None = None,
    encoding: str | None = None,
    *,
    outcome: str,
) -> Built:
    """Warnings and errors go to stderr. What is raised does not name the file.

    `outcome` ends the count of errors.
    """
    icons: list[Path] = []

    def read_icon(name: str) -> bytes:
        icons.append(find_icon(name, given.path.parent if given.path else Path()))
        return load_icon(icons[-1])

    def warn(warning: str) -> None:
        tell(f"{given.label}: warning: {warning}")

    if source_name is None:
        name = capitals(given.place.name)[:MAX_SOURCE_NAME]
        source_name = name.encode(ENCODING, "replace").decode(ENCODING)
    try:
        text = decode_source(read_bytes(given), encoding, warn)
        module, warnings = translate_text(text, target, source_name, read_icon)
        data = build_object_file(module)
    except TranslationError as error:
        for each in error.errors:
            show_diagnostic(given.label, each, "error")
        more = ", and there may be more" if len(error.errors) >= MAX_ERRORS else ""
        found = counted(len(error.errors), "error")
        raise PsioncribError(f"{found}{more}; {outcome}") from error
    for each in warnings:
        show_diagnostic(given.label, each, "warning")
    return Built(module, data, text, icons)
