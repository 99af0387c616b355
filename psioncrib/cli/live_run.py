"""Runs a program in a terminal or a desktop window."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from psioncrib.cli.running import Run, print_message
from psioncrib.displays.monitor import Monitor
from psioncrib.displays.terminal.session import TerminalUse
from psioncrib.errors import PsioncribError
from psioncrib.host.handheld import HandheldHost, HostKey
from psioncrib.host.live import open_monitor
from psioncrib.keys import Code
from psioncrib.printable import printable
from psioncrib.runtime.failure import Failure

_MIN_VISIBLE_SECONDS = 0.3  # A program that ends sooner than this cannot have been seen.
_TERMINAL_USE = TerminalUse(
    while_too_small="The program is waiting. Ctrl-C leaves it.",
    releases=True,
    without_one="try --plain, --keys or --display window",
    advice="For true pixels: --display window, or a terminal with sixel or kitty graphics",
)


def run_live(run: Run) -> Failure | None:
    with open_screen(run) as monitor:
        host = live_host(run, monitor)
        with host.hosting(run.start(host, **speaker_option(run))):
            failure = run.run()
        if host.screen and not failure and host.now() < _MIN_VISIBLE_SECONDS:
            run.note("it ended at once, and its screen with it: end it with GET, or try --plain")
    return failure


@contextmanager
def open_screen(run: Run) -> Iterator[Monitor]:
    """Open the terminal or window. While the terminal is in use, the run's messages wait."""
    display = run.flags.display
    with (
        _messages_held_back(run, wanted=display != "window" and sys.stderr.isatty()),
        open_monitor(run.program.machine, display, printable(run.label), _TERMINAL_USE) as monitor,
    ):
        yield monitor


def live_host(run: Run, monitor: Monitor) -> HandheldHost:
    """Return the host (the screen, keyboard and clock) for a run, with F6 to take screenshots."""

    def take_shot() -> str:
        try:
            return run.take_shot().name
        except PsioncribError as error:
            run.note(str(error))
            return "not saved"

    host = HandheldHost(monitor, date=run.flags.clock)
    host.real_speed = run.flags.speed == "real"
    host.own_keys[Code.F6] = HostKey("shot", take_shot)
    return host


def speaker_option(run: Run) -> dict[str, Any]:
    """Return the option that gives a process sound, if it is in a desktop window."""
    if run.flags.display != "window":
        return {}
    from psioncrib.displays.desktop.speaker import DesktopSpeaker

    return {"speaker": DesktopSpeaker()}


@contextmanager
def _messages_held_back(run: Run, *, wanted: bool) -> Iterator[None]:
    """If `wanted`, collect the run's messages, and print them when the block ends."""
    if not wanted:
        yield
        return
    with tempfile.SpooledTemporaryFile(1 << 20, "w+", encoding="utf-8", errors="replace") as kept:
        run.say = lambda line: print(printable(line), file=kept)
        try:
            yield
        finally:
            run.say = print_message
            kept.seek(0)
            for line in kept:
                run.say(line.removesuffix("\n"))
