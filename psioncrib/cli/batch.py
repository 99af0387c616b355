"""Runs a file tool over its inputs on all cores, in order, and carries on after a bad file."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import click

from psioncrib.archive.member import Member
from psioncrib.archive.walking import is_batch
from psioncrib.cli.output import console
from psioncrib.cli.progress import progress
from psioncrib.cli.reports.summary import (
    CLEAN,
    FAILED,
    PARTLY_DONE,
    SKIPPED,
    STYLES,
    WARNED,
    first_few,
    summarise,
)
from psioncrib.cli.workers import cores, in_workers
from psioncrib.errors import PsioncribError
from psioncrib.formats.identify import ForeignFileError, PsionFile, WrongKindError

T = TypeVar("T")

MAX_WARNINGS = 20
# With fewer bytes of input than this, starting processes costs more than it saves.
PARALLEL_FROM = 100_000
_PROGRAM_SUFFIXES = (".opo", ".opa")


class ToolResult(NamedTuple, Generic[T]):
    """What a tool made of one file, and the problems that it met."""

    value: T
    warnings: Sequence[str] = ()
    damage: Sequence[str] = ()
    # Its row in the summary, such as "failed". If empty, `warnings` and `damage` decide the row.
    verdict: str = ""


class _Refusal(NamedTuple):
    """Why a file gave no result. It is returned, and not raised, so that the batch goes on."""

    reason: str
    # If the file is only of the wrong kind, and so is skipped, the cause that the summary gives.
    skipped_as: str = ""


# A `Work` function is given a parsed file and its bytes, and a `Job` is given the unread input.
# Both may run in another process, so they and their results must pickle. A `Deliver` function
# prints or writes one result, in this process. It may return a note, which is shown if there is
# only one input.
Work = Callable[[PsionFile, bytes], ToolResult[T]]
Job = Callable[..., ToolResult[T]]
Deliver = Callable[[Member, T], str | None]


def run_batch(
    inputs: Sequence[Member],
    work: Work[T],
    deliver: Deliver[T],
    *,
    to_stdout: bool,
    any_kind: bool = False,
    encoding: str | None = None,
    needs_result: bool = True,
) -> None:
    """Parse each input, do the work, and deliver the results in order.

    The exit status is 1 if a file failed or was damaged. With `needs_result`, it is 1 too if
    every file was skipped.
    """
    job = partial(_read_and_work, work, any_kind, encoding)
    run_jobs(inputs, job, deliver, to_stdout=to_stdout, needs_result=needs_result)


def run_jobs(
    inputs: Sequence[Member],
    job: Job[T],
    deliver: Deliver[T],
    *,
    to_stdout: bool = False,
    parallel_from: float | None = None,
    extras: Sequence[object] = (),
    needs_result: bool = True,
) -> None:
    """As `run_batch`, but `job` is given each member to read, and its item of any `extras`."""
    tasks: list[tuple[Any, ...]] = (
        list(zip(inputs, extras, strict=True)) if extras else [(each,) for each in inputs]
    )
    many = is_batch(inputs)
    tally: dict[str, list[str]] = defaultdict(list)
    # A bar under results that scroll past on the same screen would only flicker.
    bar = many and not (to_stdout and console().is_terminal)
    attempt = partial(_attempt, job, many)
    working: AbstractContextManager[Iterator[ToolResult[T] | _Refusal]]
    workers = min(cores(), len(inputs))
    if workers > 1 and _size(inputs) >= (parallel_from or PARALLEL_FROM):
        working = in_workers(attempt, tasks, workers, at_once=4)
    else:
        working = nullcontext(map(attempt, tasks))
    with working as outcomes, progress(len(inputs), "files", wanted=bar) as (say, advance):
        for member, outcome in zip(inputs, outcomes, strict=True):
            verdict, messages = _deliver_outcome(member, outcome, deliver, many)
            for message in messages:
                say(message)
            tally[verdict].append(member.label)
            advance()
    if many and tally:
        summarise(tally, inputs)
    all_skipped = tally.keys().isdisjoint(STYLES)  # Every verdict but "skipped" has a style.
    if not tally or (needs_result and all_skipped):
        raise PsioncribError("found no file that this command can use")
    if tally.keys() & {PARTLY_DONE, FAILED}:
        raise click.exceptions.Exit(1)


def is_failure(member: Member, error: PsioncribError) -> bool:
    """Return whether an error shows a bad file, and not just a good one of another kind."""
    if member.damage or not isinstance(error, WrongKindError):
        return True
    named_as_a_program = (
        member.output_path.suffix.lower() in _PROGRAM_SUFFIXES and not member.private
    )
    return named_as_a_program and isinstance(error, ForeignFileError)


def _read_and_work(
    work: Work[T], any_kind: bool, encoding: str | None, member: Member
) -> ToolResult[T]:
    file, data = member.parse(any_kind=any_kind, encoding=encoding)
    value, warnings, damage, _ = work(file, data)
    return ToolResult(value, [*file.warnings, *warnings], [*file.damage, *damage])


def _attempt(job: Job[T], many: bool, task: tuple[Any, ...]) -> ToolResult[T] | _Refusal:
    """Do one job, and turn any error into a refusal."""
    member: Member = task[0]
    try:
        result = job(*task)
        lost = [member.damage] if member.damage and member.damage not in result.damage else []
        return result._replace(damage=[*lost, *result.damage])
    except PsioncribError as error:
        if (
            member.found_by_search
            and isinstance(error, WrongKindError)
            and not is_failure(member, error)
        ):
            return _Refusal(str(error), error.cause)
        return _Refusal(member.damage or str(error))
    except Exception as error:
        if not many:
            raise
        return _Refusal(f"a fault in psioncrib, not in the file: {error!r}")


def _deliver_outcome(
    member: Member, outcome: ToolResult[T] | _Refusal, deliver: Deliver[T], many: bool
) -> tuple[str, list[str]]:
    """Deliver a result, and return its row of the summary and the messages to show."""
    if isinstance(outcome, _Refusal):
        if outcome.skipped_as:
            return f"{SKIPPED}: {outcome.skipped_as}", []
        return FAILED, [f"{member.label}: {outcome.reason}"]
    try:
        note = deliver(member, outcome.value)
    except PsioncribError as error:
        return FAILED, [f"{member.label}: {error}"]
    messages = [note] if note and not many else []
    messages += (f"{member.label}: warning: {w}" for w in first_few(outcome.warnings, MAX_WARNINGS))
    if outcome.damage:
        messages.append(f"{member.label}: {'; '.join(first_few(outcome.damage, 3))}")
        return FAILED if outcome.verdict == FAILED else PARTLY_DONE, messages
    return outcome.verdict or (WARNED if outcome.warnings else CLEAN), messages


def _size(inputs: Sequence[Member]) -> int:
    """Return the stored size of the inputs that a worker process could read for itself."""
    total = 0
    for member in inputs:
        if member.path:
            with suppress(OSError):
                total += member.path.stat().st_size
        elif member.entry and member.disk_file:
            total += member.entry.stored_size
    return total
