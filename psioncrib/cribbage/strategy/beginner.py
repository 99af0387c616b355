"""The beginner, who knows the rules and makes the mistakes that new players make."""

import hashlib
from dataclasses import dataclass
from itertools import combinations

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.scoring import Kind, score_play, total
from psioncrib.cribbage.view import View


@dataclass(frozen=True)
class Beginner:
    """The weakest computer player. `seed` breaks its ties, and picks when it overlooks a run."""

    seed: int

    def throw(self, view: View) -> tuple[Card, Card]:
        """Keep the four cards that score most, with no thought for the starter or the crib."""
        hand = sorted(view.hand)

        def appeal(throw: tuple[Card, Card]) -> tuple[int, int]:
            kept = [card for card in hand if card not in throw]
            return points_in_sight(kept), self._pseudorandom(view, throw)

        return max(combinations(hand, 2), key=appeal)

    def play(self, view: View) -> Card:
        """Take any points that are spotted, and never think about the reply."""
        spots_runs = self._pseudorandom(view) % 3 > 0

        def appeal(card: Card) -> tuple[int, int]:
            found = score_play((*view.pile, card))
            seen = total(one for one in found if spots_runs or one.kind is not Kind.RUN)
            return seen, self._pseudorandom(view, (card,))

        return max(view.playable, key=appeal)

    def _pseudorandom(self, view: View, cards: tuple[Card, ...] = ()) -> int:
        """Return a number that looks random, but depends only on the seed and the position."""
        position = " ".join(map(str, (self.seed, view.scores, *sorted(view.hand), "/", *cards)))
        return int.from_bytes(hashlib.sha256(position.encode()).digest()[:4])


def points_in_sight(kept: list[Card]) -> int:
    """Return what four cards score with no starter, overlooking a fifteen of all four."""
    subsets = [subset for size in (2, 3) for subset in combinations(kept, size)]
    flush = 4 if len({card.suit for card in kept}) == 1 else 0
    return flush + sum(
        one.points
        for subset in subsets
        for one in score_play(subset)
        if len(one.cards) == len(subset) and (one.kind is not Kind.PAIR or len(subset) == 2)
    )
