"""Translates source into an object file, for `translate`, `run` and the API alike."""

from collections.abc import Callable
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple

from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError, Warn
from psioncrib.formats.common import ENCODING
from psioncrib.formats.objectfile import MAX_SOURCE_NAME, ObjectFile, build_object_file
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator import ParsedLines, translate_text
from psioncrib.opl.translator.diagnostics import Diagnostic
from psioncrib.opl.translator.icons import check_icon
from psioncrib.opl.translator.source import decode_source
from psioncrib.opl.words import capitals
from psioncrib.toolchain.neighbours import ContainerIndex, Neighbours, read_named

if TYPE_CHECKING:
    from psioncrib.opl.translator.preprocessor.reader import Preprocessor


class BuildOptions(NamedTuple):
    """The flags of `translate`."""

    target: Target | None = None
    source_name: str | None = None
    encoding: str | None = None
    icon: Path | None = None
    defines: tuple[tuple[str, str], ...] = ()
    include_folders: tuple[Path, ...] = ()
    needs_icon: bool = True  # If False, an icon that cannot be read is only a warning.


class Build(NamedTuple):
    """A translated program."""

    module: ObjectFile
    data: bytes
    listing: ParsedLines  # The source lines as they were parsed, after any preprocessing.
    warnings: list[Diagnostic]
    # The name of this source. `module` stores it, unless the source was decompiled and builds
    # exactly the original again: then `module` has the original's source name.
    own_name: str
    # Whether it equals the file that its source was decompiled from. None if that was not checked.
    is_original: bool | None
    inputs: tuple[Path, ...] = ()  # The icon and included files that were read from disk.
    preprocessor: "Preprocessor | None" = None  # For the debugger. It cannot be pickled.


def build_text(
    text: str,
    options: BuildOptions,
    default_name: str,
    read_icon: Callable[[str], bytes | None],
    read_header: Callable[[str, str], tuple[str, str | bytes]],
) -> Build:
    """Translate text, given readers for its ICON and #include files. Raises TranslationError."""
    name = default_name if options.source_name is None else options.source_name
    made = translate_text(
        text,
        options.target,
        name,
        read_icon,
        read_header=read_header,
        defines=dict(options.defines),
        default_icon=options.icon.name if options.icon else None,
        opp=any(each.upper().endswith(".OPP") for each in (name, default_name)),
    )
    module, is_original = made.module, None
    if made.fingerprint and options.source_name is None:
        original = made.fingerprint.restore(module)
        module, is_original = original or module, original is not None
    data = build_object_file(module)
    return Build(
        module, data, made.listing, made.warnings, name, is_original, (), made.preprocessor
    )


def build_member(source: Member, options: BuildOptions, tree: ContainerIndex, warn: Warn) -> Build:
    """Translate a file, whose icon and included files are looked for near it.

    `tree` lists the files of any container, such as a zip, that the source is in.
    """
    folder: PurePath = PurePath(source.label).parent
    if source.path:
        folder = source.path.parent
    elif source.from_stream:
        folder = Path()
    neighbours = Neighbours(folder, tree, options.include_folders)

    def read_icon(name: str) -> bytes | None:
        if options.icon:
            neighbours.read.append(options.icon)
            return check_icon(options.icon.name, read_named(options.icon))
        try:
            return neighbours.icon(name)
        except PsioncribError as error:
            if options.needs_icon:
                raise
            warn(f"{error}, so it has no icon")
            return None

    def read_header(name: str, includer: str) -> tuple[str, str | bytes]:
        found, data = neighbours.header(name, includer)
        return found, decode_source(data, options.encoding) if options.encoding else data

    name = capitals(source.output_path.name)[:MAX_SOURCE_NAME].encode(ENCODING, "replace")
    text = decode_source(source.read(), options.encoding, warn)
    build = build_text(text, options, name.decode(ENCODING), read_icon, read_header)
    if options.icon and not build.module.app:
        warn("--icon is not used, since the source has no APP")
        neighbours.read.append(options.icon)
    return build._replace(inputs=tuple(neighbours.read))
