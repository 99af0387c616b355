"""Joins blocks with Python's loops and ifs, since it has no goto.

A jump that fits no such structure is *wild*: it sets `to` and leaves for an outer loop, which
chooses among the stretches of code that begin where wild jumps land. Error handlers and VECTOR's
labels are reached in the same way.
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from psioncrib.runtime.codegen.values import Line

# Python allows 20 loops and trys inside each other, and 100 levels in all.
_MAX_LOOPS, _MAX_INDENT = 10, 50
_ATTEMPTS = 6


@dataclass
class Block:
    """A run of statements with no jumps, and where control goes after it."""

    lines: list[Line] = field(default_factory=list)
    cost: int = 0
    offset: int | None = None  # The Q-code offset of the last instruction.
    onward: int | None = None  # The number of the block that runs next, if any does.
    test: str = ""  # The condition for going `onward` and not `otherwise`, or VECTOR's selector.
    otherwise: int = 0
    table: tuple[int, ...] = ()  # The blocks that VECTOR chooses among.
    handlers: tuple[int, ...] = ()  # The blocks that this one's ONERRs name.


class _Loop(NamedTuple):
    """A `while True` being written: its first block, the block after it, and its nesting."""

    head: int
    exit: int
    depth: int


def lay_out(blocks: list[Block]) -> list[Line]:
    """Return the blocks as the lines of one function's body."""
    _move_while_costs(blocks)
    entries = {0} | {to for block in blocks for to in (*block.table, *block.handlers)}
    # Each new entry cuts a stretch in two, which can make more jumps wild.
    for attempt in range(_ATTEMPTS + 1):
        layout = _Layout(blocks, sorted(entries))
        if layout.wild <= entries:
            break
        if attempt < _ATTEMPTS - 1:
            entries |= layout.wild
        else:  # The last attempt makes every block an entry, which always works.
            entries = set(range(len(blocks)))
    return layout.lines


def _move_while_costs(blocks: list[Block]) -> None:
    """Move the time charged for each WHILE's test into its body, to save a line of Python.

    The last test, which fails, is then not charged for.
    """
    for end, last in enumerate(blocks):
        if last.onward is None or last.onward >= end:
            continue
        head = blocks[last.onward]
        if head.test and head.otherwise == end + 1 and head.onward == last.onward + 1:
            blocks[head.onward].cost += head.cost
            head.cost = 0


class _Layout:
    """One attempt to write all blocks as Python `lines`, which also collects the `wild` jumps."""

    def __init__(self, blocks: list[Block], entries: list[int]) -> None:
        self._blocks = blocks
        # This lists the blocks that jump back to each block.
        self._back_edges: dict[int, list[int]] = {}
        for number, block in enumerate(blocks):
            otherwise = block.otherwise if block.test and not block.table else None
            for to in (block.onward, otherwise):
                if to is not None and to <= number:
                    self._back_edges.setdefault(to, []).append(number)
        self.lines: list[Line] = []
        self.wild: set[int] = set()
        self._wild_jumps = 0
        stretches = list(pairwise([*entries, len(blocks)]))
        handles = any(block.handlers for block in blocks)
        self._choose(stretches, 2 if handles else 1)
        if handles:
            self._wrap_with_handler()
        elif self._wild_jumps:
            self.lines[:0] = [Line("to = 0"), Line("while True:"), *self._turn(1)]
        else:
            self.lines = [line._replace(indent=line.indent - 1) for line in self.lines[1:]]

    def _wrap_with_handler(self) -> None:
        head = [Line("to = 0"), Line("handler = None"), Line("while True:"), *self._turn(1)]
        caught = ["if handler is None: raise", "core.err = error.code", "to = handler"]
        self.lines = [
            *head,
            Line("try:", None, 1),
            *self.lines,
            Line("except OplError as error:", None, 1),
            *(Line(text, None, 2) for text in [*caught, "clock.fuel -= 100"]),
        ]

    @staticmethod
    def _turn(indent: int) -> list[Line]:
        return [Line("if clock.fuel < 0: clock.turn()", None, indent)]

    def _emit(self, text: str, indent: int, offset: int | None = None) -> None:
        self.lines.append(Line(text, offset, indent))

    def _choose(self, stretches: list[tuple[int, int]], indent: int) -> None:
        if len(stretches) == 1:
            self._emit("to = None", indent)
            self._sequence(*stretches[0], None, None, indent)
            return
        half = len(stretches) // 2
        self._emit(f"if to < {stretches[half][0]:d}:", indent)
        self._choose(stretches[:half], indent + 1)
        self._emit("else:", indent)
        self._choose(stretches[half:], indent + 1)

    def _sequence(
        self, at: int, end: int, follow: int | None, loop: _Loop | None, indent: int
    ) -> None:
        """Write the blocks from `at` to before `end`. Running off their end leads to `follow`."""
        start = len(self.lines)
        onward: int | None = at
        while at < end:
            if onward is not None and onward != at:
                self._jump(onward, loop, indent)
            latches = self._back_edges.get(at, [])
            inside = bisect_left(latches, end)
            depth = loop.depth if loop else 0
            if inside and not (loop and loop.head == at) and depth < _MAX_LOOPS:
                onward = latches[inside - 1] + 1
                self._loop(_Loop(at, onward, depth + 1), loop, indent)
                at = onward
            else:
                at, onward = self._block(at, end, follow, loop, indent)
        if onward is not None and onward != follow:
            self._jump(onward, loop, indent)
        if len(self.lines) == start:
            self._emit("pass", indent)

    def _loop(self, loop: _Loop, outer: _Loop | None, indent: int) -> None:
        leaps = self._wild_jumps
        self._emit("while True:", indent)
        self.lines += self._turn(indent + 1)
        self._sequence(loop.head, loop.exit, loop.head, loop, indent + 1)
        if self._wild_jumps > leaps:
            self._emit(f"if to is not None: {'break' if outer else 'continue'}", indent)

    def _block(
        self, at: int, end: int, follow: int | None, loop: _Loop | None, indent: int
    ) -> tuple[int, int | None]:
        """Write one block. Return the next block to write, and the one to which control goes."""
        block = self._blocks[at]
        if block.cost:
            self._emit(f"clock.fuel -= {block.cost:d}", indent)
        self.lines += (line._replace(indent=line.indent + indent) for line in block.lines)
        if block.table:
            self._wild_jumps += 1
            self._emit(f"if 0 < {block.test} <= {len(block.table)}:", indent)
            self._emit(f"to = {(0, *block.table)}[{block.test}]", indent + 1)
            self._emit("break" if loop else "continue", indent + 1)
        elif block.test:
            other = self._within(block.otherwise, at, end, follow)
            if other and block.onward == at + 1 and indent < _MAX_INDENT:
                return self._if(at, other, end, follow, loop, indent)
            self._emit(f"if not {block.test}:", indent, block.offset)
            self._jump(block.otherwise, loop, indent + 1)
        return at + 1, block.onward

    def _if(
        self, at: int, other: int, end: int, follow: int | None, loop: _Loop | None, indent: int
    ) -> tuple[int, int | None]:
        block, last = self._blocks[at], self._blocks[other - 1]
        self._emit(f"if {block.test}:", indent, block.offset)
        join = None if last.test or other == end else last.onward
        after = None if join is None else self._within(join, other, end, follow)
        if after is None or other == at + 1:
            self._sequence(at + 1, other, block.otherwise, loop, indent + 1)
            return other, block.otherwise
        self._sequence(at + 1, other, join, loop, indent + 1)
        self._emit("else:", indent)
        self._sequence(other, after, join, loop, indent + 1)
        return after, join

    @staticmethod
    def _within(to: int, at: int, end: int, follow: int | None) -> int | None:
        """Return where a forward jump lands in the present run of blocks, or None if outside."""
        if at < to < end:
            return to
        return end if to == follow else None

    def _jump(self, to: int, loop: _Loop | None, indent: int) -> None:
        if loop and to in (loop.head, loop.exit):
            self._emit("continue" if to == loop.head else "break", indent)
        else:
            self.wild.add(to)
            self._wild_jumps += 1
            self._emit(f"to = {to:d}; {'break' if loop else 'continue'}", indent)
