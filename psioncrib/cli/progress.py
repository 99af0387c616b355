"""A progress bar, for long jobs."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from psioncrib.cli.output import console, tell
from psioncrib.printable import printable


class Progress(NamedTuple):
    """The two things that a job can do to its progress bar."""

    say: Callable[[str], None]  # Prints a message above the bar.
    advance: Callable[[], None]


@contextmanager
def progress(total: int, unit: str, *, wanted: bool = True) -> Iterator[Progress]:
    """Show a bar on stderr, if that is a terminal."""
    if not (wanted and console(stderr=True).is_terminal):
        yield Progress(tell, lambda: None)
        return

    import rich.progress

    # `auto_refresh` is off because it starts a thread, which makes it unsafe to fork workers.
    bar = rich.progress.Progress(
        rich.progress.BarColumn(),
        rich.progress.MofNCompleteColumn(),
        unit,
        rich.progress.TimeRemainingColumn(),
        console=console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=True,
    )
    task = bar.add_task("", total=total)
    due = 0.0

    def say(message: str) -> None:
        bar.console.print(f"psioncrib: {printable(message)}", soft_wrap=True)

    def advance() -> None:
        nonlocal due
        bar.advance(task)
        if time.monotonic() >= due:
            bar.refresh()
            due = time.monotonic() + 0.1

    with bar:
        yield Progress(say, advance)
