"""The coach's answers: the moves in order, and why the best beats another.

A *view* is the game as one player sees it. To *throw* is to discard two cards to the crib. A
`Stake` is the measure that puts one move above another: the chance of winning, skunks or points. A
reason marked `is_drawback` counts against the better move.
"""

from collections.abc import Sequence
from functools import lru_cache

from psioncrib.cribbage.cards import Card, labels
from psioncrib.cribbage.coach.board import (
    LIKELY_ENDING,
    Analysis,
    is_double_skunk,
    needs,
    skunk_distance,
)
from psioncrib.cribbage.coach.pegging import PlayAnalysis
from psioncrib.cribbage.coach.reasons import Fact, Reason, Stake, Topic, facts_for, percents
from psioncrib.cribbage.coach.throwing import ThrowAnalysis
from psioncrib.cribbage.rules import GAME_HOLE
from psioncrib.cribbage.scoring import score_play, total
from psioncrib.cribbage.strategy.search import wins_at_once
from psioncrib.cribbage.strategy.throwing import ThrowValue
from psioncrib.cribbage.strategy.values import MoveValue
from psioncrib.cribbage.view import View

CLOSE = 0.003  # A move that loses less than this chance of winning is not an error.
# Reasons on these topics quote average points. None is for a reason that has no one topic.
_MEANS = (Topic.HAND, Topic.BOX, Topic.OUR_PEGGING, Topic.THEIR_PEGGING, None)


@lru_cache(maxsize=2)
def analysis_of(view: View) -> Analysis:
    return ThrowAnalysis(view) if len(view.hand) == 6 else PlayAnalysis(view)


@lru_cache(maxsize=256)  # A hint, feedback and a review may each ask about the same position.
def ranked(view: View) -> Sequence[MoveValue]:
    """Return every throw, or every card that can be played, with the best first."""
    return tuple(analysis_of(view).values)


def value_of(view: View, cards: Sequence[Card]) -> MoveValue:
    return next(value for value in ranked(view) if set(value.cards) == set(cards))


def stake(view: View, best: MoveValue, other: MoveValue) -> Stake | None:
    """Return the first measure in which two moves differ, or None if they are equally good."""
    found = next((each for each in Stake if best.shown[each] != other.shown[each]), None)
    if found is Stake.POINTS and analysis_of(view).endings(best).we_go_out >= 0.5:
        return None  # Points past the game hole are worth nothing.
    return found


def rivals(view: View, values: Sequence[MoveValue]) -> list[MoveValue]:
    """Return the moves worth comparing with the first of `values`, the most tempting first.

    In pegging, they are all the worse moves, with suits ignored. For a throw, they are the next
    best, and the one that keeps the most points in the hand.
    """
    best, *others = values
    by_ranks = {tuple(card.rank for card in each.cards): each for each in reversed(others)}
    worse = [each for each in others if each in by_ranks.values()]
    worse = [each for each in worse if stake(view, best, each) is not None]

    def points_in_sight(move: MoveValue) -> float:
        if isinstance(move, ThrowValue):
            return round(move.hand)
        return total(score_play((*view.pile, *move.cards)))

    greediest = max([best, *worse], key=points_in_sight)
    if isinstance(best, ThrowValue):
        worse = worse[:1]
    if greediest is not best:
        worse = [greediest, *(each for each in worse if each is not greediest)]
    return worse


def explain(view: View, best: MoveValue, other: MoveValue | None) -> list[Reason]:
    """Return the verdict on two moves, the reasons for it, and last any drawback of `best`."""
    if len(best.cards) == 1 and wins_at_once(view, best.cards[0]):
        return [Reason(None, "It wins the game.")]
    analysis, at_stake = analysis_of(view), stake(view, best, other) if other else None
    ends = analysis.endings(best)
    last_deal = ends.we_go_out + ends.they_go_out >= 0.5
    context = [needs(view, best, ends)] if last_deal and at_stake is not Stake.SKUNK else []
    verdict = _verdict(view, best, other, at_stake)
    if other is None or at_stake is None:
        return [verdict, *context]
    reasons = analysis.reasons(best, other, at_stake)
    if ending := _ending(analysis, best, other, at_stake):
        if ending.topic in (Topic.WE_PEG_OUT, Topic.THEY_PEG_OUT):
            # In a race to peg out, mean points are quoted only as a drawback.
            reasons = [each for each in reasons if each.is_drawback or each.topic not in _MEANS]
        context, reasons = [], [ending, *reasons]
    given = [each for each in reasons if not each.is_drawback]
    if not given:
        return [verdict, *context, Reason(None, "No one thing accounts for the difference.")]
    given = given[:2] + [each for each in given[2:] if each.topic is Topic.NOW]
    drawbacks = [each for each in reasons if each.is_drawback]
    return [verdict, *context, *given, *drawbacks]


def _verdict(
    view: View, best: MoveValue, other: MoveValue | None, at_stake: Stake | None
) -> Reason:
    """Return a sentence that gives the two moves' values, and the opponent's assumed level."""
    against = f"against {view.opponent.capitalize()}"
    if other is None or at_stake is None:
        equal = f"{labels(other.cards)} is as good." if other else "No choice is worse."
        fact = Fact(best.cards, Topic.WIN, best.chance)
        return Reason(None, f"Wins {best.chance:.1%} {against}. {equal}", [fact])
    if at_stake is Stake.SKUNK:
        return _skunk_verdict(view, best, other, against)
    name = labels(other.cards)
    if at_stake is Stake.POINTS:
        text = f"The game is all but {'won' if best.chance > 0.5 else 'lost'} {against}, so points"
        return Reason(
            None, f"{text} decide: {best.points:+z.1f}, or {other.points:+z.1f} with {name}."
        )
    text = f"Wins {best.chance:.1%} {against}; {name} wins {other.chance:.1%}."
    if best.chance - other.chance < CLOSE:
        text += " It is close."
    return Reason(Topic.WIN, text, facts_for(Topic.WIN, (best, other), [best.chance, other.chance]))


def _skunk_verdict(view: View, best: MoveValue, other: MoveValue, against: str) -> Reason:
    losing, double = best.chance < 0.5, is_double_skunk(best) or is_double_skunk(other)
    chances = [abs(best.skunks), abs(other.skunks)]
    if double:
        chances = [max(each - 1, 0) for each in chances]  # The single skunk is taken as sure.
    name = "double skunk" if double else "skunk"
    outcome = f"you are {name}ed" if losing else f"you {name} him"
    text = f"Either wins {best.chance:.1%} {against}, but {outcome} {chances[0]:.0%} of the time"
    text += f", or {chances[1]:.0%} with {labels(other.cards)}. "
    text += skunk_distance(view, losing=losing, double=double)
    facts = facts_for(Topic.SKUNK, (best, other), [best.skunks, other.skunks])
    return Reason(Topic.SKUNK, text, facts)


def _ending(
    analysis: Analysis, best: MoveValue, other: MoveValue, at_stake: Stake
) -> Reason | None:
    """Return the way of ending the game in this deal that accounts for the difference, if any."""
    if at_stake is Stake.POINTS:
        return None
    view, first, second = analysis.view, analysis.endings(best), analysis.endings(other)
    mine, theirs = (GAME_HOLE - score for score in view.scores)
    we_count, he_counts = ("second", "first") if view.dealer else ("first", "second")
    gap = best.chance - other.chance
    we_gain, they_lose = first.we_go_out - second.we_go_out, second.they_go_out - first.they_go_out
    if at_stake is Stake.SKUNK:
        # The loser's hope is to delay the end, and the winner's is to hasten it.
        gap = best.skunks - other.skunks
        we_gain, they_lose = (0, 1) if best.chance < 0.5 else (1, 0)
    words = {  # These are in the order of the fields of `Endings`.
        Topic.WE_PEG_OUT: f"You need {mine}: you peg out",
        Topic.THEY_PEG_OUT: f"He needs {theirs}: he pegs out",
        Topic.WE_GO_OUT: f"You need {mine} and count {we_count}: you go out this deal",
        Topic.THEY_GO_OUT: f"He needs {theirs} and counts {he_counts}: he goes out this deal",
    }
    for topic, with_best, with_other in zip(words, first, second, strict=True):
        # Pegging out more often is no gain to a player who would have counted out anyway. So each
        # ending weighs no more than the change in that player's going out at all.
        if topic in (Topic.WE_PEG_OUT, Topic.WE_GO_OUT):
            weight = min(with_best - with_other, we_gain)
        else:
            weight = min(with_other - with_best, they_lose)
        chances = with_best, with_other
        if weight >= max(gap / 2, 0.001) and max(chances) >= LIKELY_ENDING:
            text = "{} {} of the time, not {}.".format(words[topic], *percents(*chances))
            return Reason(topic, text, facts_for(topic, (best, other), chances), weight)
    return None
