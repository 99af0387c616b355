"""The rules as a state machine: a move goes in, and events come out.

A *seat* is a player's number, 0 or 1. The *box* is the crib, and to *throw* is to discard two cards
into it. *Pone* is the player who is not the dealer. The *show* is the counting of the hands after
the play.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from enum import Enum, auto

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import DECK, JACK, Card, shuffled
from psioncrib.cribbage.rules import COUNT_LIMIT, GAME_HOLE, HEELS, Level, Rules
from psioncrib.cribbage.scoring import Combination, Kind, count, score_hand, score_play, total
from psioncrib.cribbage.view import PlayedCard, View
from psioncrib.errors import PsioncribError

BEST_HAND = 29
NINETEEN = 19  # No hand makes it, so it is what players call a hand with nothing.


class IllegalMoveError(PsioncribError, ValueError):
    """The rules forbid a move. The game is as it was."""


class Phase(Enum):
    """The kind of move that the game is waiting for."""

    CUT = auto()
    THROW = auto()
    PLAY = auto()
    SHOW = auto()
    OVER = auto()


@dataclass(frozen=True)
class Start:
    """How a game begins."""

    dealer: int | None = None  # With None, the players cut for the first box.
    scores: tuple[int, int] = (0, 0)
    # The seat that chooses where to cut: for the first box, and as pone for the starter
    cutter: int | None = None


class Game:
    """A game is its rules, seed, start and moves. `turn` is the seat that makes the next move.

    The cards depend on the seed and the deal's number alone: seat 0 gets the first six, seat 1
    the next six, and the thirteenth is the starter, unless that is cut by hand from the rest.
    """

    def __init__(
        self,
        rules: Rules,
        seed: int,
        moves: Iterable[ev.Move] = (),
        *,
        dealer: int | None = None,
        scores: tuple[int, int] = (0, 0),
        cutter: int | None = None,
        shuffle: Callable[[int, str], Sequence[Card]] = shuffled,
    ) -> None:
        self.rules = rules
        self.seed = seed
        self.start = Start(dealer, scores, cutter)
        self.scores = list(scores)
        self.moves: list[ev.Move] = []
        self.events: list[ev.Event] = []
        self.winner: int | None = None
        self.deals = 0
        self._shuffle = shuffle
        self._clear(0, ())
        self.phase, self.turn = Phase.CUT, cutter or 0
        if dealer is not None:
            self._deal(dealer)
        while self.phase is Phase.CUT and cutter is None:
            self._cut(0)
        for move in moves:
            self.apply(move)

    def replayed(self, moves: Iterable[ev.Move] = ()) -> "Game":
        """Return a new game with the same start and cards, in which `moves` have been made."""
        return Game(self.rules, self.seed, moves, shuffle=self._shuffle, **asdict(self.start))

    @property
    def cut_size(self) -> int:
        """The number of cards that there are to cut from."""
        return len(self._pack) if self.deals else len(DECK)

    def view(self, seat: int, opponent: Level = Level.EXPERT) -> View:
        """Return what `seat` may know. The analysis will assume that it faces `opponent`."""
        return View(
            rules=self.rules,
            hand=tuple(self._hands[seat]),
            dealer=seat == self.dealer,
            scores=(self.scores[seat], self.scores[1 - seat]),
            discarded=self._thrown[seat],
            starter=None if self.phase in (Phase.THROW, Phase.CUT) else self._starter,
            plays=tuple(PlayedCard(play.seat == seat, play.card) for play in self._plays),
            opponent=opponent,
        )

    def to_show(self) -> tuple[tuple[Card, ...], bool]:
        """Return the cards to count next in the show, and whether they are the box."""
        if self._shown == 2:
            return tuple(sorted(self._thrown[0] + self._thrown[1])), True
        return tuple(sorted(play.card for play in self._plays if play.seat == self.turn)), False

    def next_count(self) -> tuple[Combination, ...]:
        """Return the combinations in the hand or box that is to be counted next."""
        cards, box = self.to_show()
        return score_hand(cards, self._starter, box=box, rules=self.rules)

    def check_fits(self, card: Card) -> None:
        """Raise `IllegalMoveError` if playing the card would take the count over 31."""
        if (reached := count(self._pile) + card.value) > COUNT_LIMIT:
            raise IllegalMoveError(f"{card} would make {reached}, which is over {COUNT_LIMIT}")

    def apply(self, move: ev.Move) -> list[ev.Event]:
        """Make a move for the seat whose turn it is, and return the events that follow from it."""
        before = len(self.events)
        match move, self.phase:
            case ev.CutAt(place), Phase.CUT:
                self._cut(place)
            case ev.Throw(cards), Phase.THROW:
                self._throw(cards)
            case ev.Play(card), Phase.PLAY:
                self._play(card)
            case ev.Count(claim, muggins), Phase.SHOW:
                self._count(claim, muggins)
            case _, Phase.OVER:
                raise IllegalMoveError("the game is over")
            case _:
                raise IllegalMoveError(f"it is time to {self.phase.name.lower()}")
        self.moves.append(move)
        return self.events[before:]

    def _cut(self, place: int) -> None:
        if not 0 <= place < self.cut_size:
            raise IllegalMoveError(f"there are {self.cut_size} cards to cut from")
        if self.deals:
            self._turn_up(self._pack[place])
            return
        pack = list(self._shuffle(self.seed, f"cut {len(self.events) + 1}"))
        cut = pack.pop(place), pack[0]
        first, second = cut[self.turn], cut[1 - self.turn]
        dealer = None if first.rank == second.rank else int(second.rank < first.rank)
        self.events.append(ev.Cut((first, second), dealer))
        if dealer is not None:
            self._deal(dealer)

    def _deal(self, dealer: int) -> None:
        self.deals += 1
        self._clear(dealer, self._shuffle(self.seed, f"deal {self.deals}"))
        self.phase = Phase.THROW
        self.turn = 0  # Throws are secret, so their order does not matter.
        self.events.append(ev.Dealt(dealer, tuple(map(tuple, self._hands))))

    def _clear(self, dealer: int, deck: Sequence[Card]) -> None:
        self.dealer = dealer
        self._hands = [sorted(deck[:6]), sorted(deck[6:12])]
        self._pack = deck[12:]
        self._thrown: list[tuple[Card, ...]] = [(), ()]
        self._plays: list[ev.Played] = []
        self._pile: list[Card] = []
        self._go_said = False
        self._shown = 0

    def _give_up(self, cards: Sequence[Card]) -> None:
        hand = self._hands[self.turn]
        for card in cards:
            if card not in hand:
                raise IllegalMoveError(f"{card} is not in the hand")
        hand[:] = [card for card in hand if card not in cards]

    def _throw(self, cards: tuple[Card, ...]) -> None:
        if len(cards) != 2 or cards[0] == cards[1]:
            raise IllegalMoveError("a throw is two different cards")
        self._give_up(cards)
        self._thrown[self.turn] = cards
        self.events.append(ev.Thrown(self.turn, cards))
        if self.turn == 0:
            self.turn = 1
        elif self.start.cutter == 1 - self.dealer:
            self.phase, self.turn = Phase.CUT, 1 - self.dealer
        else:
            self._turn_up(self._pack[0])

    def _turn_up(self, starter: Card) -> None:
        self._starter = starter
        self.phase = Phase.PLAY
        self.turn = self.dealer if self.rules.dealer_leads else 1 - self.dealer
        self.events.append(ev.Turned(self._starter))
        if self._starter.rank == JACK:
            self._peg(self.dealer, ev.Source.HEELS, [Combination(Kind.HEELS, (starter,), HEELS)])

    def _play(self, card: Card) -> None:
        seat, other = self.turn, 1 - self.turn
        self.check_fits(card)
        self._give_up([card])
        self._pile.append(card)
        self._plays.append(ev.Played(seat, card))
        self.events.append(self._plays[-1])
        if found := score_play(self._pile):
            self._peg(seat, ev.Source.PLAY, found)
        if self.winner is not None:
            return
        if self._can_play(other):
            self.turn = other
            return
        if self._hands[other] and count(self._pile) < COUNT_LIMIT and not self._go_said:
            self._go_said = True
            self.events.append(ev.Go(other))
        if not self._can_play(seat):
            self._end_count(seat)

    def _can_play(self, seat: int) -> bool:
        room = COUNT_LIMIT - count(self._pile)
        return any(card.value <= room for card in self._hands[seat])

    def _end_count(self, last: int) -> None:
        if count(self._pile) < COUNT_LIMIT:
            kind = Kind.GO if any(self._hands) else Kind.LAST_CARD
            self._peg(last, ev.Source.PLAY, [Combination(kind, (self._pile[-1],), 1)])
            if self.winner is not None:
                return
        self._pile = []
        self._go_said = False
        self.events.append(ev.Cleared())
        if any(self._hands):
            self.turn = 1 - last if self._hands[1 - last] else last
        else:
            self.phase = Phase.SHOW
            self.turn = 1 - self.dealer

    def _count(self, claim: int | None, muggins: bool) -> None:
        if claim is not None and not 0 <= claim <= BEST_HAND:
            raise IllegalMoveError(f"a hand counts from 0 to {BEST_HAND}")
        seat = self.turn
        cards, box = self.to_show()
        found = self.next_count()
        worth = total(found)
        claimed = worth if claim is None else claim
        self.events.append(ev.Shown(seat, cards, box, found, claim))
        self._peg(seat, ev.Source.BOX if box else ev.Source.HAND, found, min(claimed, worth))
        # Claiming too much costs the same as too little, or 29 would always be a safe claim.
        if muggins and claimed != worth and self.winner is None:
            self._peg(1 - seat, ev.Source.MUGGINS, (), abs(worth - claimed))
        if self.winner is not None:
            return
        self._shown += 1
        self.turn = self.dealer
        if box:
            self._deal(1 - self.dealer)

    def _peg(
        self, seat: int, source: ev.Source, found: Sequence[Combination], points: int | None = None
    ) -> None:
        points = total(found) if points is None else points
        self.scores[seat] = min(self.scores[seat] + points, GAME_HOLE)
        self.events.append(ev.Pegged(seat, source, points, tuple(found)))
        if self.scores[seat] == GAME_HOLE:
            self.winner = seat
            self.phase = Phase.OVER
            self.events.append(ev.Won(seat))
