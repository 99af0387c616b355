"""A hint, with its reasons."""

from typing import NamedTuple

from psioncrib.cribbage.cards import Card, labels
from psioncrib.cribbage.rules import COUNT_LIMIT
from psioncrib.cribbage.scoring import count, score_play, total
from psioncrib.cribbage.strategy.search import PlayValue, rank_plays, wins_at_once
from psioncrib.cribbage.strategy.throwing import ThrowValue, rank_throws
from psioncrib.cribbage.view import View

Value = ThrowValue | PlayValue


class Hint(NamedTuple):
    cards: tuple[Card, ...]  # Two to throw, or one to play
    reasons: tuple[str, ...]  # Up to four sentences, each short enough for the Series 3


def hint(view: View) -> Hint:
    if view.starter is None:
        throws = rank_throws(view)
        return Hint(throws[0].cards, _throw_reasons(view, throws))
    plays = rank_plays(view)
    return Hint(plays[0].cards, _play_reasons(view, plays))


def _throw_reasons(view: View, throws: list[ThrowValue]) -> tuple[str, ...]:
    best = throws[0]
    box = f"{'Your' if view.dealer else 'Their'} {view.rules.box_name}"
    return (
        f"Keep {labels(best.kept)}: {best.hand:.1f} ({best.least} to {best.most})",
        f"{box} {best.box:.1f}, pegging {best.pegging:+.1f}",
        *_comparison(best, [throw for throw in throws if throw.worth < best.worth]),
    )


def _play_reasons(view: View, plays: list[PlayValue]) -> tuple[str, ...]:
    best = plays[0]
    if wins_at_once(view, best.card):
        return ("It wins the game",)
    others = [play for play in plays if play.card.rank != best.card.rank]
    if not others:
        return ("There is no other choice",)
    return (
        _effect(view, best.card),
        f"Rest of the play: {best.points:+.1f} to you",
        *_comparison(best, others),
    )


def _effect(view: View, card: Card) -> str:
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


def _comparison(best: Value, worse: list[ThrowValue] | list[PlayValue]) -> tuple[str, ...]:
    wins = f"You then win {best.chance:.1%} of games"
    if not worse:
        return (wins,)
    second = worse[0]
    lead = second.points - best.points
    # When the board overrules the points, say so: it is the lesson.
    note = f", for {lead:.1f} more points" if lead >= 0.05 else ""
    return wins, f"{labels(second.cards)} wins {second.chance:.1%}{note}"
