"""The board in a club player's words: par, what each player needs, and playing on or off."""

from psioncrib.cribbage.coach.pegging import PlayAnalysis
from psioncrib.cribbage.coach.reasons import Fact, Reason, Topic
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
# Playing on or off is advised only if one player's points are worth this many times the other's.
_LEANING = 1.25
LIKELY_ENDING = 0.05  # A way of going out is not mentioned unless it is this likely.
_LEAST_SWING = 0.01  # No plan is offered where two points change the chance by less.


def board_advice(analysis: Analysis) -> list[Reason]:
    """Return a few sentences about the scores, given that the best move is made."""
    view, best = analysis.view, analysis.values[0]
    found, ends = [], analysis.endings(best)
    if ends.we_go_out + ends.they_go_out >= 0.01:
        found.append(needs(view, best, ends))
        text = f"You go out this deal {ends.we_go_out:.0%} of the time, he {ends.they_go_out:.0%}."
        facts = [
            Fact(best.cards, Topic.WE_GO_OUT, ends.we_go_out),
            Fact(best.cards, Topic.THEY_GO_OUT, ends.they_go_out),
        ]
        found.append(Reason(None, text, facts))
    if ends.we_go_out + ends.they_go_out < 0.5:
        found += [Reason(None, text) for text in _pars(view)]
    if abs(best.skunks) >= 0.01:
        found.append(Reason(None, skunk_line(view, losing=best.skunks < 0, lines=abs(best.skunks))))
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
            words += f", and {verb} out {chance:.0%} of the time"
            facts.append(Fact(best.cards, topic, chance))
        parts.append(words)
    parts.append("He counts first" if view.dealer else "You count first")
    return Reason(None, ". ".join(parts) + ".", facts)


def is_double(view: View, *, losing: bool, lines: float) -> bool:
    """Return whether a skunk is so nearly sure that only the double skunk is in doubt.

    `lines` is the mean number of skunk lines (holes 61 and 91) that the loser fails to reach.
    """
    return view.scores[0 if losing else 1] < DOUBLE_SKUNK_HOLE and lines > 0.97


def skunk_line(view: View, *, losing: bool, lines: float) -> str:
    """Return a sentence on how far the loser is from the skunk or double skunk line."""
    hole, name = SKUNK_HOLE, "skunk"
    if is_double(view, losing=losing, lines=lines):
        hole, name = DOUBLE_SKUNK_HOLE, "double skunk"
    who, score = ("You need", view.scores[0]) if losing else ("He needs", view.scores[1])
    return f"{who} {hole - score} to reach {hole}, the {name} line."


def _pars(view: View) -> list[str]:
    """Return the hole that each player deals from, or will with average cards, and its par."""
    pone_points = 11 if view.rules.dealer_leads else 10
    found = []
    for ours, score in zip((True, False), scores_at_deal(view), strict=True):
        hole = score if ours == view.dealer else score + pone_points
        if hole < min(_PAR) - _TWO_DEALS // 2:
            hole += _TWO_DEALS
        par = min(_PAR, key=lambda each: abs(each - hole))
        if hole > par + _TWO_DEALS // 2:
            continue  # No street is left.
        deals = "You deal" if ours else "He deals"
        if hole != score:
            deals = "You'll deal" if ours else "He'll deal"
        found.append(f"{deals} from {hole}; {_PAR[par]}-street par is {par}.")
    return found


def _plan(analysis: Analysis) -> str:
    """Return advice to play on (score) or play off (defend), or "" if neither is clear.

    The advice is also withheld if it would seem to favour a worse move: one that scores more, or
    gives less away, and costs under a point.
    """
    best, *others = analysis.values
    now = analysis.chance_with(best, (0, 0))
    gain = analysis.chance_with(best, (2, 0)) - now
    loss = now - analysis.chance_with(best, (0, 2))
    if max(gain, loss) < max(_LEANING * min(gain, loss), _LEAST_SWING):
        return ""
    ours, theirs = analysis.gains(best)
    for other in others:
        its_ours, its_theirs = analysis.gains(other)
        suits_plan = (its_ours - ours if gain > loss else theirs - its_theirs) > 0.1
        if suits_plan and other.points > best.points - 1 and other.shown != best.shown:
            return ""
    if gain > loss:
        return f"Play on: two points are worth {gain:.1%} to you, but only {loss:.1%} to him."
    return f"Play off: two points are worth {loss:.1%} to him, but only {gain:.1%} to you."
