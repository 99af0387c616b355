"""Runs long jobs on all cores, in processes that never outlive this one."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, TypeVar

from psioncrib.cli.interrupts import interrupts_held, on_interrupt
from psioncrib.errors import PsioncribError

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
U = TypeVar("U")

MOST_WORKERS = 61  # Windows cannot wait on more processes than this.
_AHEAD = 8  # The batches queued for each worker, so that a slow one does not leave the rest idle.

_cleanups: list[Callable[[], None]] = []
_starting = threading.Lock()


def cores() -> int:
    """Return how many worker processes are worth starting."""
    found = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(found or 1, MOST_WORKERS)


@contextmanager
def in_workers(
    work: Callable[[T], U], items: Sequence[T], workers: int, *, at_once: int = 1
) -> Iterator[Iterator[U]]:
    """Yield an iterator over the results, in order. `work`, items and results must pickle.

    A worker takes up to `at_once` items at a time. After Ctrl-C or an error, the items that workers
    have already taken are finished first.
    """
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    size = max(1, min(at_once, len(items) // (workers * _AHEAD)))

    def results() -> Iterator[U]:
        pending: deque[Future[list[U]]] = deque()
        for batch, start in enumerate(range(0, len(items), size)):
            # The first submissions start the workers.
            with interrupts_held() if batch < workers else nullcontext():
                pending.append(pool.submit(_work_through, work, items[start : start + size]))
            if len(pending) > workers * _AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()

    pool = ProcessPoolExecutor(workers, initializer=_begin_worker)
    try:
        yield results()
    except BrokenExecutor as error:
        raise PsioncribError("a worker process was killed") from error
    finally:
        # An interrupted shutdown would hang, so Ctrl-C now kills this process. Workers then exit
        # too.
        with on_interrupt(signal.SIG_DFL, instead_of=signal.default_int_handler):
            pool.shutdown(cancel_futures=True)


def for_worker(start: Callable[[], T], stop: Callable[[T], None]) -> T:
    """In a worker process, return the result of `start`, such as a child process.

    `stop` is called with that result when the worker ends, even if its parent has died.
    """
    with _starting:
        started = start()
        _cleanups.append(lambda: stop(started))
    return started


def _work_through(work: Callable[[T], U], items: Sequence[T]) -> list[U]:
    return [work(item) for item in items]


def _begin_worker() -> None:
    import multiprocessing.util

    # Only the parent answers Ctrl-C, so that there is one message and no traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda *_: _in_background(_abandon))
    multiprocessing.util.Finalize(None, _clean_up, exitpriority=0)
    _in_background(_exit_with_parent)


def _in_background(task: Callable[[], None]) -> None:
    threading.Thread(target=task, daemon=True).start()


def _exit_with_parent() -> None:
    """Wait for the parent process to end, and then end this worker."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        _abandon()


def _abandon() -> None:
    """Stop whatever this worker has started, and exit at once."""
    try:
        _clean_up()
    finally:
        os._exit(1)


def _clean_up() -> None:
    _starting.acquire()  # Never released, so that nothing more can start.
    for cleanup in _cleanups:
        cleanup()
