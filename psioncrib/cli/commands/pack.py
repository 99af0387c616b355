"""The `pack` command, which makes the image of a pack (a Psion memory card) from a folder."""

from pathlib import Path

import click

from psioncrib.cli.output import tell
from psioncrib.cli.reports.summary import first_few
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import counted
from psioncrib.toolchain.outputs import check_unused, write_output
from psioncrib.toolchain.packing import BUILDERS, SIZES, make_pack

_TITLES = {"ram": "RAM", "flash": "Flash"}


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    required=True,
    metavar="IMAGE",
    help="The file to write.",
)
@click.option(
    "--kind",
    type=click.Choice(list(BUILDERS), case_sensitive=False),
    default="ram",
    show_default=True,
    help="MAME can write to a RAM pack, but only read a Flash one.",
)
@click.option(
    "--size",
    type=click.Choice(list(SIZES), case_sensitive=False),
    default="1M",
    show_default=True,
    metavar="SIZE",
    help=f"One of {', '.join(SIZES)}.",
)
@click.option("--force", is_flag=True, help="Replace IMAGE if it is there.")
def pack(folder: Path, output: Path, kind: str, size: str, force: bool) -> None:
    r"""Make the image of a pack that holds all the files in FOLDER, which becomes its root.

    The System screen looks for applications in \APP and other programs in \OPO. MAME takes the
    image as -ssd1, and `run` as --drive A=IMAGE.
    """
    if output.is_dir():
        raise PsioncribError(f"{output}: a folder, but -o names the file to write")
    made = make_pack(folder, kind, size, output)
    check_unused(output, made.image, force=force)
    write_output(output, made.image)
    if made.left_out:
        names = ", ".join(first_few([str(path) for path in made.left_out], 3))
        tell(f"left out links and hidden files: {names}")
    contents = f"{counted(made.file_count, 'file')} of {counted(made.content_size, 'byte')}"
    tell(f"wrote {output}: a {_TITLES[kind]} pack of {size}, with {contents}")
