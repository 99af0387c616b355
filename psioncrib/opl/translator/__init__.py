"""OPL source to an object file, byte for byte as the handheld's translator makes it.

lines -> tokens -> syntax tree -> instructions -> procedures
"""

from collections.abc import Callable
from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.formats import pic
from psioncrib.formats.objectfile import AppRecord, ObjectFile, embed_app
from psioncrib.formats.proctable import MAX_PROCEDURES, TOO_MANY
from psioncrib.machines import S3, S3A
from psioncrib.opl import syntax as ast
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator.diagnostics import Diagnostic, Report, SourceError
from psioncrib.opl.translator.directions import appended_bytes, stated_target
from psioncrib.opl.translator.icons import as_pic
from psioncrib.opl.translator.parser import parse
from psioncrib.opl.translator.procedures import translate_procedure
from psioncrib.opl.translator.scope import Scope
from psioncrib.opl.translator.source import read_lines
from psioncrib.opl.words import MAX_EXT, MAX_PATH, capitals, foreign_keyword

_MAX_ICON = 32767


class Translation(NamedTuple):
    module: ObjectFile
    warnings: list[Diagnostic]


def translate_text(
    text: str, target: Target | None, source_name: str, read_icon: Callable[[str], bytes]
) -> Translation:
    """`read_icon` is given the name in an ICON line, and returns a PIC or a PNG.

    With no `target`, the source may state one. Raises TranslationError.
    """
    lines, report = read_lines(text)
    target = target or stated_target(lines, report)
    appended = appended_bytes(lines, report)
    program = parse(lines, target, report)
    _check_procs(program.procs, report)
    scopes = [Scope() for _ in program.procs]
    procedures = tuple(
        translate_procedure(proc, scope, target, report)
        for proc, scope in zip(program.procs, scopes, strict=True)
    )
    embedded = _embed(program.app, target, read_icon, report) if program.app else ()
    report.check()
    shared = {each.name for procedure in procedures for each in procedure.globals}
    for symbol in (symbol for scope in scopes for symbol in scope.with_role("external")):
        if symbol.name not in shared and (needs := foreign_keyword(symbol.name, target)):
            report.warn(symbol.at, f"taken for an external variable, since {needs}")
    version = (S3 if target is Target.S3 else S3A).version
    module = ObjectFile(
        source_name=source_name,
        translator_version=version,
        runtime_version=version,
        procedures=procedures,
        embedded=embedded,
        appended=appended,
    )
    return Translation(module, sorted(report.warnings))


def _check_procs(procs: list[ast.Proc], report: Report) -> None:
    if len(procs) > MAX_PROCEDURES:
        report.error(procs[MAX_PROCEDURES].at, TOO_MANY)
        report.check()
    firsts: dict[str, ast.Proc] = {}
    for proc in procs:
        if (first := firsts.setdefault(proc.name, proc)) is not proc and proc.name:
            message = f"{proc.name.lower()}: is already defined, on line {first.at.line}"
            report.error(proc.at, message)


def _embed(
    app: ast.AppBlock, target: Target, read_icon: Callable[[str], bytes], report: Report
) -> tuple[bytes, ...]:
    given = ast.APP_DEFAULTS | {word: each.value for word, each in app.settings.items()}
    extension, path = str(given["EXT"]), str(given["PATH"]).removesuffix("\\") + "\\"
    if target is not Target.S3:
        extension, path = capitals(extension), capitals(path)
    for word, text, most in (("EXT", extension, MAX_EXT), ("PATH", path, MAX_PATH)):
        if len(text) > most:
            report.error(app.settings[word].at, f"{word} has at most {most} characters")
    icon = b""
    if named := app.settings.get("ICON"):
        with report.noting():
            icon = _icon(named, target, read_icon, report)
    if report.errors:
        return ()
    return embed_app(AppRecord(f"{app.name}.{extension}", path, int(given["TYPE"]) & 0xFFFF), icon)


def _icon(
    named: ast.Constant, target: Target, read_icon: Callable[[str], bytes], report: Report
) -> bytes:
    try:
        icon = as_pic(read_icon(str(named.value)), grey=target is not Target.S3)
    except PsioncribError as error:
        raise SourceError(named.at, str(error)) from error
    if len(icon) > _MAX_ICON:
        raise SourceError(named.at, f"the icon has {len(icon):,} bytes; the limit is {_MAX_ICON:,}")
    if not icon.startswith(pic.SIGNATURE):
        report.warn(named.at, "this is neither a PIC nor a PNG, so the machine will not show it")
    return icon
