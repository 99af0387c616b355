"""Finds IF, WHILE and DO among the jumps, and gives labels to the jumps that are left.

From Psion's translators, every conditional jump is an IF, a WHILE or an UNTIL, and these always
nest. They are found first. A GOTO then becomes an ELSE wherever that gives the same code.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from psioncrib.opl import syntax as ast
from psioncrib.opl.decompiler.flat import DecompileError, FlatJump, FlatStatement, count_jumps
from psioncrib.opl.words import MAX_NESTING


@dataclass(slots=True)
class _Block:
    """A run of statements. `end` is the offset after them, where an UNTIL, ELSE or ENDWH is."""

    parts: "list[FlatStatement | _Structure]"
    end: int

    @property
    def height(self) -> int:
        return max((part.height for part in self.parts if isinstance(part, _Structure)), default=0)


@dataclass(slots=True)
class _Structure:
    """An IF, WHILE or DO, which runs from `offset` up to `end`."""

    offset: int
    keyword: str
    end: int
    height: int  # How many structures deep it goes, itself included.
    # Conditions and their blocks, last first.
    arms: list[tuple[ast.Expression, _Block]] = field(default_factory=list)
    otherwise: _Block | None = None


def structure(flats: list[FlatStatement], end: int) -> list[ast.Statement]:
    """Return the statements as a tree. `end` is the offset after the last of them."""
    _aim_jumps(flats, end)
    top = _Nester(flats, end).block(0, len(flats), 0)
    return _Labeller(top).statements(top, {}, owns_end=True)


def _aim_jumps(flats: list[FlatStatement], end: int) -> None:
    """Check that each jump lands on a statement. Aim any jump past the end at the end."""
    offsets = {flat.offset for flat in flats}
    for flat in flats:
        if not isinstance(flat.statement, FlatJump):
            continue
        for place, to in enumerate(flat.statement.targets):
            if to >= end:
                flat.statement.targets[place] = end
            elif to not in offsets:
                raise DecompileError(f"a jump into the middle of a statement at {flat.offset:04X}")


def _destination(part: FlatStatement | _Structure | None, keyword: str) -> int | None:
    """Return the destination of `part` if it is a jump with this keyword, or else None."""
    statement = part.statement if isinstance(part, FlatStatement) else None
    if isinstance(statement, FlatJump) and statement.keyword == keyword:
        return statement.targets[0]
    return None


class _Nester:
    """Groups flat statements into structures. `place` and `stop` are indexes of statements."""

    def __init__(self, flats: list[FlatStatement], end: int) -> None:
        self._flats = flats
        self._offsets = [*(flat.offset for flat in flats), end]
        self._places = {offset: place for place, offset in enumerate(self._offsets)}
        self._jumps = count_jumps(flats)
        # Maps a DO's index to those of its UNTILs.
        self._untils: dict[int, list[int]] = defaultdict(list)
        for place, flat in enumerate(flats):
            if (to := _destination(flat, "unless")) is not None and to <= flat.offset:
                self._untils[self._places[to]].append(place)

    def block(self, place: int, stop: int, depth: int, *, in_do: bool = False) -> _Block:
        end = self._offsets[stop]
        return self._with_elses(self._parts(place, stop, depth), end, depth, end if in_do else None)

    def _parts(self, place: int, stop: int, depth: int) -> list[FlatStatement | _Structure]:
        if depth > MAX_NESTING:
            raise DecompileError(f"structures nested more than {MAX_NESTING} deep")
        parts: list[FlatStatement | _Structure] = []
        while place < stop:
            untils = self._untils.get(place, ())
            if found := bisect_right(untils, stop - 1):
                parts.append(self._do(place, untils[found - 1], depth))
            elif _destination(self._flats[place], "unless") is not None:
                parts.append(self._if_or_while(place, stop, depth))
            else:
                parts.append(self._flats[place])
                place += 1
                continue
            assert isinstance(parts[-1], _Structure)
            place = self._places[parts[-1].end]
        return parts

    def _condition(self, place: int) -> ast.Expression:
        statement = self._flats[place].statement
        assert isinstance(statement, FlatJump)
        return statement.value[0]

    def _do(self, place: int, until: int, depth: int) -> _Structure:
        body = self.block(place, until, depth + 1, in_do=True)
        arms = [(self._condition(until), body)]
        return _Structure(
            self._offsets[place], "DO", self._offsets[until + 1], body.height + 1, arms
        )

    def _if_or_while(self, place: int, stop: int, depth: int) -> _Structure:
        offset, to = self._offsets[place], _destination(self._flats[place], "unless")
        assert to is not None
        if not place < self._places[to] <= stop:
            return self._stray(place, to, depth)
        keyword, parts, end = "IF", self._parts(place + 1, self._places[to], depth + 1), to
        if parts and _destination(parts[-1], "GOTO") == offset:
            keyword, end = "WHILE", parts.pop().offset
        body = self._with_elses(parts, end, depth + 1, None)
        return _Structure(offset, keyword, to, body.height + 1, [(self._condition(place), body)])

    def _stray(self, place: int, to: int, depth: int) -> _Structure:
        """Return `IF condition :ELSE :GOTO label :ENDIF`, for a conditional jump that cannot nest.

        Psion's translators never make such a jump.
        """
        empty = self.block(place + 1, place + 1, depth + 1)
        empty.end = -1
        leave = _Block([FlatStatement(-1, FlatJump("GOTO", [to], []))], -1)
        arms = [(self._condition(place), empty)]
        return _Structure(self._offsets[place], "IF", self._offsets[place + 1], 1, arms, leave)

    def _with_elses(
        self, parts: list[FlatStatement | _Structure], end: int, depth: int, until: int | None
    ) -> _Block:
        """Give each IF its ELSE. This works backwards, so that an ELSE takes in finished parts."""
        ends = _else_ends(parts, end, until)
        # The parts that follow the current one, last first.
        later: list[FlatStatement | _Structure] = []
        count_from = {end: 0}  # For each offset, the number of parts that start there or beyond.
        must_stay = 0  # This many of `later` must stay out of an ELSE, or would nest too deeply.
        for part in reversed(parts):
            if isinstance(part, _Structure):
                if to := ends.get(part.offset):
                    after_else = count_from[to]
                    chained = after_else == len(later) - 1 and self._is_lone_if(later[-1])
                    if chained or must_stay <= after_else:
                        _add_else(part, _Block(later[after_else:][::-1], to), chained=chained)
                        del later[after_else:]
                if depth + part.height >= MAX_NESTING:
                    must_stay = len(later) + 1
            later.append(part)
            count_from[part.offset] = len(later)
        return _Block(later[::-1], end)

    def _is_lone_if(self, part: FlatStatement | _Structure) -> bool:
        """Return whether an IF can become an ELSEIF, which no other jump may lead to."""
        is_if = isinstance(part, _Structure) and part.keyword == "IF"
        return is_if and self._jumps[part.offset] == 1


def _else_ends(
    parts: list[FlatStatement | _Structure], end: int, until: int | None
) -> dict[int, int]:
    """Map the offset of each IF that can have an ELSE to where that ELSE would end.

    Of two that would overlap the first wins, as a GOTO leaves an ELSE oftener than it enters one.
    """
    starts = {end, *(part.offset for part in parts)}
    ends: dict[int, int] = {}
    limits = [end]
    for part in parts:
        while limits[-1] <= part.offset:
            limits.pop()
        if isinstance(part, FlatStatement) or part.keyword != "IF" or part.otherwise:
            continue
        body = part.arms[0][1].parts
        to = _destination(body[-1], "GOTO") if body else None
        is_continue = to == until and len(body) == 1
        if to in starts and part.offset < to <= limits[-1] and not is_continue:
            ends[part.offset] = to
            limits.append(to)
    return ends


def _add_else(first: _Structure, rest: _Block, *, chained: bool) -> None:
    body = first.arms[0][1]
    body.end, first.end = body.parts.pop().offset, rest.end
    if chained and isinstance(second := rest.parts[0], _Structure):
        second.arms.append(first.arms[0])
        first.arms, first.otherwise = second.arms, second.otherwise
        first.height = max(first.height, second.height)
    else:
        first.otherwise = rest
        first.height = max(first.height, rest.height + 1)


def _blocks(part: _Structure, exits: dict[int, str]) -> Iterator[tuple[_Block, dict[int, str]]]:
    """Yield a structure's blocks in order, each with the offsets that BREAK and CONTINUE reach."""
    for _, body in reversed(part.arms):
        if part.keyword != "IF":
            exits = {part.offset if part.keyword == "WHILE" else body.end: "CONTINUE"}
            exits[part.end] = "BREAK"
        yield body, exits
    if part.otherwise:
        yield part.otherwise, exits


class _Labeller:
    """Turns blocks into syntax, with a label wherever a GOTO, ONERR or VECTOR leads."""

    def __init__(self, top: _Block) -> None:
        wanted = sorted(set(self._targets(top, {})))
        self._labels = {offset: ast.Label(f"L{n}") for n, offset in enumerate(wanted, 1)}
        self._unplaced = dict(self._labels)

    def statements(
        self, block: _Block, exits: dict[int, str], *, owns_end: bool
    ) -> list[ast.Statement]:
        found: list[ast.Statement] = []
        for part in block.parts:
            if part.offset in self._unplaced:
                found.append(self._unplaced.pop(part.offset))
            if isinstance(part, _Structure):
                found.append(self._structure(part, exits))
            elif isinstance(part.statement, FlatJump):
                found.append(self._transfer(part.statement, exits))
            else:
                found.append(part.statement)
        if owns_end and block.end in self._unplaced:
            found.append(self._unplaced.pop(block.end))
        return found

    def _targets(self, block: _Block, exits: dict[int, str]) -> Iterator[int]:
        for part in block.parts:
            if isinstance(part, _Structure):
                for inner, inner_exits in _blocks(part, exits):
                    yield from self._targets(inner, inner_exits)
            elif isinstance(part.statement, FlatJump) and _destination(part, "GOTO") not in exits:
                yield from part.statement.targets

    def _structure(self, part: _Structure, exits: dict[int, str]) -> ast.Statement:
        bodies = [
            self.statements(block, inner_exits, owns_end=block.end != part.end)
            for block, inner_exits in _blocks(part, exits)
        ]
        conditions = [condition for condition, _ in reversed(part.arms)]
        arms = [ast.Branch(*pair) for pair in zip(conditions, bodies, strict=False)]
        if part.keyword == "IF":
            return ast.If(arms, bodies[-1] if part.otherwise else None)
        return ast.Loop(part.keyword, arms[0])

    def _transfer(self, transfer: FlatJump, exits: dict[int, str]) -> ast.Statement:
        if transfer.keyword == "GOTO" and transfer.targets[0] in exits:
            return ast.LoopJump(exits[transfer.targets[0]])
        labels = [self._labels[offset] for offset in transfer.targets]
        if transfer.keyword == "VECTOR":
            return ast.Vector(transfer.value[0], labels)
        return ast.Jump(transfer.keyword, labels[0] if labels else None)
