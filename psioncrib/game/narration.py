"""Turns a game's events into an animation: a list of tables, and how long each stays up.

A *table* here is a snapshot of the card table: its cards, pegs and messages. A *call* is the
announcement of a score.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple, Unpack

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.game import Start
from psioncrib.cribbage.rules import GAME_HOLE, Rules
from psioncrib.cribbage.scoring import Combination, Kind, count, total
from psioncrib.game.scene import NAMES, OWNERS, YOU, Announcement, Pegs, Table, TableChanges

# The lengths of the pauses, in seconds at the "fast" speed setting
DEAL = 0.06
THINK = 0.55
READ = 0.6
STEP = 0.06

WINS = ("You win", "Psion wins")
_HEADINGS = {
    Kind.FIFTEEN: "Fifteens",
    Kind.PAIR: "Pairs",
    Kind.RUN: "Runs",
    Kind.FLUSH: "Flush",
    Kind.NOB: "His nob",
}


class AnimationStep(NamedTuple):
    """One frame of an animation, and how long it stays on the screen."""

    table: Table
    seconds: float | None  # With None, the table stays up until Enter is pressed.


class Narrator:
    """Animates events in order. `table` is how things stand after all of those so far."""

    def __init__(self, rules: Rules, start: Start) -> None:
        self.table = Table(rules.box_name, tuple(Pegs(0, score) for score in start.scores))
        self._by_hand = start.cutter is not None

    def animate(self, events: Sequence[ev.Event]) -> list[AnimationStep]:
        steps: list[AnimationStep] = []
        events = _with_calls_joined(events)
        for event, following in zip_longest(events, events[1:]):
            steps.extend(self._animate(event))
            if _ends_count(event) and not isinstance(following, ev.Won | ev.Pegged):
                steps.append(self._wait())
                self._set(calls=(), hand=(), tally=(), total=None, prompt="")
        return steps

    def _animate(self, event: ev.Event) -> Iterator[AnimationStep]:
        match event:
            case ev.Cut():
                yield from self._cut(event)
            case ev.Dealt():
                yield from self._deal(event)
            case ev.Thrown():
                yield from self._throw(event)
            case ev.Turned(starter):
                self._set(starter=starter, total=0)
                if self._by_hand:
                    cuts = "Psion cuts" if self.table.dealer == YOU else "You cut"
                    self._call(f"{cuts} {starter.label}", starter.label)
            case ev.Played():
                yield from self._play(event)
            case ev.Go(seat):
                self._call("You cannot go" if seat == YOU else "Psion says go", "Go")
                yield self._step(READ)
            case ev.Cleared():
                more = self.table.hand or self.table.psion_holds
                yield self._wait("The count starts again" if more else "Now for the show")
                self._set(pile=(), total=0 if more else None, calls=())
            case ev.Shown():
                yield from self._show(event)
            case ev.Pegged():
                yield from self._peg(event)
            case ev.Won(seat):
                loser = self.table.pegs[1 - seat].front
                self._set(prompt=f"{WINS[seat]}, {GAME_HOLE} to {loser}", waiting=True)

    def _cut(self, event: ev.Cut) -> Iterator[AnimationStep]:
        yours, psions = event.cards
        box = self.table.box_name
        stages = [(yours, None)] if self._by_hand else [(None, None), (yours, None)]
        for cut in stages:
            self._set(cut=cut, calls=(), prompt=f"Low card has the first {box}")
            yield self._step(READ)
        result = "a tie" if event.dealer is None else f"{OWNERS[event.dealer]} {box}"
        self._set(cut=event.cards, dealer=event.dealer)
        self._call(f"You cut {yours.label}, Psion {psions.label}: {result}")
        yield self._wait("Cut again" if event.dealer is None else self.table.prompt)

    def _deal(self, event: ev.Dealt) -> Iterator[AnimationStep]:
        self._set(cut=(), dealer=event.dealer, starter=None, prompt="")
        for dealt in range(7):
            self._set(hand=event.hands[YOU][:dealt], psion_holds=dealt)
            yield self._step(DEAL)

    def _throw(self, event: ev.Thrown) -> Iterator[AnimationStep]:
        if event.seat == YOU:
            kept = tuple(card for card in self.table.hand if card not in event.cards)
            self._set(hand=kept, calls=())
        else:
            yield self._step(THINK, prompt="Psion is throwing")
            self._set(psion_holds=4)

    def _play(self, event: ev.Played) -> Iterator[AnimationStep]:
        if event.seat == YOU:
            self._set(hand=tuple(card for card in self.table.hand if card != event.card), calls=())
        else:
            yield self._step(THINK, prompt="Psion to play")
            self._set(psion_holds=self.table.psion_holds - 1)
        pile = (*self.table.pile, event)
        self._set(pile=pile, total=count(play.card for play in pile))

    def _show(self, event: ev.Shown) -> Iterator[AnimationStep]:
        name = f"{OWNERS[event.seat].capitalize()} {self.table.box_name if event.box else 'hand'}"
        self._set(hand=event.cards, total=0, tally=(), calls=(), prompt=name)
        yield self._step(READ)
        for number, found in enumerate(event.combinations, 1):
            so_far = event.combinations[:number]
            words = _counted(found, total(so_far))
            self._set(tally=tally(so_far), total=total(so_far))
            yield self._step(READ, lit=frozenset(found.cards), calls=(Announcement(words, words),))
        worth = total(event.combinations)
        self._set(prompt="")
        if event.claim in (None, worth):
            self._call(f"{name} scores {worth or 'nothing'}")
        else:
            self._call(f"{name} holds {worth}, not {event.claim}")

    def _peg(self, event: ev.Pegged) -> Iterator[AnimationStep]:
        name = NAMES[event.seat]
        brief = f"{name} {event.points}"
        if event.source is ev.Source.MUGGINS:
            self._call(f"Muggins for {event.points}", f"Muggins {event.points}")
        elif event.source in (ev.Source.PLAY, ev.Source.HEELS):
            *first, last = (found.name for found in event.combinations)
            what = f"{', '.join(first)} and {last}" if first else last
            self._call(f"{name}: {what} for {event.points}", brief)
        if not event.points:
            return
        yield self._step(READ / 2)
        # The back peg leaps the front one, and walks on from there.
        start = self.table.pegs[event.seat].front
        for hole in range(start + 1, min(start + event.points, GAME_HOLE) + 1):
            pegs = list(self.table.pegs)
            pegs[event.seat] = Pegs(start, hole)
            self._set(pegs=tuple(pegs))
            yield self._step(STEP)

    def _set(self, **changes: Unpack[TableChanges]) -> None:
        self.table = replace(self.table, **changes)

    def _call(self, words: str, brief: str = "") -> None:
        self._set(calls=(*self.table.calls, Announcement(words, brief or words)))

    def _step(self, seconds: float, **passing: Unpack[TableChanges]) -> AnimationStep:
        return AnimationStep(replace(self.table, **passing), seconds)

    def _wait(self, prompt: str = "") -> AnimationStep:
        return AnimationStep(
            replace(self.table, prompt=prompt or self.table.prompt, waiting=True), None
        )


def tally(found: Sequence[Combination]) -> tuple[tuple[str, int], ...]:
    """Return a hand's points by kind of score, such as ("Fifteens", 4)."""
    kinds = dict.fromkeys(one.kind for one in found)
    return tuple(
        (_HEADINGS[kind], total(one for one in found if one.kind is kind)) for kind in kinds
    )


def _with_calls_joined(events: Sequence[ev.Event]) -> list[ev.Event]:
    """Make one call of a card's points and its go, as in "fifteen and last card for 3"."""
    joined: list[ev.Event] = []
    for event in events:
        last = joined[-1] if joined else None
        if isinstance(event, ev.Pegged) and isinstance(last, ev.Pegged) and not _ends_count(event):
            found = last.combinations + event.combinations
            joined[-1] = replace(last, points=total(found), combinations=found)
        else:
            joined.append(event)
    return joined


def _ends_count(event: ev.Event) -> bool:
    return isinstance(event, ev.Pegged) and event.source not in (ev.Source.PLAY, ev.Source.HEELS)


def _counted(found: Combination, so_far: int) -> str:
    """Return the call for a combination: "Fifteen 2", "Fifteen 4", "And a pair is 6"."""
    if found.kind is Kind.FIFTEEN:
        return f"Fifteen {so_far}"
    name = found.name if found.kind is Kind.NOB or "kind" in found.name else f"a {found.name}"
    words = f"{name} is {so_far}" if so_far == found.points else f"and {name} is {so_far}"
    return words.capitalize()
