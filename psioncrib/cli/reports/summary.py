"""The summary that ends a command that has worked on many files."""

from collections.abc import Sequence
from pathlib import PurePath

from psioncrib.archive.member import Member
from psioncrib.cli.output import console, tell
from psioncrib.formats.common import counted
from psioncrib.printable import printable

CLEAN, WARNED, PARTLY_DONE, FAILED = "done", "done, with warnings", "partly done", "failed"
UNPACKED, SKIPPED = "unpacked", "skipped"
STYLES = {
    CLEAN: "green",
    UNPACKED: "green",
    WARNED: "yellow",
    PARTLY_DONE: "red",
    FAILED: "bold red",
}

# The files' names under each verdict, such as "done" or "skipped: <cause>".
Tally = dict[str, list[str]]


def summarise(tally: Tally, inputs: Sequence[Member]) -> None:
    """Print one line if all the inputs came from one file or folder, and otherwise a table."""
    outermost = inputs[0].chain[0]
    first = outermost.root or outermost.label
    if all(PurePath(member.label).is_relative_to(first) for member in inputs):
        _print_line(tally, first)
    else:
        _print_table(tally)


def first_few(items: Sequence[str], shown: int) -> list[str]:
    """Return the first `shown` items and a count of the rest, or all if only one would be left."""
    if len(items) <= shown + 1:
        return list(items)
    return [*items[:shown], f"and {len(items) - shown:,} more"]


def _print_line(tally: Tally, label: str) -> None:
    parts = [f"{len(tally[verdict]):,} {verdict}" for verdict in STYLES if verdict in tally]
    for verdict in sorted(tally.keys() - STYLES.keys()):
        inner = [PurePath(each).relative_to(label).as_posix() for each in tally[verdict]]
        names = first_few(inner, 1)
        parts.append(f"{len(tally[verdict]):,} {verdict} ({', '.join(names)})")
    tell(f"{label}: {counted(sum(map(len, tally.values())), 'file')}: {'; '.join(parts)}")


def _print_table(tally: Tally) -> None:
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
        named = [] if verdict in (CLEAN, UNPACKED) else first_few(labels, 3)
        which = Text("\n".join(map(printable, named)))
        table.add_row(f"{len(labels):,}", Text(verdict, STYLES.get(verdict, "dim")), which)
    table.caption = counted(sum(map(len, tally.values())), "file") + " in all"
    table.caption_justify = "left"
    console(stderr=True).print(table)
