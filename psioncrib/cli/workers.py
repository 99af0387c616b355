"""Long jobs: on all cores, with a progress bar."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from psioncrib.cli.output import console, tell
from psioncrib.errors import PsioncribError
from psioncrib.printable import printable

T = TypeVar("T")
U = TypeVar("U")

MOST_WORKERS = 61  # Windows can wait on no more.


def cores() -> int:
    found = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(found or 1, MOST_WORKERS)


@contextmanager
def in_workers(
    work: Callable[[T], U], items: Sequence[T], workers: int, *, at_once: int = 1
) -> Iterator[Iterator[U]]:
    """The results, in order. `work`, the items and the results must pickle.

    A worker takes up to `at_once` items. Ctrl-C and errors wait for those that have been taken.
    """
    import signal
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    # Only this process answers Ctrl-C, so that there is one message and no traceback.
    pool = ProcessPoolExecutor(workers, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool.map(work, items, chunksize=max(1, min(at_once, len(items) // (workers * 8))))
    except BrokenExecutor as error:
        raise PsioncribError("a worker process was killed") from error
    finally:
        pool.shutdown(cancel_futures=True)


class Progress(NamedTuple):
    say: Callable[[str], None]  # Prints a message above the bar
    advance: Callable[[], None]


@contextmanager
def progress(total: int, unit: str, *, wanted: bool = True) -> Iterator[Progress]:
    """A bar on stderr, if that is a terminal."""
    if not (wanted and console(stderr=True).is_terminal):
        yield Progress(tell, lambda: None)
        return

    import rich.progress

    # No refresh thread: it is not safe to fork workers while one runs.
    bar = rich.progress.Progress(
        rich.progress.BarColumn(),
        rich.progress.MofNCompleteColumn(),
        unit,
        rich.progress.TimeRemainingColumn(),
        console=console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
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
