"""The `run` command, which runs an OPL program."""

from typing import Any

import click

from psioncrib.cli.output import tell
from psioncrib.cli.run_flags import RunFlags, run_options
from psioncrib.cli.running import find_program, open_run
from psioncrib.launch.own_drive import own_drive


@click.command()
@run_options
@click.option("--where", is_flag=True, help="Print the folder that is its drive M, and do not run.")
def run(where: bool, **given: Any) -> None:
    """Run an OPO or OPA, or OPL source, as a Psion does.

    PROGRAM may also be a folder, zip or image that holds one, or a path through one, such as
    GAMES.ZIP/APP/GAME.OPA. An application opens DOCUMENT, and saves its changes there.

    What the program stores on drive M is kept for its next run. It can read the files that came
    with it, but writes only to its drives.
    """
    flags = RunFlags(**given)
    if where:
        _print_drive_m(flags)
        return
    with open_run(flags) as started:
        if flags.is_live:
            from psioncrib.cli.live_run import run_live

            failure = run_live(started)
        else:
            started.start_without_screen()
            failure = started.run()
    started.exit_if_failed(failure)


def _print_drive_m(flags: RunFlags) -> None:
    member, program = find_program(flags)
    if "M" in flags.drive_paths:
        click.echo(flags.drive_paths["M"].absolute())
        return
    with own_drive(member, program.module, tell) as folder:
        click.echo(folder.absolute())
    if not folder.exists():
        tell(f"{member.label} has saved nothing yet, so that folder is not there")
