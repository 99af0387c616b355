"""Translates a source file, and shows what is wrong with it as a compiler would."""

from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from psioncrib.cli.diagnostics import show_diagnostic
from psioncrib.cli.inputs import Input, read_bytes
from psioncrib.cli.output import tell
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING, counted
from psioncrib.formats.objectfile import MAX_SOURCE_NAME, ObjectFile, build_object_file
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator import ParsedLines, translate_text
from psioncrib.opl.translator.diagnostics import MAX_ERRORS, Diagnostic, TranslationError
from psioncrib.opl.translator.icons import check_icon
from psioncrib.opl.translator.neighbours import Neighbours, Tree, read_named
from psioncrib.opl.translator.source import decode_source
from psioncrib.opl.words import capitals


class Choices(NamedTuple):
    target: Target | None = None
    source_name: str | None = None
    encoding: str | None = None
    icon: Path | None = None
    defines: tuple[tuple[str, str], ...] = ()
    include_folders: tuple[Path, ...] = ()
    needs_icon: bool = True


class Built(NamedTuple):
    module: ObjectFile
    data: bytes
    listing: ParsedLines
    read: list[Path]  # The other files that went into it
    own_name: str  # The source name that it has, unless it is the original
    is_original: bool | None  # None if the source was not decompiled


class Attempt(NamedTuple):
    built: Built | None
    notes: list[str]
    diagnostics: list[Diagnostic]  # Warnings if it was built, and otherwise errors


def in_containers(inputs: Sequence[Input]) -> Tree:
    return Tree({PurePath(each.label): each.data for each in inputs if each.is_member})


def attempt(given: Input, choices: Choices, members: Tree) -> Attempt:
    """`members` are the files of any container that it is in. What is raised does not name it."""
    label = PurePath(given.label)
    folder = given.path.parent if given.path else label.parent if given.is_member else Path()
    neighbours = Neighbours(folder, members, choices.include_folders)

    def read_icon(name: str) -> bytes | None:
        if choices.icon:
            return check_icon(choices.icon.name, read_named(choices.icon))
        try:
            return neighbours.icon(name)
        except PsioncribError as error:
            if choices.needs_icon:
                raise
            notes.append(f"{error}, so it has no icon")
            return None

    def read_header(name: str, includer: str) -> tuple[str, str | bytes]:
        found, data = neighbours.header(name, includer)
        return found, decode_source(data, choices.encoding) if choices.encoding else data

    name = choices.source_name
    if name is None:
        name = (
            capitals(given.place.name)[:MAX_SOURCE_NAME]
            .encode(ENCODING, "replace")
            .decode(ENCODING)
        )
    notes: list[str] = []
    try:
        text = decode_source(read_bytes(given), choices.encoding, notes.append)
        made = translate_text(
            text,
            choices.target,
            name,
            read_icon,
            read_header=read_header,
            defines=dict(choices.defines),
            default_icon=choices.icon.name if choices.icon else None,
        )
    except TranslationError as error:
        return Attempt(None, notes, error.errors)
    module, is_original = made.module, None
    if choices.icon and not module.app:
        notes.append("--icon is not used, since the source has no APP")
    if made.fingerprint and choices.source_name is None:
        original = made.fingerprint.restore(module)
        module, is_original = original or module, original is not None
    read = [*neighbours.read, *filter(None, [choices.icon])]
    built = Built(module, build_object_file(module), made.listing, read, name, is_original)
    return Attempt(built, notes, made.warnings)


def report_or_raise(label: str, attempted: Attempt, outcome: str) -> Built:
    """Warnings and errors go to stderr. `outcome` ends the count of errors, which is raised."""
    built, notes, diagnostics = attempted
    for note in notes:
        tell(f"{label}: warning: {note}")
    for each in diagnostics:
        show_diagnostic(label, each, "warning" if built else "error")
    if built is None:
        more = ", and there may be more" if len(diagnostics) >= MAX_ERRORS else ""
        raise PsioncribError(f"{counted(len(diagnostics), 'error')}{more}; {outcome}")
    return built
