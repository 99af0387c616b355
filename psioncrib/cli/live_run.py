"""Runs a program in a terminal or a desktop window."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

import click

from psioncrib.displays.terminal.session import TerminalUse
from psioncrib.host.handheld import HandheldHost
from psioncrib.host.live import open_monitor
from psioncrib.machines import Machine
from psioncrib.printable import printable
from psioncrib.runtime.failure import Failure
from psioncrib.runtime.process import Process
from psioncrib.ui.program import Screen

_GLIMPSE = 0.3  # A program that ends within this many seconds was never seen.


_TERMINAL_USE = TerminalUse(
    while_too_small="The program is waiting. Ctrl-C leaves it.",
    releases=True,
    without_one="try --plain, --keys or --display window",
    advice="For true pixels: --display window, or a terminal with sixel or kitty graphics",
)


def run_live(
    make_process: Callable[..., Process],
    machine: Machine,
    label: str,
    display: str,
    start: datetime | None,
    *,
    real_speed: bool,
    trace: bool,
) -> tuple[Process, Failure | None, Screen | None]:
    """Open the display, run the program, and return its process, failure and last screen.

    `make_process` takes the host, and any further fields of `Setup`.
    """
    with (
        _held_back(wanted=display != "window" and sys.stderr.isatty()) as later,
        open_monitor(machine, display, printable(label), _TERMINAL_USE) as monitor,
    ):
        host = HandheldHost(monitor, date=start)
        host.real_speed = real_speed
        options: dict[str, object] = {}
        if later:
            options["note"] = lambda note: later(f"psioncrib: {label}: {note}")
            options["trace"] = later if trace else None
        if display == "window":
            from psioncrib.displays.desktop.speaker import DesktopSpeaker

            options["speaker"] = DesktopSpeaker()
        process = make_process(host, **options)
        with host.hosting(process):
            failure = process.run()
        if host.screen and not failure and host.now() < _GLIMPSE:
            process.note(
                "it ended at once, and its screen with it: end it with GET, or try --plain"
            )
    return process, failure, host.screen


@contextmanager
def _held_back(*, wanted: bool) -> Iterator[Callable[[str], None] | None]:
    """Yield a function that keeps lines for standard error until the screen has closed."""
    if not wanted:
        yield None
        return
    with tempfile.SpooledTemporaryFile(1 << 20, "w+", encoding="utf-8", errors="replace") as kept:
        try:
            yield lambda line: print(printable(line), file=kept)
        finally:
            kept.seek(0)
            for line in kept:
                click.echo(line, nl=False, err=True)
