"""Runs a file tool over its sources: on all cores, in order, and past any bad file."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import Generic, NamedTuple, TypeVar

import click

from psioncrib.cli.output import console
from psioncrib.cli.sources import Source, WrongKindError, is_batch, read_source
from psioncrib.cli.workers import cores, in_workers, progress
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import counted
from psioncrib.formats.identify import ForeignFileError, PsionFile
from psioncrib.printable import printable

T = TypeVar("T")

MAX_WARNINGS = 20
# Below this, starting processes costs more than it saves.
PARALLEL_FROM = 100_000
# In a folder a foreign file is skipped, unless its name promised an OPL program.
PROMISES = (".opo", ".opa")
CLEAN, WARNED, DAMAGED, FAILED = "done", "done, with warnings", "partly done", "failed"
STYLES = {CLEAN: "green", WARNED: "yellow", DAMAGED: "red", FAILED: "bold red"}


class Result(NamedTuple, Generic[T]):
    """What a tool made of a file, and its own problems to add to the file's."""

    value: T
    warnings: Sequence[str] = ()
    damage: Sequence[str] = ()


class _Refusal(NamedTuple):
    reason: str
    skipped: bool = False


# The work may run in another process, so it and its result must pickle. It is given the file's
# size. Delivery always runs in this one, and may return a note to show for a lone file.
Work = Callable[[PsionFile, int], Result[T]]
Deliver = Callable[[Source, T], str | None]


def run_batch(
    sources: Sequence[Source], work: Work[T], deliver: Deliver[T], *, to_stdout: bool
) -> None:
    """Exit 1 if a file failed or was damaged, or if none was of any use."""
    many = is_batch(sources)
    tally: dict[str, list[str]] = defaultdict(list)
    # A bar under results that scroll past on the same screen would only flicker.
    bar = many and not (to_stdout and console().is_terminal)
    attempt = partial(_attempt, work, many)
    working: AbstractContextManager[Iterator[Result[T] | _Refusal]]
    if (workers := min(cores(), len(sources))) > 1 and _worth_sharing(sources):
        working = in_workers(attempt, sources, workers, at_once=4)
    else:
        working = nullcontext(map(attempt, sources))
    with working as outcomes, progress(len(sources), "files", wanted=bar) as (say, advance):
        for source, outcome in zip(sources, outcomes, strict=True):
            verdict, messages = _settle(source, outcome, deliver, many)
            for message in messages:
                say(message)
            tally[verdict].append(source.label)
            advance()
    if many and tally:
        _summarise(tally)
    if not tally.keys() & STYLES.keys():
        raise PsioncribError("found no file that this command can use")
    if tally.keys() & {DAMAGED, FAILED}:
        raise click.exceptions.Exit(1)


def _attempt(work: Work[T], many: bool, source: Source) -> Result[T] | _Refusal:
    try:
        file, size = read_source(source)
        value, warnings, damage = work(file, size)
        return Result(value, [*file.warnings, *warnings], [*file.damage, *damage])
    except ForeignFileError as error:
        promised = source.place.suffix.lower() in PROMISES
        return _Refusal(str(error), source.in_folder and not promised)
    except WrongKindError as error:
        return _Refusal(str(error), source.in_folder)
    except PsioncribError as error:
        return _Refusal(str(error))
    except Exception as error:
        if not many:
            raise
        return _Refusal(f"a fault in psioncrib, not in the file: {error!r}")


def _settle(
    source: Source, outcome: Result[T] | _Refusal, deliver: Deliver[T], many: bool
) -> tuple[str, list[str]]:
    """Deliver a result. Returns its row of the summary, and what to say."""
    if isinstance(outcome, _Refusal):
        if outcome.skipped:
            return f"skipped: {outcome.reason.partition(': ')[0]}", []
        return FAILED, [f"{source.label}: {outcome.reason}"]
    try:
        note = deliver(source, outcome.value)
    except PsioncribError as error:
        return FAILED, [f"{source.label}: {error}"]
    messages = [note] if note and not many else []
    messages += (f"{source.label}: warning: {w}" for w in _some(outcome.warnings, MAX_WARNINGS))
    if outcome.damage:
        return DAMAGED, [*messages, f"{source.label}: {'; '.join(_some(outcome.damage, 3))}"]
    return WARNED if outcome.warnings else CLEAN, messages


def _some(items: Sequence[str], most: int) -> list[str]:
    if len(items) <= most + 1:
        return list(items)
    return [*items[:most], f"and {len(items) - most:,} more"]


def _worth_sharing(sources: Sequence[Source]) -> bool:
    total = 0
    for path in filter(None, (source.path for source in sources)):
        with suppress(OSError):
            if not path.is_file():
                return False  # A worker may not have the pipe that this names.
            total += path.stat().st_size
    return total >= PARALLEL_FROM


def _summarise(tally: dict[str, list[str]]) -> None:
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        Column("Files", justify="right"),
        "Result",
        Column("Which", overflow="fold"),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
    )
    skipped = sorted(tally.keys() - STYLES.keys())
    for verdict in [verdict for verdict in STYLES if verdict in tally] + skipped:
        labels = tally[verdict]
        which = "" if verdict == CLEAN else "\n".join(map(printable, _some(labels, 3)))
        table.add_row(f"{len(labels):,}", Text(verdict, STYLES.get(verdict, "dim")), Text(which))
    table.caption = counted(sum(map(len, tally.values())), "file") + " in all"
    table.caption_justify = "left"
    console(stderr=True).print(table)
