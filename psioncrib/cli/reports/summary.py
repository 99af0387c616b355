"""The summary that ends a command that has worked on many files."""

from collections.abc import Sequence

from psioncrib.archive.member import Member
from psioncrib.cli.output import console, tell
from psioncrib.formats.common import counted
from psioncrib.printable import printable

CLEAN, WARNED, DAMAGED, FAILED = "done", "done, with warnings", "partly done", "failed"
UNPACKED, SKIPPED = "unpacked", "skipped"
STYLES = {CLEAN: "green", UNPACKED: "green", WARNED: "yellow", DAMAGED: "red", FAILED: "bold red"}

# The files' names under each result, such as "done" or "skipped: <cause>".
Tally = dict[str, list[str]]


def summarise(tally: Tally, inputs: Sequence[Member]) -> None:
    """Print one line if all the inputs came from one file, and otherwise a table."""
    first = inputs[0].chain[0].label
    if all(f"{member.label}/".startswith(f"{first}/") for member in inputs):
        _print_line(tally, first)
    else:
        _print_table(tally)


def first_few(items: Sequence[str], most: int) -> list[str]:
    """Return the first items, and then a count of the rest."""
    if len(items) <= most + 1:
        return list(items)
    return [*items[:most], f"and {len(items) - most:,} more"]


def _print_line(tally: Tally, label: str) -> None:
    parts = [f"{len(tally[verdict]):,} {verdict}" for verdict in STYLES if verdict in tally]
    for verdict in sorted(tally.keys() - STYLES.keys()):
        names = first_few([each.removeprefix(f"{label}/") for each in tally[verdict]], 1)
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
