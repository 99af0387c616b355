"""The `debug` command, which runs an OPL program under the debugger."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from math import inf
from typing import Any, TextIO

import click

from psioncrib.cli.interrupts import on_interrupt
from psioncrib.cli.run_flags import RunFlags, run_options
from psioncrib.cli.running import Run, open_run
from psioncrib.debugger.prompt import Debugger
from psioncrib.host.plain import LineReader
from psioncrib.host.script import parse_script
from psioncrib.keys import Code
from psioncrib.runtime.failure import Failure

_DEFAULT_KEYS = "wait:600"


@click.command()
@run_options
def debug(**given: Any) -> None:
    """Run a program as `run` does, but stop before its first statement, and take commands.

    A built program is shown decompiled. The commands are pdb's: break, continue, step, next,
    return, print, where, up, down, list and quit; and watch, windows, screen and help.

    While the program has the screen, F4 breaks in. With no terminal, commands are read from
    standard input, and the program's keys come from --keys.
    """
    flags = RunFlags(**given)
    has_terminal = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
    if flags.is_live and not has_terminal and flags.display != "window":
        flags.keys = parse_script(_DEFAULT_KEYS)
    if has_terminal:
        with suppress(ImportError):  # Where readline exists, it gives the prompt a history.
            import readline  # noqa: F401
    with open_run(flags) as run:
        debugger = Debugger(run.program.source, None if has_terminal else _commands(), sys.stdout)
        failure = (
            _debug_live(run, debugger) if flags.is_live else _debug_without_screen(run, debugger)
        )
    if not failure and not debugger.has_quit:
        debugger.say("The program has ended.")
    run.exit_if_failed(failure)


def _commands() -> TextIO:
    """Return standard input with no read-ahead, since under --plain the program shares it."""
    return LineReader(sys.stdin.buffer if sys.stdin else io.BytesIO())


def _debug_without_screen(run: Run, debugger: Debugger) -> Failure | None:
    def interrupted(*_: object) -> None:
        """Stop at the next line. A second Ctrl-C, or one at the prompt, interrupts as usual."""
        if debugger.tracer.is_stopped or debugger.tracer.stop_depth == inf:
            raise KeyboardInterrupt
        debugger.tracer.stop_depth = inf

    debugger.process = run.start_without_screen(tracer=debugger.tracer, error_screen=False)
    with on_interrupt(interrupted, instead_of=signal.default_int_handler):
        return run.run()


def _debug_live(run: Run, debugger: Debugger) -> Failure | None:
    from psioncrib.cli.live_run import live_host, open_screen, speaker_option
    from psioncrib.host.handheld import HostKey
    from psioncrib.host.on_demand import OnDemandMonitor

    monitor = OnDemandMonitor(partial(open_screen, run))
    host = live_host(run, monitor)
    host.own_keys[Code.F4] = HostKey("debug", debugger.break_in)

    @contextmanager
    def pausing() -> Iterator[None]:
        if run.flags.display != "window":  # The prompt needs the terminal.
            monitor.close()
        with host.paused():
            yield

    debugger.pausing = pausing
    debugger.process = run.start(
        host, tracer=debugger.tracer, error_screen=False, **speaker_option(run)
    )
    with closing(monitor), host.hosting(debugger.process):
        return run.run()
