"""Why one throw is better than another.

The *box* is the crib, and to *throw* is to discard two cards into it. A *show* is what a hand or
box counts after the play.
"""

from collections.abc import Sequence

from psioncrib.cribbage.coach.reasons import (
    Reason,
    Stake,
    Topic,
    facts_for,
    main_reasons,
    outweighed,
    with_reason,
)
from psioncrib.cribbage.strategy.throwing import ThrowSearch, ThrowValue
from psioncrib.cribbage.strategy.values import MoveValue

_LEAST_POINTS = 0.02  # A part of the deal must differ by this much to be mentioned.
_CUT_SHORT = 113  # From this score the play is often cut short, so mean pegging is not quoted.


class ThrowAnalysis(ThrowSearch):
    """The values of the 15 throws, best first, and the reasons for their order."""

    def gains(self, move: MoveValue) -> tuple[float, float]:
        """Return our mean points and theirs in this deal, leaving out their hand."""
        assert isinstance(move, ThrowValue)
        ours, theirs = self.pegged(move)
        if self.view.dealer:
            return move.hand + move.box + ours, theirs
        return move.hand + ours, move.box + theirs

    def reasons(self, best: MoveValue, other: MoveValue, stake: Stake) -> list[Reason]:
        assert isinstance(best, ThrowValue) and isinstance(other, ThrowValue)
        parts = self._parts(best, other, stake)
        drawbacks = [part._replace(weight=-part.weight) for part in parts if part.weight < 0]
        chosen = main_reasons([part for part in parts if part.weight > 0], drawbacks)
        hand_is_a_reason = any(each.topic is Topic.HAND and not each.is_drawback for each in chosen)
        if outweighed(chosen) and not hand_is_a_reason:
            chosen = with_reason(chosen, _range(best, other))
        return chosen

    def _parts(self, best: ThrowValue, other: ThrowValue, stake: Stake) -> list[Reason]:
        """Return the hand, the box and the pegging, each weighed by what its points are worth."""
        moves, name = (best, other), self.view.rules.box_name
        our_peg, their_peg, our_show, their_show = self._point_worths(moves, stake)
        owner, box_point = ("Your", our_show) if self.view.dealer else ("His", their_show)
        our_pegs, their_pegs = zip(*map(self.pegged, moves), strict=True)
        found = []
        for topic, words, figures, point in (
            (Topic.HAND, "Your hand averages", (best.hand, other.hand), our_show),
            (Topic.BOX, f"{owner} {name} averages", (best.box, other.box), box_point),
            (Topic.OUR_PEGGING, "You peg", our_pegs, our_peg),
            (Topic.THEIR_PEGGING, "He pegs", their_pegs, their_peg),
        ):
            gap = figures[0] - figures[1]
            if abs(gap) < _LEAST_POINTS:
                continue
            form = ".1f" if abs(gap) >= 0.1 else ".2f"
            text = f"{words} {figures[0]:{form}}, not {figures[1]:{form}}"
            facts = facts_for(topic, moves, figures)
            if topic is Topic.HAND and gap > 0 and best.least > other.least:
                text += f", and is sure of {best.least}"
            if topic not in (Topic.HAND, Topic.BOX) and max(self.view.scores) >= _CUT_SHORT:
                text, facts = f"{words} {'more' if gap > 0 else 'less'} with this hand", []
            found.append(Reason(topic, f"{text}.", facts, gap * point))
        return found

    def _point_worths(self, moves: Sequence[MoveValue], stake: Stake) -> list[float]:
        """Return what one more point is worth to us in: our pegging, theirs, our show, theirs."""
        if stake is Stake.POINTS:
            return [1, -1, 1, -1]

        def worth(pegged: tuple[int, int], shown: tuple[int, int]) -> float:
            skunk = stake is Stake.SKUNK
            return sum(self.worth_with(move, pegged, shown, skunk=skunk) for move in moves)

        none, ours, theirs = (0, 0), (1, 0), (0, 1)
        changes = (ours, none), (theirs, none), (none, ours), (none, theirs)
        now = worth(none, none)
        return [worth(*change) - now for change in changes]


def _range(best: ThrowValue, other: ThrowValue) -> Sequence[Reason]:
    """Return a reason from the least or most that the hands can count, if one is better."""
    if best.least > other.least:
        return [Reason(None, f"Your hand is sure of {best.least}, not {other.least}.")]
    if best.most > other.most:
        return [Reason(None, f"Your hand can reach {best.most}, not just {other.most}.")]
    return []
