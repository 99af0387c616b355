"""Tells a procedure's statements from the junk that some authors added to defeat decompilers.

Junk lies where it never runs: after a GOTO, or behind a test that is always false. We cannot know
what a test will give, so junk is whatever does not read as whole statements.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from psioncrib.formats.procedure import Callee, Procedure
from psioncrib.opl.frame import call_offsets
from psioncrib.opl.instructions import (
    Data,
    Decoded,
    Instruction,
    UndecodableError,
    apply_to_stack,
    read_instruction,
)

Items = Sequence[Instruction | Data]


def readings(procedure: Procedure, decoded: Decoded) -> Iterator[Items]:
    """Yield ways to divide the code into statements and junk, those with least junk first."""
    items = decoded.items
    if procedure.missing_bytes and items and isinstance(items[-1], Data):
        items = items[:-1]
    if procedure.missing_bytes or not decoded.faults:
        yield _split_at_targets(items)
        # Junk that is never reached can happen to read as instructions.
        if any(isinstance(item, Instruction) and not item.reached for item in items):
            yield _split_at_targets(list(_only_reached(items)))
    if not procedure.missing_bytes:
        for whole_blocks in (False, True):
            scanned = _scan(procedure, whole_blocks=whole_blocks)
            if any(isinstance(item, Instruction) for item in scanned):
                yield _split_at_targets(scanned)


def _only_reached(items: Items) -> Iterator[Instruction | Data]:
    for reached, group in groupby(items, key=lambda item: getattr(item, "reached", False)):
        stretch = list(group)
        if reached:
            yield from stretch
        else:
            yield Data(stretch[0].offset, stretch[-1].end)


def _scan(procedure: Procedure, *, whole_blocks: bool) -> Items:
    """Read statements in order. After one that is damaged, go on at the nearest jump's target.

    With `whole_blocks`, the statements since the last jump count as junk too.
    """
    calls = call_offsets(procedure.globals, procedure.calls)
    items: list[Instruction | Data] = []
    targets = {len(procedure.code)}
    offset = block_start = 0  # `block_start` is the index in `items` after the last jump or target.
    while offset < len(procedure.code):
        if offset in targets:
            targets.remove(offset)
            block_start = len(items)
        limit = min(targets)
        statement = _read_statement(procedure, offset, limit, calls)
        if not statement:
            if whole_blocks and block_start < len(items):
                offset = items[block_start].offset
                del items[block_start:]
            items.append(Data(offset, limit))
            offset = limit
            continue
        items += statement
        offset = statement[-1].end
        if statement[-1].targets:
            targets.update(to for to in statement[-1].targets if to >= offset)
            block_start = len(items)
    return items


def _read_statement(
    procedure: Procedure, offset: int, limit: int, calls: dict[int, Callee]
) -> list[Instruction]:
    """Return the instructions of the statement at `offset`, or none if there is no whole one."""
    code = memoryview(procedure.code)[:limit]
    instructions: list[Instruction] = []
    stack: list[str] = []
    try:
        while stack or not instructions or instructions[-1].opcode.name == "TRAP":
            instruction = read_instruction(code, offset)
            apply_to_stack(instruction, calls, stack)
            if not all(0 <= to < len(procedure.code) for to in instruction.targets):
                return []
            instructions.append(instruction)
            offset = instruction.end
    except UndecodableError:
        return []
    return instructions


def _split_at_targets(items: Items) -> Items:
    """Cut junk wherever a jump leads into it, so that a label can stand there."""
    targets = {to for item in items if isinstance(item, Instruction) for to in item.targets}
    split: list[Instruction | Data] = []
    for item in items:
        if isinstance(item, Instruction):
            split.append(item)
            continue
        inside = [offset for offset in range(item.offset + 1, item.end) if offset in targets]
        split += (Data(*ends) for ends in pairwise([item.offset, *inside, item.end]))
    return split
