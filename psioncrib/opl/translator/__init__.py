"""Turns OPL source into an object file, byte for byte as the handheld's translator does.

lines -> preprocessed lines -> tokens -> syntax tree -> instructions -> procedures
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.formats import pic
from psioncrib.formats.objectfile import AppRecord, ObjectFile, embed_app
from psioncrib.formats.proctable import MAX_PROCEDURES, TOO_MANY
from psioncrib.opl import syntax as ast
from psioncrib.opl.fingerprint import Fingerprint
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator.diagnostics import Diagnostic, Origin, Report, SourceError, in_order
from psioncrib.opl.translator.icons import as_pic
from psioncrib.opl.translator.likely_errors import warn_of_likely_errors
from psioncrib.opl.translator.parser import parse
from psioncrib.opl.translator.procedures import translate_procedure
from psioncrib.opl.translator.remarks import appended_bytes, stated_target
from psioncrib.opl.translator.scope import Scope
from psioncrib.opl.translator.source import check_lines, needs_preprocessing, split_lines
from psioncrib.opl.words import MAX_EXT, MAX_LINES, MAX_PATH, capitals

if TYPE_CHECKING:
    from psioncrib.opl.translator.preprocessor.reader import Preprocessor, ReadHeader

_MAX_ICON = 32767  # In bytes.
ReadIcon = Callable[[str], bytes | None]  # Reads an icon by name. None means "build with no icon".


class ParsedLines(NamedTuple):
    """The lines that were parsed, after any preprocessing, and where each came from."""

    lines: list[str]
    origins: Sequence[Origin]  # Empty if the source was not preprocessed.


class Translation(NamedTuple):
    """A translated program. `fingerprint` is that of the file it was decompiled from, if any."""

    module: ObjectFile
    warnings: list[Diagnostic]
    listing: ParsedLines
    fingerprint: Fingerprint | None
    preprocessor: "Preprocessor | None"  # Kept so that the debugger can expand the source's macros.


def _no_header(name: str, includer: str) -> tuple[str, bytes]:
    raise PsioncribError(f"there is no {name}")


def translate_text(
    text: str,
    target: Target | None,
    source_name: str,
    read_icon: ReadIcon,
    *,
    read_header: "ReadHeader" = _no_header,
    defines: Mapping[str, str] | None = None,
    default_icon: str | None = None,
    opp: bool = False,
) -> Translation:
    """Translate a source. With no `target`, the source may state one. Raises TranslationError.

    `read_icon` is given the name in the ICON line, or else `default_icon`, and returns the file.
    `opp` says that the source is for the OPP preprocessor, as a file named .OPP is.
    """
    lines = split_lines(text)
    report = Report(lines)
    preprocessor: Preprocessor | None = None
    if opp:
        from psioncrib.opl.translator.preprocessor.opp import Opp

        preprocessor = Opp(read_header, source_name, target)
    elif needs_preprocessing(lines) or any(name in text for name in defines or ()):
        from psioncrib.opl.translator.preprocessor.hhtran import Hhtran

        preprocessor = Hhtran(read_header)
    if preprocessor:
        lines, report = preprocessor.run(lines, defines or {})
    if len(lines) > MAX_LINES:
        raise PsioncribError(f"longer than the limit of {MAX_LINES:,} lines, with its includes")
    check_lines(text, lines, report)
    target = target or stated_target(lines, report)
    appended = appended_bytes(lines, report)
    program = parse(lines, target, report)
    _check_procs(program.procs, report)
    scopes = [Scope() for _ in program.procs]
    procedures = tuple(
        translate_procedure(proc, scope, target, report)
        for proc, scope in zip(program.procs, scopes, strict=True)
    )
    if program.app and default_icon:
        program.app.settings.setdefault(
            "ICON", ast.Constant("str", default_icon, at=program.app.at)
        )
    embedded = _embed(program.app, target, read_icon, report) if program.app else ()
    report.raise_if_errors()
    warn_of_likely_errors(program, scopes, target, report)
    version = target.machine.version
    module = ObjectFile(
        source_name=source_name,
        translator_version=version,
        runtime_version=version,
        procedures=procedures,
        embedded=embedded,
        appended=appended,
    )
    return Translation(
        module,
        in_order(report.warnings),
        ParsedLines(lines, report.origins),
        Fingerprint.read(lines),
        preprocessor,
    )


def _check_procs(procs: list[ast.Proc], report: Report) -> None:
    if len(procs) > MAX_PROCEDURES:
        report.error(procs[MAX_PROCEDURES].at, TOO_MANY)
        report.raise_if_errors()
    firsts: dict[str, ast.Proc] = {}
    for proc in procs:
        if (first := firsts.setdefault(proc.name, proc)) is not proc and proc.name:
            report.error(proc.at, f"{proc.name.lower()}: is already defined, on {{}}", first.at)


def _embed(
    app: ast.AppBlock, target: Target, read_icon: ReadIcon, report: Report
) -> tuple[bytes, ...]:
    given = ast.APP_DEFAULTS | {word: each.value for word, each in app.settings.items()}
    extension, path = str(given["EXT"]), str(given["PATH"]).removesuffix("\\") + "\\"
    if target is not Target.S3:  # Later translators put these in capitals.
        extension, path = capitals(extension), capitals(path)
    for word, text, most in (("EXT", extension, MAX_EXT), ("PATH", path, MAX_PATH)):
        if len(text) > most:
            report.error(app.settings[word].at, f"{word} has at most {most} characters")
    icon = b""
    if named := app.settings.get("ICON"):
        with report.collecting_errors():
            icon = _icon(named, target, read_icon, report)
    if report.errors:
        return ()
    return embed_app(AppRecord(f"{app.name}.{extension}", path, int(given["TYPE"]) & 0xFFFF), icon)


def _icon(named: ast.Constant, target: Target, read_icon: ReadIcon, report: Report) -> bytes:
    try:
        if (found := read_icon(str(named.value))) is None:
            return b""
        icon = as_pic(found, grey=target.machine.grey)
    except PsioncribError as error:
        raise SourceError(named.at, str(error)) from error
    if len(icon) > _MAX_ICON:
        raise SourceError(named.at, f"the icon has {len(icon):,} bytes; the limit is {_MAX_ICON:,}")
    if not icon.startswith(pic.SIGNATURE):
        report.warn(named.at, "this is neither a PIC nor a PNG, so the machine will not show it")
    return icon
