"""Rebuilds a position in the play from as little as a player remembers of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from psioncrib.cribbage.cards import DECK, Card, CardError
from psioncrib.cribbage.protocol import ProtocolError, check_turns
from psioncrib.cribbage.strategy.search import PlayValue, rank_plays, wins_at_once
from psioncrib.cribbage.view import PlayedCard, View


def possible_views(view: View, played: Sequence[Card]) -> list[View]:
    """Return a copy of `view` for each way in which the players can have played `played`."""
    mine = 4 - len(view.hand)
    if not (view.hand and 0 <= mine <= len(played) <= mine + 4):
        raise CardError(
            f"you hold {len(view.hand)} and {len(played)} have been played, "
            "but each player has four cards"
        )
    found = []
    for places in combinations(range(len(played)), mine):
        plays = tuple(PlayedCard(place in places, card) for place, card in enumerate(played))
        i_led = not plays or plays[0].mine
        reading = replace(view, plays=plays, dealer=i_led == view.rules.dealer_leads)
        with suppress(ProtocolError):
            check_turns(reading)
            found.append(reading)
    return found


def rank_any_starter(view: View) -> list[PlayValue]:
    """Return what `rank_plays` does, averaged over the starters if the view has none."""
    if view.starter:
        return rank_plays(view)
    unseen = sorted(set(DECK) - view.seen)
    sums = {card: [0.0, 0.0, 0.0] for card in view.playable}
    for rank in {card.rank for card in unseen}:
        alike = [card for card in unseen if card.rank == rank]
        for value in rank_plays(replace(view, starter=alike[rank % len(alike)])):
            for place, figure in enumerate((value.points, value.chance, value.skunks)):
                sums[value.card][place] += figure * len(alike) / len(unseen)
    values = [PlayValue(card, *figures) for card, figures in sorted(sums.items(), reverse=True)]
    return sorted(values, key=lambda value: (not wins_at_once(view, value.card), -value.worth))
