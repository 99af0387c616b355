"""The `decompile` command, which turns an OPO or OPA back into OPL source."""

from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

import click

from psioncrib.archive.member import Member, as_module
from psioncrib.archive.walking import find_members, is_batch
from psioncrib.cli.batch import ToolResult, run_batch
from psioncrib.cli.options import encoding_option, force_option
from psioncrib.cli.output import tell
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import counted
from psioncrib.formats.identify import PsionFile
from psioncrib.opl.decompiler import Decompilation, decompile_module
from psioncrib.printable import printable
from psioncrib.toolchain.decompiling import icon_name, shown_source, write_source
from psioncrib.toolchain.outputs import (
    STDOUT,
    Destination,
)

if TYPE_CHECKING:
    from psioncrib.opl.decompiler.verify import Comparison


class _Decompiled(NamedTuple):
    """The source of one program, and the results of --verify."""

    decompiled: Decompilation
    comparisons: "list[Comparison]"
    encoding: str


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    help="A file, or a folder, to write in code page 850 with CRLF. The icon goes beside it.",
)
@click.option("--verify", is_flag=True, help="Translate the source again, and compare.")
@force_option
@encoding_option
def decompile(
    files: tuple[str, ...], output: str | None, verify: bool, force: bool, encoding: str | None
) -> None:
    """Turn each OPO or OPA back into OPL source.

    A FILE is a program, a folder, zip or image that holds them, or - for standard input.
    """
    inputs = find_members(files, tell).inputs
    destination = None if output in (None, STDOUT) else Destination(output, inputs, force=force)

    def deliver(member: Member, made: _Decompiled) -> str | None:
        note: str | None
        if destination:
            place = destination.name or member.output_path.with_name(
                f"{member.output_path.stem}.OPL"
            )
            paths = write_source(destination, PurePath(place), made.decompiled)
            note = f"wrote {' and '.join(map(str, paths))}"
        else:
            if is_batch(inputs):
                click.echo(f"REM ==== {printable(member.label)} ====")
            source = made.decompiled.source(icon_name(member.output_path).name)
            click.echo(shown_source(source, made.encoding), nl=False)
            note = "-o also writes the icon" if made.decompiled.icon_file else None
        if made.comparisons and not is_batch(inputs):
            _tell_comparisons(made.comparisons)
        return note

    work = partial(_decompile, verify, destination is None)
    run_batch(inputs, work, deliver, to_stdout=destination is None, encoding=encoding)


def _tell_comparisons(comparisons: "list[Comparison]") -> None:
    """Print one line if every part is identical, and otherwise the verdict on each."""
    from psioncrib.opl.decompiler.verify import WHOLE_FILE

    if any(difference for _, difference in comparisons):
        for part, difference in comparisons:
            tell(f"verify: {part}: {difference or 'identical'}")
    elif (last := comparisons[-1].part).startswith(WHOLE_FILE):
        tell(f"verify: {last}: identical")
    else:
        tell(f"verify: {counted(len(comparisons), 'part')}: identical")


def _decompile(
    verify: bool, for_screen: bool, file: PsionFile, data: bytes
) -> ToolResult[_Decompiled]:
    module = as_module(file)
    if not module.procedures and not module.app:
        raise PsioncribError(module.damage[0] if module.damage else "there are no procedures")
    decompiled = decompile_module(module, for_screen=for_screen)
    comparisons: list[Comparison] = []
    if verify:
        from psioncrib.opl.decompiler import verify as verifying

        comparisons = verifying.verify(
            module, decompile_module(module) if for_screen else decompiled
        )
    failures = [
        f"not verified: {part} {difference}" for part, difference in comparisons if difference
    ]
    warnings = list(decompiled.warnings)
    if verify and not failures and not comparisons[-1].part.startswith(verifying.WHOLE_FILE):
        warnings.append("each part is identical, but not the lengths or padding around them")
    return ToolResult(_Decompiled(decompiled, comparisons, module.encoding), warnings, failures)
