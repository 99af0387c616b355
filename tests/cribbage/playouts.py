"""Measures what the coach states, by playing deals out with the real rules and players."""

import random
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean, stdev

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import DECK
from psioncrib.cribbage.coach.advice import analysis_of, explain, ranked, rivals
from psioncrib.cribbage.coach.board import board_advice
from psioncrib.cribbage.coach.reasons import Topic
from psioncrib.cribbage.game import Game, Phase
from psioncrib.cribbage.match import play_game
from psioncrib.cribbage.players import make_player, next_move
from psioncrib.cribbage.review import chance_between_deals
from psioncrib.cribbage.rules import Level, Rules, skunks
from psioncrib.cribbage.scoring import Kind, score_hand, total

MEANS = {Topic.HAND, Topic.BOX, Topic.OUR_PEGGING, Topic.THEIR_PEGGING, Topic.NOW, Topic.SKUNK}
CLOSING = {Kind.GO, Kind.LAST_CARD, Kind.THIRTY_ONE}
THEIRS = {Topic.THEY_PEG_OUT, Topic.THEY_GO_OUT, Topic.THEIR_PEGGING, Topic.THEIR_LATER_CARD}


def random_position(seed, levels=tuple(Level)):
    """Return a game in which seat 0 has a choice, and seat 1's level. A third are near the end."""
    chooser = random.Random(seed)
    level, mine = chooser.choice(levels), chooser.randrange(100)
    scores = chooser.choice(
        [
            (mine, abs(mine + chooser.randint(-10, 10))),
            (chooser.randint(104, 120), chooser.randint(104, 120)),
            (chooser.randint(50, 120), chooser.randint(50, 120)),
        ]
    )
    players = make_player(Level.CLUB, 0), make_player(level, seed)
    while True:
        # The turn is chosen before the deal is played, or short deals would count for too much.
        held, rules = chooser.choice([6, 4, 3, 2]), chooser.choice(list(Rules))
        game = Game(rules, chooser.randrange(10**8), scores=scores, dealer=chooser.randrange(2))
        while game.phase in (Phase.THROW, Phase.PLAY):
            if game.turn == 0 and len(game.view(0).hand) == held and not game.view(0).forced:
                return game, level
            game.apply(next_move(players[game.turn], game))


def advice_for(game, level):
    """Return the best move, one that the coach would compare it with, and all that it says."""
    view = game.view(0, level)
    values = ranked(view)
    other = random.Random(game.seed).choice(rivals(view, values) or [None])
    return values[0], other, explain(view, values[0], other) + board_advice(analysis_of(view))


def redealt(game, level, chooser):
    """Return the position with other hidden cards, which the opponent would have played alike."""
    view = game.view(0)
    mine, played = [*view.kept, *view.discarded], [card for ours, card in view.plays if not ours]
    unseen = sorted(set(DECK) - view.seen)
    while True:
        *drawn, starter = chooser.sample(unseen, 7 - len(played))
        deck = [*mine, *played, *drawn, view.starter or starter]

        def shuffle(seed, occasion, deck=deck):
            return deck if occasion == "deal 1" else random.Random(seed).sample(DECK, 52)

        start = {"dealer": game.dealer, "scores": game.start.scores, "shuffle": shuffle}
        copy = Game(game.rules, chooser.randrange(10**8), **start)
        opponent = make_player(level, copy.seed)
        for move, seat in zip(game.moves, seats_of(game), strict=True):
            made = next_move(opponent, copy) if seat and copy.turn else move
            thrown = made.cards if isinstance(made, ev.Throw) else ()
            if copy.turn != seat or set(thrown) & set(played):
                break
            if seat and not thrown:
                # The opponent is taken to choose a rank, and then any card of it.
                alike = [card for card in copy.view(1).hand if card.rank == made.card.rank]
                made = ev.Play(chooser.choice(alike))
                if made != move:
                    break
            copy.apply(made)
        else:
            if copy.turn == 0 and copy.view(0) == view:
                return copy


def seats_of(game):
    return [event.seat for event in game.events if isinstance(event, ev.Thrown | ev.Played)]


@dataclass
class PlayedCard:
    seat: int
    rank: int
    count: int  # The number of counts that had ended before it
    made: int = 0  # Its points at once
    scored: bool = False  # Whether it made a fifteen, pair or run
    closed: int = 0  # Its points for a go, last card or 31


class Playout:
    """The rest of the deal after `cards`. Seat 0 goes on as the coach advises."""

    def __init__(self, game, level, cards):
        game, self.start = game.replayed(game.moves), len(game.events)
        self.game, self.kept = game, [card for card in game.view(0).kept if card not in cards]
        self.dealer, opponent = game.dealer, make_player(level, game.seed)
        game.apply(ev.Throw(cards) if len(cards) == 2 else ev.Play(cards[0]))
        while game.deals == 1 and game.phase is not Phase.OVER:
            if game.turn == 0 and game.phase is Phase.PLAY:
                view = game.view(0, level)
                game.apply(ev.Play(view.playable[0] if view.forced else ranked(view)[0].cards[0]))
            else:
                game.apply(next_move(opponent, game))
        self.cards, counts = [], 0
        for event in game.events[self.start :]:
            if isinstance(event, ev.Played):
                self.cards.append(PlayedCard(event.seat, event.card.rank, counts))
            elif isinstance(event, ev.Cleared):
                counts += 1
            elif isinstance(event, ev.Pegged) and event.source == "play":
                card = self.cards[-1]
                for one in event.combinations:
                    card.made += 0 if one.kind in (Kind.GO, Kind.LAST_CARD) else one.points
                    card.closed += one.points if one.kind in CLOSING else 0
                    card.scored |= one.kind not in CLOSING

    def events(self, kind, start=0):
        return [event for event in self.game.events[start:] if isinstance(event, kind)]

    def measure(self, topic, ranks=()):
        """Return what happened: 1 or 0 for a chance, and otherwise points."""
        game, cards = self.game, [*self.cards, PlayedCard(0, 0, 9), PlayedCard(0, 0, 9)]
        starter, pegs = self.events(ev.Turned)[0].starter, self.events(ev.Pegged, self.start)
        pegged_out = game.winner is not None and pegs[-1].source in ("play", "heels")
        named = [card for card in cards[1:] if not ranks or card.rank in ranks]
        replied = any(card is cards[1] for card in named) and cards[1].seat and cards[1].made > 0
        box = [card for event in self.events(ev.Thrown) for card in event.cards]
        whole_play = len(self.events(ev.Played)) == 8
        measures = {
            Topic.WIN: lambda: chance_between_deals(game, 0),
            Topic.SKUNK: self.skunk_lines,
            Topic.WE_PEG_OUT: lambda: pegged_out and game.winner == 0,
            Topic.THEY_PEG_OUT: lambda: pegged_out and game.winner == 1,
            Topic.WE_GO_OUT: lambda: game.winner == 0,
            Topic.THEY_GO_OUT: lambda: game.winner == 1,
            Topic.HAND: lambda: total(score_hand(self.kept, starter)),
            Topic.BOX: lambda: total(score_hand(box, starter, box=True, rules=game.rules)),
            Topic.OUR_PEGGING: lambda: sum(
                e.points for e in pegs if e.source == "play" and not e.seat
            ),
            Topic.THEIR_PEGGING: lambda: sum(
                e.points for e in pegs if e.source == "play" and e.seat
            ),
            Topic.NOW: lambda: cards[0].made,
            Topic.REPLY: lambda: replied,
            Topic.ANSWER: lambda: replied and cards[2].seat == 0 and cards[2].made > 0,
            Topic.KEPT_CARD: lambda: any(card.scored and not card.seat for card in named),
            Topic.THEIR_LATER_CARD: lambda: any(card.scored and card.seat for card in cards[2:]),
            Topic.GO: lambda: any(c.closed and c.seat == c.count == 0 for c in cards),
            Topic.LAST_CARD: lambda: whole_play and cards[-3].closed > 0 and cards[-3].seat == 0,
        }
        return float(measures[topic]())

    def benefit(self, reason):
        """Return how well seat 0 did in what a reason is about."""
        topic = reason.topic
        if topic is Topic.REPLY:
            reply = self.measure(Topic.REPLY) and self.cards[1].made
            return (self.measure(Topic.ANSWER) and self.cards[2].made) - reply
        ranks = reason.facts[0].ranks if reason.facts else ()
        theirs = topic in THEIRS or (topic is Topic.BOX and self.dealer == 1)
        return -self.measure(topic, ranks) if theirs else self.measure(topic, ranks)

    def skunk_lines(self):
        club = make_player(Level.CLUB, 0)
        game = play_game(self.game.replayed(self.game.moves), [club, club])
        return skunks(min(game.scores)) * (1 if game.winner == 0 else -1)


class Evidence:
    """Pairs of what was stated and what happened, and how far each reason favoured the best."""

    def __init__(self):
        self.facts = defaultdict(list)  # By fact
        self.reasons = defaultdict(list)  # By topic, and whether it was given as the price

    def add(self, game, level, advice):
        best, other, reasons = advice
        played = {move.cards: Playout(game, level, move.cards) for move in (best, other) if move}
        for reason in reasons:
            for move, topic, figure, ranks in reason.facts:
                self.facts[move, topic, figure].append(played[move].measure(topic, ranks))
            if reason.topic:
                gain = played[best.cards].benefit(reason) - played[other.cards].benefit(reason)
                self.reasons[reason.topic, reason.is_drawback].append(gain)

    def pairs(self):
        for (_, topic, figure), outcomes in self.facts.items():
            yield from ((topic, figure, outcome) for outcome in outcomes)


def mean_and_error(sample):
    return fmean(sample), stdev(sample) / len(sample) ** 0.5 if len(sample) > 1 else float("inf")
