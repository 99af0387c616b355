"""A hint, with its reasons."""

from dataclasses import dataclass

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.scoring import count, score_play, total
from psioncrib.cribbage.strategy.club import Club
from psioncrib.cribbage.view import View


@dataclass(frozen=True)
class Hint:
    cards: tuple[Card, ...]  # Two to throw, or one to play
    reasons: tuple[str, ...]  # Two to four sentences, of at most 40 characters


def hint(view: View) -> Hint:
    if view.starter is None:
        throw = Club().throw(view)
        kept = " ".join(card.label for card in view.hand if card not in throw)
        return Hint(throw, (f"That keeps {kept}.", "It is best for hand and box together."))
    card = Club().play(view)
    pile = (*view.pile, card)
    made = f"It makes {count(pile)} and scores {total(score_play(pile))}."
    return Hint((card,), (made, "It is best after the likely reply."))
