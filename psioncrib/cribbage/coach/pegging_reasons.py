"""Puts into words why one card is better than another in the play.

The play's points are split into *parts*: the card itself, the reply, each player's later cards, the
go and the last card. Each has a function here that says how the card `good` does better in it than
the card `bad`. For a drawback of the best card, the same functions are given the two cards swapped.

His *reply* is the next card, and our *answer* is the one after that. A *line* is one way in which
the play may go on, and a *ply* is one card of it. [ply, line] names an array's axes.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from psioncrib.cribbage.cards import DECK, Card
from psioncrib.cribbage.coach.continuations import ANSWER, REPLY, Continuations
from psioncrib.cribbage.coach.reasons import (
    Fact,
    Reason,
    Topic,
    any_of,
    as_drawback,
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
_MOSTLY = 0.6  # A thing is said to happen "mostly" or "often" if it does in this share of cases.
_LOW_CARD = 5  # A card below this value is described as kept for the go.


def pegging_reasons(view: View, best: Continuations, other: Continuations) -> list[Reason]:
    """Return the parts of the play that most favour the best card, and then any drawback."""
    chosen = main_reasons(_advantages(view, best, other), _advantages(view, other, best))
    if outweighed(chosen):
        chosen = with_reason(chosen, _in_all(best, other))
    # Points that one card scores now are always mentioned, since a player sees them first.
    if any(reason.topic is Topic.NOW for reason in chosen):
        return chosen
    given = [reason for reason in chosen if not reason.is_drawback]
    drawbacks = [reason for reason in chosen if reason.is_drawback]
    if scores_now := _points_now(view, best, other):
        given.append(scores_now)
    elif passed_up := _points_now(view, other, best):
        drawbacks = [as_drawback(passed_up)]
    return given + drawbacks


def _advantages(view: View, good: Continuations, bad: Continuations) -> list[Reason]:
    """Return a reason for each part of the play in which `good` does better than `bad`."""
    found = []
    for topic, describe in _DESCRIPTIONS.items():
        more_points = good.parts[topic].points - bad.parts[topic].points
        # The weight is what those points are worth, which is usually in chance of winning.
        weight = good.parts[topic].worth - bad.parts[topic].worth
        if more_points < _LEAST_POINTS or weight <= 0:
            continue
        reason = describe(view, good, bad)
        if reason is None:
            continue
        if topic in (Topic.GO, Topic.LAST_CARD):
            # Taking a go from him is a swing of 2 points. Any greater gain comes from 31s, which
            # this reason does not mention, so its weight is cut to match.
            first, second = (fact.figure for fact in reason.facts)
            weight *= min(2 * (first - second) / more_points, 1)
        found.append(reason._replace(weight=weight))
    return found


def _name(play: Continuations) -> str:
    return f"the {rank_name(play.card.rank)}"


def _points_now(view: View, good: Continuations, bad: Continuations) -> Reason | None:
    made, bad_made = (score_play((*view.pile, each.card)) for each in (good, bad))
    if total(made) <= total(bad_made):
        return None
    calls = " and ".join(one.name for one in made)
    text = f"{_name(good).capitalize()} scores {total(made)} now ({calls})"
    if bad_made:
        text += f", {_name(bad)} only {total(bad_made)}"
    return Reason(Topic.NOW, f"{text}.", [Fact((good.card,), Topic.NOW, total(made))])


def _reply(view: View, good: Continuations, bad: Continuations) -> Reason | None:
    """Describe a reply to `good` that we can outscore, or else a reply that `bad` allows."""
    if good.parts[Topic.REPLY].points > -bad.parts[Topic.REPLY].points:
        return _exchange(view, good, bad, sign=1)
    reason = _exchange(view, bad, good, sign=-1)
    if reason is None:
        return None
    # Add how `good` fares against a reply, if it is clearly better.
    risk, answers, name = good.mean(good.replied), good.mean(good.answered), _name(good)
    fact = Fact((good.card,), Topic.REPLY, risk)
    if risk < _LEAST_CHANCE:
        can = any(_reply_combinations(view, good.card, card.rank) for card in set(DECK) - view.seen)
        contrast = f"He hardly ever scores on {name}." if can else f"He cannot score on {name}."
    elif risk < 0.75 * reason.facts[0].figure:
        contrast = f"After {name} he scores {times(risk)}."
    elif answers > _MOSTLY * risk and answers > bad.mean(bad.answered):
        contrast = f"After {name} you mostly have an answer."
        fact = Fact((good.card,), Topic.ANSWER, answers)
    else:
        return reason
    return reason._replace(text=f"{reason.text} {contrast}", facts=[*reason.facts, fact])


def _reply_combinations(view: View, card: Card, rank: int) -> tuple[Combination, ...]:
    """Return what a reply of this rank would score on `card`."""
    pile = (*view.pile, card, Card(rank, 0))
    return score_play(pile) if count(pile) <= COUNT_LIMIT else ()


def _exchange(view: View, play: Continuations, other: Continuations, sign: int) -> Reason | None:
    """Describe the reply that does most for us (`sign` 1) or against us (-1) after a card.

    A reply counts only for what it does beyond the same reply to the `other` card.
    """
    # Ranks that score alike, such as the two ends of a run, are one kind of reply.
    by_call: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for rank in np.unique(play.plies.rank[REPLY][play.replied]).tolist():
        by_call[tuple(one.name for one in _reply_combinations(view, play.card, rank))].append(rank)

    def weight(ranks: list[int]) -> float:
        return sign * (play.exchange(ranks) - other.exchange(ranks))

    kinds = [each for each in by_call.values() if sign * play.exchange(each) > 0]
    kinds = [each for each in kinds if weight(each) > 0]
    if not kinds:
        return None
    ranks, move = max(kinds, key=weight), (play.card,)
    if sign < 0 and weight(ranks) < _MOSTLY * sum(map(weight, kinds)):
        # No one kind stands out, so all of them are named.
        ranks = [rank for each in kinds for rank in each]
        chance = play.mean(play.replied_with(ranks))
        text = f"After {_name(play)} he scores with {any_of(ranks)}, {times(chance)}."
        return Reason(Topic.REPLY, text, [Fact(move, Topic.REPLY, chance, ranks)])
    found = _reply_combinations(view, play.card, ranks[0])
    replied = play.replied_with(ranks)
    answered = replied & play.answered
    chance, answer_chance = play.mean(replied), play.mean(answered)
    facts = [Fact(move, Topic.REPLY, chance, ranks)]
    text = f"After {_name(play)} he {_reply_words(found, ranks)} {times(chance)}"
    text += f", for {total(found)}"
    if answer_chance > _MOSTLY * chance or sign > 0:
        points = play.made[ANSWER][answered]
        least, most = int(points.min()), int(points.max())
        verb = "you answer" if answer_chance == chance else "you can often answer"
        text += f", and {verb} for {least}" + (f" to {most}" if most > least else "")
        facts.append(Fact(move, Topic.ANSWER, answer_chance, ranks))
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

    def chance(play: Continuations, rank: int) -> float:
        return play.mean(_scores_later(play, rank).any(axis=0))

    ranks = [card.rank for card in view.hand if card != good.card]
    rank = max(ranks, key=lambda rank: chance(good, rank) - chance(bad, rank))
    often, seldom = chance(good, rank), chance(bad, rank)
    if often - seldom < _LEAST_CHANCE:
        return None
    target = _usual_target(good, rank, often)
    facts = [Fact((good.card,), Topic.KEPT_CARD, often, [rank])]
    if rank == bad.card.rank and ranks.count(rank) == 1:
        text = f"{_name(good).capitalize()} keeps your {rank_name(rank)} for {target or 'later'}"
        # The same may be said for `bad`, which keeps the card that `good` plays.
        instead = chance(bad, good.card.rank)
        if good.card.rank in ranks or instead <= often / 3:
            return Reason(Topic.KEPT_CARD, f"{text}: it scores {times(often)}.", facts)
        if instead > often - _LEAST_CHANCE:
            return None
        first, second = percents(often, instead)
        text += f": it scores {first} of the time, and {_name(good)} would score {second}"
        facts.append(Fact((bad.card,), Topic.KEPT_CARD, instead, [good.card.rank]))
        return Reason(Topic.KEPT_CARD, f"{text}.", facts)
    kept = f"other {rank_name(rank)}" if rank == good.card.rank else rank_name(rank)
    text = f"After {_name(good)} your {kept} scores"
    text += " {} of the time, not {}".format(*percents(often, seldom))
    facts.append(Fact((bad.card,), Topic.KEPT_CARD, seldom, [rank]))
    return Reason(Topic.KEPT_CARD, f"{text}, mostly on {target}." if target else f"{text}.", facts)


def _scores_later(play: Continuations, rank: int) -> Flags:
    """Return [ply after the first, line]: whether we score there with a card of this rank."""
    plies = play.plies
    scores: Flags = (plies.ours & (plies.rank == rank) & (plies.scored > 0))[1:]
    return scores


def _usual_target(play: Continuations, rank: int, chance: float) -> str:
    """Name the card of his on which our kept `rank` mostly scores, or return "" if none."""
    after_his_card = _scores_later(play, rank) & ~play.plies.ours[:-1]
    value_before = np.minimum(play.plies.rank[:-1], 10)
    by_value = {
        value: play.mean((after_his_card & (value_before == value)).any(axis=0))
        for value in range(1, 11)
    }
    value = max(by_value, key=by_value.__getitem__)
    if by_value[value] <= _MOSTLY * chance:
        return ""
    if value < 10:
        return f"his {rank_name(value)}"
    # Our own ten-card scores by a pair or run. Those go by rank, so no one card can be named.
    return "his ten-card" if rank < 10 else ""


def _compared(topic: Topic, words: str, chances: dict[Card, float], sign: int = 1) -> Reason | None:
    """Return a reason that quotes a chance for each of two cards, if they differ the right way."""
    first, second = chances.values()
    if sign * (first - second) < _LEAST_CHANCE:
        return None
    facts = [Fact((card,), topic, chance) for card, chance in chances.items()]
    return Reason(topic, "{}: {}, not {}.".format(words, *percents(first, second)), facts)


def _their_later_card(view: View, good: Continuations, bad: Continuations) -> Reason | None:
    chances = {}
    for play in (good, bad):
        he_scores = ~play.plies.ours & (play.plies.scored > 0)
        chances[play.card] = play.mean(he_scores[REPLY + 1 :].any(axis=0))
    words = f"After {_name(good)} his later cards score less often"
    return _compared(Topic.THEIR_LATER_CARD, words, chances, sign=-1)


def _go(view: View, good: Continuations, bad: Continuations) -> Reason | None:
    chances = {
        play.card: play.mean((_we_close(play) & play.this_count).any(axis=0))
        for play in (good, bad)
    }
    prize = "last card" if good.mean(good.this_count[good.last]) > _MOSTLY else "go or 31"
    words = f"{_name(good).capitalize()} gets you the {prize} more often"
    if bad.card.value < min(good.card.value, _LOW_CARD):
        words = f"{_name(good).capitalize()} keeps your {rank_name(bad.card.rank)} for the {prize}"
        words += ", which you get more often"
    return _compared(Topic.GO, words, chances)


def _last_card(view: View, good: Continuations, bad: Continuations) -> Reason | None:
    chances = {play.card: play.mean(_we_close(play)[play.last]) for play in (good, bad)}
    words = f"{_name(good).capitalize()} gets you the last card more often"
    return _compared(Topic.LAST_CARD, words, chances)


def _we_close(play: Continuations) -> Flags:
    """Return [ply, line]: whether we peg there for a go, the last card or 31."""
    return play.plies.ours & (play.plies.closed > 0)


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
