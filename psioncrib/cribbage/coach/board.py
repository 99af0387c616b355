"""Advice on the scores: par, what each player needs, and whether to attack or defend.

To *play on* is to take risks for points, and to *play off* is to defend. To *go out* is to reach
hole 121 and win; to *peg out* is to do so before the hands are counted. The *skunk lines* are holes
91 and 61: a loser short of them is skunked, or double skunked.
"""

from psioncrib.cribbage.coach.pegging import PlayAnalysis
from psioncrib.cribbage.coach.reasons import Fact, Reason, Topic, percent
from psioncrib.cribbage.coach.throwing import ThrowAnalysis
from psioncrib.cribbage.rules import DOUBLE_SKUNK_HOLE, GAME_HOLE, SKUNK_HOLE
from psioncrib.cribbage.strategy.opponent import scores_at_deal
from psioncrib.cribbage.strategy.values import Endings, MoveValue
from psioncrib.cribbage.view import View

Analysis = PlayAnalysis | ThrowAnalysis

# The par hole of each street (row of 30 holes), from Chambers's theory of board position.
# With average cards, a player who deals from a par hole just reaches the game hole first.
_PAR = {18: "1st", 44: "2nd", 70: "3rd", 96: "4th"}
_TWO_DEALS = 26  # The mean points of one deal as dealer and one as pone
# Playing on or off is advised only if one player's points are worth this many times the other's,
# and two points change the chance of winning by at least _LEAST_SWING.
_LEANING = 1.25
_LEAST_SWING = 0.01
LIKELY_ENDING = 0.05  # A way of going out is not mentioned unless it is this likely.


def board_advice(analysis: Analysis) -> list[Reason]:
    """Return a few sentences about the scores, given that the best move is made."""
    view, best = analysis.view, analysis.values[0]
    found, ends = [], analysis.endings(best)
    if ends.we_go_out + ends.they_go_out >= 0.01:
        found.append(needs(view, best, ends))
        text = f"You go out this deal {percent(ends.we_go_out)} of the time"
        facts = [
            Fact(best.cards, Topic.WE_GO_OUT, ends.we_go_out),
            Fact(best.cards, Topic.THEY_GO_OUT, ends.they_go_out),
        ]
        found.append(Reason(None, f"{text}, he {percent(ends.they_go_out)}.", facts))
    if ends.we_go_out + ends.they_go_out < 0.5:
        found += [Reason(None, text) for text in _pars(view)]
    if abs(best.skunks) >= 0.01:
        text = skunk_distance(view, losing=best.skunks < 0, double=is_double_skunk(best))
        found.append(Reason(None, text))
    # Once either player may peg out, the order of the points matters more than their number.
    if ends.we_peg_out + ends.they_peg_out < LIKELY_ENDING and (plan := _plan(analysis)):
        found.append(Reason(None, plan))
    return found


def needs(view: View, best: MoveValue, ends: Endings) -> Reason:
    """Return what each player needs, who counts first, and any real chance of pegging out."""
    mine, theirs = (GAME_HOLE - score for score in view.scores)
    parts, facts = [], []
    for words, verb, topic, chance in (
        (f"You need {mine}", "peg", Topic.WE_PEG_OUT, ends.we_peg_out),
        (f"He needs {theirs}", "pegs", Topic.THEY_PEG_OUT, ends.they_peg_out),
    ):
        if chance >= LIKELY_ENDING:
            words += f", and {verb} out {percent(chance)} of the time"
            facts.append(Fact(best.cards, topic, chance))
        parts.append(words)
    parts.append("He counts first" if view.dealer else "You count first")
    return Reason(None, ". ".join(parts) + ".", facts)


def is_double_skunk(move: MoveValue) -> bool:
    """Return whether a double skunk is in question after this move.

    `move.skunks` is the mean number of skunk lines that the loser misses, negative if we lose.
    There are two lines, so its size can pass 1 only if a double skunk is possible.
    """
    return round(abs(move.skunks), 2) > 1


def skunk_distance(view: View, *, losing: bool, double: bool) -> str:
    """Return a sentence on how far the loser is from the skunk or double skunk line."""
    hole, name = (DOUBLE_SKUNK_HOLE, "double skunk") if double else (SKUNK_HOLE, "skunk")
    who, score = ("You need", view.scores[0]) if losing else ("He needs", view.scores[1])
    return f"{who} {hole - score} to reach {hole}, the {name} line."


def _pars(view: View) -> list[str]:
    """Return the hole that each player deals from, or will with average cards, and its par."""
    pone_points = 11 if view.rules.dealer_leads else 10
    found = []
    for is_us, score in zip((True, False), scores_at_deal(view), strict=True):
        hole = score if is_us == view.dealer else score + pone_points
        if hole < min(_PAR) - _TWO_DEALS // 2:
            hole += _TWO_DEALS  # The first par hole is for the deal after this one.
        par = min(_PAR, key=lambda each: abs(each - hole))
        if hole > par + _TWO_DEALS // 2:
            continue  # The player is past the last par hole.
        if hole != score:
            deals = "You'll deal" if is_us else "He'll deal"
        elif len(view.hand) == 6:
            deals = "You deal" if is_us else "He deals"
        else:
            deals = "You dealt" if is_us else "He dealt"  # The peg may have moved on since.
        found.append(f"{deals} from {hole}; {_PAR[par]}-street par is {par}.")
    return found


def _plan(analysis: Analysis) -> str:
    """Return advice to play on (score) or play off (defend), or "" if neither is clear.

    There is no advice if the game is decided, or if every move is as good. Nor is there any if a
    player who followed it might pick a worse move: one that suits the advice better than the best
    move does, and is within a point of it.
    """
    best = analysis.values[0]
    worse = [each for each in analysis.values if each.shown != best.shown]
    if best.decided or not worse:
        return ""
    now = analysis.chance_with(best, (0, 0))
    gain = analysis.chance_with(best, (2, 0)) - now
    loss = now - analysis.chance_with(best, (0, 2))
    if max(gain, loss) < max(_LEANING * min(gain, loss), _LEAST_SWING):
        return ""
    play_on = gain > loss
    we_score, he_scores = analysis.gains(best)
    for other in worse:
        we_would_score, he_would_score = analysis.gains(other)
        suits_better_by = we_would_score - we_score if play_on else he_scores - he_would_score
        if suits_better_by > 0.1 and other.points > best.points - 1:
            return ""
    if play_on:
        return f"Play on: two points are worth {gain:.1%} to you, but only {loss:.1%} to him."
    return f"Play off: two points are worth {loss:.1%} to him, but only {gain:.1%} to you."
