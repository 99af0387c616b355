"""Rebuilds a position in the play from as little as a player remembers of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from psioncrib.cribbage.cards import Card, CardError
from psioncrib.cribbage.protocol import ProtocolError, check_turns
from psioncrib.cribbage.view import PlayedCard, View


def possible_views(view: View, played: Sequence[Card]) -> list[View]:
    """Return a copy of `view` (what we know) for each legal choice of who played which card."""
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
