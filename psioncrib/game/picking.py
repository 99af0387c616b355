"""Choosing with the arrow keys: a card of the hand, or a place to cut the pack.

A *throw* is the two cards that are discarded to the crib. They are picked one at a time.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from psioncrib.cribbage.cards import Card
from psioncrib.keys import Code, Key
from psioncrib.ui.fields import RefusalError

RANK_KEYS = {key: rank for rank, key in enumerate("a23456789tjqk", 1)} | {"1": 10, "0": 10}
_PACKET = 5  # Up and Down move a cut by this many cards.


@dataclass
class Picker:
    """The cursor over the hand, drawn as a thick border. It skips a card already thrown."""

    hand: Sequence[Card] = ()
    cursor: int = 0
    thrown: Card | None = None
    _advised: Sequence[Card] = ()  # The cards of a hint, which the cursor goes to in turn

    def press(self, key: Key) -> Card | None:
        """Handle a key, and return the card that it picks, if any."""
        if key.code in (Code.LEFT, Code.RIGHT):
            self.step(-1 if key.code == Code.LEFT else 1)
        elif key.code in (Code.HOME, Code.END):
            self.cursor = -1 if key.code == Code.HOME else 0
            self.step(1 if key.code == Code.HOME else -1)
        elif rank := RANK_KEYS.get(key.char.lower()):
            onward = [*self.hand[self.cursor + 1 :], *self.hand[: self.cursor + 1]]
            alike = [card for card in onward if card.rank == rank and card != self.thrown]
            if not alike:
                exits = " (X exits)" if key.char.lower() == "q" else ""
                raise RefusalError(f"You hold no {Card(rank, 0).pip}{exits}")
            self._point_at(alike)
        elif key.code in (Code.ESC, Code.BACKSPACE, Code.DELETE):
            if not self.take_back():
                raise RefusalError("U undoes a move, and X exits")
        elif key.code == Code.ENTER:
            return self.hand[self.cursor]
        return None

    def step(self, by: int) -> None:
        """Move the cursor `by` cards, wrapping round and skipping a thrown card."""
        self.cursor = (self.cursor + by) % len(self.hand)
        if self.hand[self.cursor] == self.thrown:
            self.step(by or 1)

    def throw_first(self, card: Card) -> None:
        self.thrown = card
        if card in self._advised:
            self._point_at(self._advised)
        else:
            self.step(-1 if card == self.hand[-1] else 1)

    def advise(self, cards: Sequence[Card]) -> None:
        """Go to the first of a hint's cards, and to the other once that one is thrown."""
        self._advised = cards
        if self.thrown not in cards:
            self.take_back()
        self._point_at(cards)

    def take_back(self) -> bool:
        """Put the first card of a throw back in the hand, and return whether there was one."""
        card, self.thrown = self.thrown, None
        if card:
            self._point_at((card,))
        return card is not None

    def _point_at(self, cards: Sequence[Card]) -> None:
        self.cursor = self.hand.index(next(card for card in cards if card != self.thrown))


def moved_cut(place: int, size: int, key: Key) -> int:
    """Return where a key moves the cursor, from `place` in a pack of `size` cards."""
    moves: dict[int, int] = {
        **{Code.LEFT: -1, Code.RIGHT: 1, Code.DOWN: -_PACKET, Code.UP: _PACKET},
        **{Code.HOME: -size, Code.END: size},
    }
    return min(max(place + moves.get(key.code, 0), 0), size - 1)
