"""A hint, with its reasons."""

from collections.abc import Sequence
from typing import NamedTuple

from psioncrib.cribbage.cards import Card, labels
from psioncrib.cribbage.rules import COUNT_LIMIT, DOUBLE_SKUNK_HOLE, GAME_HOLE, SKUNK_HOLE
from psioncrib.cribbage.scoring import count, score_play, total
from psioncrib.cribbage.strategy.search import PlayValue, rank_plays, wins_at_once
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.throwing import ThrowValue, rank_throws
from psioncrib.cribbage.view import View

Value = ThrowValue | PlayValue

_LEVEL = 0.004  # Chances that differ by less are level.
_LEANING = 1.15  # How many times one player's points must outweigh the other's, to call for a plan
_STEP = 2  # Points, as most pegs are


class Hint(NamedTuple):
    cards: tuple[Card, ...]  # Two to throw, or one to play
    reasons: tuple[str, ...]  # Up to four sentences, each short enough for the Series 3


def hint(view: View) -> Hint:
    if view.starter is None:
        throws = rank_throws(view)
        return Hint(throws[0].cards, _throw_reasons(view, throws))
    plays = rank_plays(view)
    return Hint(plays[0].cards, _play_reasons(view, plays))


def on_or_off(view: View) -> tuple[str, ...]:
    """Whether this place on the board calls for scoring or for stopping, in up to four lines."""
    board, (mine, theirs) = load(view.rules).board, view.scores

    def chance(mine: int, theirs: int) -> float:
        if max(mine, theirs) >= GAME_HOLE:
            return float(mine >= GAME_HOLE)
        return board.chance((mine, theirs), dealer=view.dealer)

    now = chance(mine, theirs)
    gain, loss = chance(mine + _STEP, theirs) - now, now - chance(mine, theirs + _STEP)
    line = next((hole for hole in (DOUBLE_SKUNK_HOLE, SKUNK_HOLE) if min(mine, theirs) < hole), 0)
    if line and max(gain, loss) < _LEVEL:
        skunk = "skunk" if line == SKUNK_HOLE else "double skunk"
        if now < 0.5:
            return "Play on: the game is all but lost", f"Reach {line} to escape a {skunk}"
        return "Play off: the game is all but won", f"Keep them under {line} for a {skunk}"
    if gain > loss * _LEANING:
        plan = "Play on: take risks for points"
    elif loss > gain * _LEANING:
        plan = "Play off: give nothing away"
    else:
        plan = "Play level: take any even trade"
    return plan, f"Two points to you: {gain:+.1%}", f"Two points to them: {0 - loss:+.1%}"


def skunk_reasons(view: View, best: Value, others: Sequence[Value]) -> tuple[str, ...]:
    """Two lines, if the best move is best for the skunk lines rather than for the game."""
    level = [each for each in others if each.chance > best.chance - _LEVEL]
    rival = max(level, key=lambda each: (each.chance, each.points), default=best)
    if best.skunks - rival.skunks < 0.01:
        return ()
    losing = best.chance < 0.5
    double = (
        view.scores[not losing] < DOUBLE_SKUNK_HOLE
        and min(abs(best.skunks), abs(rival.skunks)) > 0.9
    )
    name = "double skunk" if double else "skunk"
    odds = [min(max(abs(each.skunks) - double, 0), 1) for each in (best, rival)]
    aim = f"Saves the {name}" if losing else f"Plays for the {name}"
    return (
        f"{aim}; you win {best.chance:.0%}",
        f"{name.capitalize()} {odds[0]:.0%}, or {odds[1]:.0%} with {labels(rival.cards)}",
    )


def _throw_reasons(view: View, throws: list[ThrowValue]) -> tuple[str, ...]:
    best = throws[0]
    box = f"{'Your' if view.dealer else 'Their'} {view.rules.box_name}"
    return (
        f"Keep {labels(best.kept)}: {best.hand:.1f} ({best.least} to {best.most})",
        f"{box} {best.box:.1f}, pegging {best.pegging:+.1f}",
        *_comparison(view, best, [throw for throw in throws if throw.worth < best.worth]),
    )


def _play_reasons(view: View, plays: list[PlayValue]) -> tuple[str, ...]:
    best = plays[0]
    if wins_at_once(view, best.card):
        return ("It wins the game",)
    others = [play for play in plays if play.card.rank != best.card.rank]
    if not others:
        return ("There is no other choice",)
    return (
        effect(view, best.card),
        f"Rest of the play: {best.points:+.1f} to you",
        *_comparison(view, best, others),
    )


def effect(view: View, card: Card) -> str:
    """What the card scores or, failing that, which ranks can score in reply."""
    pile = (*view.pile, card)
    if found := score_play(pile):
        return f"Scores {total(found)}: {', '.join(one.name for one in found)}"
    if sum(not laid.mine for laid in view.plays) == 4:
        return f"Makes {count(pile)}, with no reply to fear"
    replies = [Card(rank, 0) for rank in range(1, 14)]
    fitting = [reply for reply in replies if count(pile) + reply.value <= COUNT_LIMIT]
    scoring = " ".join(reply.pip for reply in fitting if score_play((*pile, reply)))
    return f"Makes {count(pile)}; " + (f"open to {scoring}" if scoring else "no reply can score")


def _comparison(
    view: View, best: Value, worse: list[ThrowValue] | list[PlayValue]
) -> tuple[str, ...]:
    wins = f"You then win {best.chance:.1%} of games"
    if not worse:
        return (wins,)
    second = worse[0]
    if for_skunk := skunk_reasons(view, best, worse):
        return for_skunk
    lead = second.points - best.points
    # When the board overrules the points, say so: it is the lesson.
    note = f", for {lead:.1f} more points" if lead >= 0.05 else ""
    return wins, f"{labels(second.cards)} wins {second.chance:.1%}{note}"
