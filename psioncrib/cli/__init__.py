"""The command line. The commands are in `commands/`, and what they share lies beside it."""

import atexit
import gc
import importlib
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from psioncrib import __version__
from psioncrib.cli.interrupts import on_interrupt, unwind_on_kill
from psioncrib.cli.streams import prepare_streams
from psioncrib.errors import PsioncribError, os_reason
from psioncrib.printable import printable

# Summaries live here so that --help imports no command.
SECTIONS = {
    "Cribbage": {
        "play": "Play the 1994 Psion game.",
        "score": "Count a hand, with every scoring combination.",
        "discard": "Rank the 15 throws from six cards.",
        "peg": "Rank the cards of a position in the play.",
        "review": "Compare each decision of a game with the best.",
        "train": "Five minutes of throws, counting, pegging or your own errors.",
        "stats": "Show your record and your progress.",
        "match": "Play two levels or engines against each other.",
        "engine": "Answer move requests, as JSON lines.",
    },
    "Series 3 files": {
        "dump": "Describe a file: header, icon, procedures and help text.",
        "text": "Print a program's dialogs, menus and help.",
        "icon": "Write an icon, picture or font as a PNG.",
        "disasm": "List a program's Q-code.",
        "decompile": "Turn an OPO or OPA back into OPL source.",
        "translate": "Turn OPL source into an OPO or OPA.",
        "convert": "Turn a PNG, WAV, CSV or Markdown file into a Psion's, or back.",
        "pack": "Make the image of a RAM or Flash pack from a folder.",
        "extract": "Turn a whole archive into ordinary files, with a catalogue.",
        "run": "Run an OPO, an OPA or OPL source.",
        "debug": "Step through an OPL program, and look at its variables.",
    },
}


def _tune_process() -> None:
    # Our arrays are small, so NumPy's threads would only slow its start and compete with our own
    # worker processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # This skips the garbage collection at exit, to save time.
    prepare_streams()


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
        return
    except BrokenPipeError:
        raise  # click ends quietly.
    except PsioncribError as error:
        message = str(error)
    except OSError as error:
        message = (f"{error.filename}: " if error.filename else "") + os_reason(error)
    click.echo(f"psioncrib: {printable(message)}", err=True)
    raise click.exceptions.Exit(1)


class Commands(click.Group):
    """Imports a command only when it is called, and reports bad input in one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in SECTIONS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(
            importlib.import_module(f"psioncrib.cli.commands.{cmd_name}"), cmd_name
        )
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(list(section.items()))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        found = super().resolve_command(ctx, args)  # The command's imports happen here.
        if not gc.isenabled():  # `__main__` has paused collection until now.
            gc.freeze()  # What the imports made is never garbage, and takes 20 ms to scan.
            gc.enable()
        # Until now Ctrl-C has ended the process at once. From here it raises KeyboardInterrupt.
        ctx.with_resource(on_interrupt(signal.default_int_handler, instead_of=signal.SIG_DFL))
        # The file tools clean up when killed. The cribbage commands are left to end at once, since
        # `match` would wait for an engine that hangs.
        if found[0] in SECTIONS["Series 3 files"]:
            ctx.with_resource(unwind_on_kill())
        return found

    def make_context(self, *args: Any, **options: Any) -> click.Context:
        _tune_process()
        with _one_line_errors():  # --help and --version write from here.
            return super().make_context(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with _one_line_errors():
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="psioncrib")
def main() -> None:
    """Psion Series 3 cribbage, and tools for the machine's OPL files."""
