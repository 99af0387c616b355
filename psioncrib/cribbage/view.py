"""What one player may know when it is their turn."""

from dataclasses import dataclass
from typing import NamedTuple

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.rules import COUNT_LIMIT, Level, Rules
from psioncrib.cribbage.scoring import count


class PlayedCard(NamedTuple):
    """A card of the play, and whether the player who has this view played it."""

    mine: bool
    card: Card


@dataclass(frozen=True)
class View:
    """A position as one player sees it. `dealer` is whether that player owns the crib."""

    rules: Rules
    hand: tuple[Card, ...]  # The cards still held
    dealer: bool
    scores: tuple[int, int] = (0, 0)  # This player's score is first.
    discarded: tuple[Card, ...] = ()
    starter: Card | None = None
    plays: tuple[PlayedCard, ...] = ()  # Every card of this deal so far
    opponent: Level = Level.EXPERT  # The analysis expects the other player to play at this level.

    @property
    def pile(self) -> tuple[Card, ...]:
        """The cards played since the count was last zero."""
        pile: list[Card] = []
        for _, card in self.plays:
            if count(pile) + card.value > COUNT_LIMIT:
                pile = []
            pile.append(card)
        # A player who cannot go is asked for a card only once the count has started again.
        room = COUNT_LIMIT - count(pile)
        return tuple(pile) if any(card.value <= room for card in self.hand) else ()

    @property
    def playable(self) -> tuple[Card, ...]:
        room = COUNT_LIMIT - count(self.pile)
        return tuple(card for card in self.hand if card.value <= room)

    @property
    def forced(self) -> bool:
        """Whether there is a card to play but no choice. Suits do not count in the play."""
        return self.starter is not None and len({card.rank for card in self.playable}) == 1

    @property
    def kept(self) -> tuple[Card, ...]:
        """The player's cards, held and played, apart from the two discarded."""
        return (*self.hand, *(card for mine, card in self.plays if mine))

    @property
    def seen(self) -> set[Card]:
        cards = {*self.hand, *self.discarded, *(card for _, card in self.plays)}
        return cards | {self.starter} if self.starter else cards
