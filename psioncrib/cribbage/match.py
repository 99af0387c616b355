"""Plays two players on the same deals with seats swapped, and adds up the results."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from psioncrib.cribbage.deals import whole_deals
from psioncrib.cribbage.game import Game, Phase
from psioncrib.cribbage.players import Player, next_move
from psioncrib.cribbage.rules import Rules, skunks
from psioncrib.cribbage.seeds import derived_number

PARTS = ("dealer_pegging", "dealer_hand", "box", "pone_pegging", "pone_hand")
_Z = statistics.NormalDist().inv_cdf(0.975)  # Standard errors on each side of a 95% interval


class Outcome(NamedTuple):
    """The result of one game. Players are numbered as in the match, whichever seat they had."""

    scores: tuple[int, int]
    first_dealer: int
    deals: Sequence[tuple[int, tuple[int, ...]]]  # The dealer, and the points of each of PARTS

    @property
    def winner(self) -> int:
        return int(self.scores[1] > self.scores[0])


class Estimate(NamedTuple):
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float


def play_game(game: Game, seated: Sequence[Player]) -> Game:
    """Play a game to its end, with a player for each seat, and return it."""
    while game.phase is not Phase.OVER:
        game.apply(next_move(seated[game.turn], game))
    return game


def play_pair(
    players: Sequence[Player],
    rules: Rules,
    seed: int,
    starts: Sequence[range] = (range(1), range(1)),
) -> list[Outcome]:
    """Play the same cards twice, with the seats swapped.

    The seed picks each seat's first score from its range in `starts`.
    """
    first, second = starts
    lot = derived_number(seed, "scores", len(first) * len(second))
    scores = first[lot % len(first)], second[lot // len(first)]
    outcomes = []
    for swap in (0, 1):
        game = Game(rules, seed, scores=scores)
        first_dealer = game.dealer ^ swap
        play_game(game, [players[swap], players[1 - swap]])
        deals = [
            (d ^ swap, (pegging[d], hands[d], box, pegging[1 - d], hands[1 - d]))
            for d, pegging, hands, box in whole_deals(game)
        ]
        outcomes.append(Outcome((game.scores[swap], game.scores[1 - swap]), first_dealer, deals))
    return outcomes


class MatchStatistics:
    """The statistics of a match. Results are for player 0 unless a player is named.

    The two games of a pair share their cards, so intervals take the pair as the sample.
    """

    def __init__(self, pairs: Sequence[Sequence[Outcome]]) -> None:
        self._pairs = pairs
        self.games = [outcome for pair in pairs for outcome in pair]

    def wins(self, player: int) -> int:
        return sum(game.winner == player for game in self.games)

    def skunks(self, player: int) -> int:
        return sum(game.winner == player and skunks(min(game.scores)) > 0 for game in self.games)

    @property
    def win_rate(self) -> Estimate:
        # Two imaginary pairs, one won and one lost, keep the interval from shrinking to nothing
        # when every pair ends alike (after Agresti and Coull).
        shares = [statistics.mean(game.winner == 0 for game in pair) for pair in self._pairs]
        rate, spread = statistics.fmean(shares), _spread([*shares, 0, 1], len(shares))
        return Estimate(rate, max(rate - spread, 0.0), min(rate + spread, 1.0))

    @property
    def margin(self) -> Estimate:
        """The mean lead in points at the end of a game."""
        leads = [[game.scores[0] - game.scores[1] for game in pair] for pair in self._pairs]
        means = [statistics.fmean(pair) for pair in leads]
        # If there is only one pair, the spread is taken from its two games.
        mean = statistics.fmean(means)
        spread = _spread(means if len(means) > 1 else leads[0], len(means))
        return Estimate(mean, mean - spread, mean + spread)

    @property
    def first_dealer_wins(self) -> float:
        return statistics.fmean(game.winner == game.first_dealer for game in self.games)

    def per_deal(self, player: int) -> dict[str, float | None]:
        """Return the player's mean for each of PARTS, or None if no deal was played out."""
        deals = [deal for game in self.games for deal in game.deals]
        means: dict[str, float | None] = {}
        for index, part in enumerate(PARTS):
            dealer = 1 - player if part.startswith("pone") else player
            made = [points[index] for dealt_by, points in deals if dealt_by == dealer]
            means[part] = statistics.fmean(made) if made else None
        return means


def _spread(sample: Sequence[float], size: int) -> float:
    """Return half the width of the 95% interval for a mean of `size` values like `sample`."""
    return float(_Z * statistics.stdev(sample) / size**0.5)
