"""Puts into words why one card is better than another in the play."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from psioncrib.cribbage.cards import DECK, Card
from psioncrib.cribbage.coach.continuations import Continuations
from psioncrib.cribbage.coach.reasons import (
    Fact,
    Reason,
    Topic,
    any_of,
    main_reasons,
    outweighed,
    percents,
    rank_name,
    times,
    with_reason,
)
from psioncrib.cribbage.hands import Flags
from psioncrib.cribbage.rules import COUNT_LIMIT
from psioncrib.cribbage.scoring import Combination, Kind, count, score_play, total
from psioncrib.cribbage.view import View

_LEAST_POINTS = 0.02  # A part of the play is mentioned only if it differs by this many points.
_LEAST_CHANCE = 0.02  # Two chances are quoted only if they differ by this much.
_MOSTLY = 0.6  # One kind of card is named if it accounts for this share.
_LOW_CARD = 5  # A card below this value is described as kept for the go.


def pegging_reasons(view: View, best: Continuations, other: Continuations) -> list[Reason]:
    """Return the parts of the play that most favour the best card, and then any drawback."""
    chosen = main_reasons(_advantages(view, best, other), _advantages(view, other, best))
    return with_reason(chosen, _in_all(best, other)) if outweighed(chosen) else chosen


def _advantages(view: View, good: Continuations, bad: Continuations) -> list[Reason]:
    """Return a reason for each part of the play in which `good` does better than `bad`."""
    found = []
    for topic, describe in _DESCRIPTIONS.items():
        points, worth = np.subtract(good.parts[topic], bad.parts[topic]).tolist()
        if points >= _LEAST_POINTS and worth > 0 and (reason := describe(view, good, bad)):
            if topic in (Topic.GO, Topic.LAST_CARD):
                # Taking a go from him is a swing of 2 points. Any greater gain comes from 31s,
                # which this reason does not mention, so its weight is cut to match.
                first, second = (fact.figure for fact in reason.facts)
                worth *= min(2 * (first - second) / points, 1)
            found.append(reason._replace(weight=worth))
    return found


def _name(futures: Continuations) -> str:
    return f"the {rank_name(futures.card.rank)}"


def _points_now(view: View, good: Continuations, bad: Continuations) -> Reason:
    found, less = (score_play((*view.pile, each.card)) for each in (good, bad))
    calls = " and ".join(one.name for one in found)
    text = f"{_name(good).capitalize()} scores {total(found)} now ({calls})"
    if less:
        text += f", {_name(bad)} only {total(less)}"
    return Reason(Topic.NOW, f"{text}.", [Fact((good.card,), Topic.NOW, total(found))])


def _reply(view: View, good: Continuations, bad: Continuations) -> Reason | None:
    """Describe the reply that `good` invites and answers, or else the one that `bad` allows."""
    if good.parts[Topic.REPLY].points > -bad.parts[Topic.REPLY].points:
        return _exchange(view, good, bad, sign=1)
    reason = _exchange(view, bad, good, sign=-1)
    if reason is None:
        return None
    risk, name = good.mean(good.replied), _name(good)
    fact = Fact((good.card,), Topic.REPLY, risk)
    if risk < _LEAST_CHANCE:
        can = any(_scores(view, good.card, card.rank) for card in set(DECK) - view.seen)
        contrast = f"He hardly ever scores on {name}." if can else f"He cannot score on {name}."
    elif risk < 0.75 * reason.facts[0].figure:
        contrast = f"He scores on {name} {times(risk)}."
    elif good.mean(good.answered) > _MOSTLY * risk and bad.mean(bad.answered) < good.mean(
        good.answered
    ):
        contrast = f"After {name} you mostly have an answer."
        fact = Fact((good.card,), Topic.ANSWER, good.mean(good.answered))
    else:
        return reason
    return reason._replace(text=f"{reason.text} {contrast}", facts=[*reason.facts, fact])


def _scores(view: View, card: Card, rank: int) -> tuple[Combination, ...]:
    """Return what a reply of this rank would score on `card`."""
    pile = (*view.pile, card, Card(rank, 0))
    return score_play(pile) if count(pile) <= COUNT_LIMIT else ()


def _exchange(view: View, futures: Continuations, other: Continuations, sign: int) -> Reason | None:
    """Describe the reply that does most for us (`sign` 1) or against us (-1) after a card.

    A reply counts only for what it does beyond the same reply to the `other` card.
    """
    by_call: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for rank in np.unique(futures.rank[1][futures.replied]).tolist():
        by_call[tuple(one.name for one in _scores(view, futures.card, rank))].append(rank)

    def lines(ranks: list[int]) -> Flags:
        return futures.replied & np.isin(futures.rank[1], ranks)

    def weight(ranks: list[int]) -> float:
        return sign * (futures.exchange(ranks) - other.exchange(ranks))

    groups = [
        ranks
        for ranks in by_call.values()
        if min(weight(ranks), sign * futures.exchange(ranks)) > 0
    ]
    if not groups:
        return None
    ranks, move = max(groups, key=weight), (futures.card,)
    if sign < 0 and weight(ranks) < _MOSTLY * sum(map(weight, groups)):
        ranks = [rank for each in groups for rank in each]
        chance = futures.mean(lines(ranks))
        text = f"After {_name(futures)} he scores with {any_of(ranks)}, {times(chance)}."
        return Reason(Topic.REPLY, text, [Fact(move, Topic.REPLY, chance, ranks)])
    chance, found = futures.mean(lines(ranks)), _scores(view, futures.card, ranks[0])
    facts = [Fact(move, Topic.REPLY, chance, ranks)]
    text = f"After {_name(futures)} he {_reply_words(found, ranks)} {times(chance)}"
    text += f", for {total(found)}"
    answered = lines(ranks) & futures.answered
    if futures.mean(answered) > _MOSTLY * chance or sign > 0:
        least, most = (int(pick(futures.made[2][answered])) for pick in (np.min, np.max))
        verb = "you answer" if futures.mean(answered) == chance else "you can often answer"
        text += f", and {verb} for {least}" + (f" to {most}" if most > least else "")
        facts.append(Fact(move, Topic.ANSWER, futures.mean(answered), ranks))
    return Reason(Topic.REPLY, f"{text}.", facts)


def _reply_words(found: Sequence[Combination], ranks: list[int]) -> str:
    first, *others = found
    if others:
        return f"plays {any_of(ranks)}"
    if first.kind is Kind.PAIR:
        nth = {3: "third", 4: "fourth"}.get(len(first.cards))
        return f"has the {nth} {rank_name(ranks[0])}" if nth else "pairs it"
    return f"makes {'a run' if first.kind is Kind.RUN else first.name} with {any_of(ranks)}"


def _kept_card(view: View, good: Continuations, bad: Continuations) -> Reason | None:
    """Describe the card that goes on to score more after `good` than after `bad`."""

    def scoring(futures: Continuations, rank: int) -> Flags:
        """Return [later card, line]: where we score with this rank."""
        marks: Flags = (futures.ours & (futures.rank == rank) & (futures.scored > 0))[1:]
        return marks

    def chance(futures: Continuations, rank: int) -> float:
        return futures.mean(scoring(futures, rank).any(axis=0))

    ranks = [card.rank for card in view.hand if card != good.card]
    rank = max(ranks, key=lambda rank: chance(good, rank) - chance(bad, rank))
    often, seldom = chance(good, rank), chance(bad, rank)
    if often - seldom < _LEAST_CHANCE:
        return None
    # Find the card of his on which the kept card most often scores.
    after_his = scoring(good, rank) & ~good.ours[:-1]
    values = np.minimum(good.rank[:-1], 10)
    shares = {n: good.mean((after_his & (values == n)).any(axis=0)) for n in range(1, 11)}
    value = max(shares, key=shares.__getitem__)
    target = ""
    if shares[value] > _MOSTLY * often:
        target = f"his {'ten-card' if value == 10 and rank < 10 else rank_name(value)}"
    if value == 10 and rank >= 10:
        target = ""  # Pairs and runs go by rank, so no one ten-card can be named.
    facts = [Fact((good.card,), Topic.KEPT_CARD, often, [rank])]
    if rank == bad.card.rank and ranks.count(rank) == 1:
        text = f"{_name(good).capitalize()} keeps your {rank_name(rank)} for {target or 'later'}"
        text += f": it scores {times(often)}"
        instead = chance(bad, good.card.rank)  # The card that is played might have been kept.
        if good.card.rank not in ranks and instead > often / 3:
            if instead > often - _LEAST_CHANCE:
                return None
            text += f", and {_name(good)} would {times(instead)}"
            facts.append(Fact((bad.card,), Topic.KEPT_CARD, instead, [good.card.rank]))
        return Reason(Topic.KEPT_CARD, f"{text}.", facts)
    kept = f"other {rank_name(rank)}" if rank == good.card.rank else rank_name(rank)
    text = f"After {_name(good)} your {kept} scores"
    text += " {} of the time, not {}".format(*percents(often, seldom))
    facts.append(Fact((bad.card,), Topic.KEPT_CARD, seldom, [rank]))
    return Reason(Topic.KEPT_CARD, f"{text}, mostly on {target}." if target else f"{text}.", facts)


def _compared(topic: Topic, words: str, chances: dict[Card, float], sign: int = 1) -> Reason | None:
    """Return a reason that quotes a chance for each of two cards, if they differ the right way."""
    first, second = chances.values()
    if sign * (first - second) < _LEAST_CHANCE:
        return None
    facts = [Fact((card,), topic, chance) for card, chance in chances.items()]
    return Reason(topic, "{}: {}, not {}.".format(words, *percents(first, second)), facts)


def _their_later_card(view: View, good: Continuations, bad: Continuations) -> Reason | None:
    chances = {
        each.card: each.mean((~each.ours & (each.scored > 0))[2:].any(axis=0))
        for each in (good, bad)
    }
    words = f"After {_name(good)} his later cards score less often"
    return _compared(Topic.THEIR_LATER_CARD, words, chances, sign=-1)


def _go(view: View, good: Continuations, bad: Continuations) -> Reason | None:
    chances = {
        each.card: each.mean((each.ours & each.this_count & (each.closed > 0)).any(axis=0))
        for each in (good, bad)
    }
    prize = "last card" if good.mean(good.this_count[good.last]) > _MOSTLY else "go or 31"
    words = f"{_name(good).capitalize()} gets you the {prize} more often"
    if bad.card.value < min(good.card.value, _LOW_CARD):
        words = f"{_name(good).capitalize()} keeps your {rank_name(bad.card.rank)} for the {prize}"
        words += ", which you get more often"
    return _compared(Topic.GO, words, chances)


def _last_card(view: View, good: Continuations, bad: Continuations) -> Reason | None:
    chances = {
        each.card: each.mean((each.ours & (each.closed > 0))[each.last]) for each in (good, bad)
    }
    words = f"{_name(good).capitalize()} gets you the last card more often"
    return _compared(Topic.LAST_CARD, words, chances)


_DESCRIPTIONS: dict[Topic, Callable[[View, Continuations, Continuations], Reason | None]] = {
    Topic.NOW: _points_now,
    Topic.REPLY: _reply,
    Topic.KEPT_CARD: _kept_card,
    Topic.THEIR_LATER_CARD: _their_later_card,
    Topic.GO: _go,
    Topic.LAST_CARD: _last_card,
}


def _in_all(good: Continuations, bad: Continuations) -> list[Reason]:
    """Return a reason from the whole play's points, for when no one part of it decides."""
    found = []
    for topic, who, sign in (
        (Topic.OUR_PEGGING, "you peg", 1),
        (Topic.THEIR_PEGGING, "he pegs", -1),
    ):
        first, second = (each.pegging(ours=sign > 0) for each in (good, bad))
        if sign * (first - second) >= _LEAST_POINTS:
            form = ".1f" if abs(first - second) >= 0.1 else ".2f"
            text = f"From here {who} {first:{form}}, not {second:{form}}."
            facts = [Fact((good.card,), topic, first), Fact((bad.card,), topic, second)]
            found.append(Reason(topic, text, facts, sign * (first - second)))
    return sorted(found, key=lambda reason: -reason.weight)[:1]
