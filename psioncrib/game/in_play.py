"""One game at the table: the player's keys, Psion's moves, and the telling of both."""

from dataclasses import replace

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.events import Count, Move, Play, Throw
from psioncrib.cribbage.game import BEST_HAND, Game, IllegalMoveError, Phase
from psioncrib.game.narration import Narrator
from psioncrib.game.scene import OWNERS, YOU, Table
from psioncrib.game.storage.saved_game import SavedGame, ScreenState
from psioncrib.game.typed_number import TypedNumber
from psioncrib.keys import Code, Key

RANK_KEYS = {key: rank for rank, key in enumerate("a23456789tjqk", 1)} | {"1": 10, "0": 10}
_CLAIM_KEYS: dict[int, int] = {Code.UP: Code.RIGHT, Code.DOWN: Code.LEFT, Code.ESC: Code.DELETE}
ALL_SEEN = 99  # More waits than any move has


class RefusalError(Exception):
    """A key does nothing here, for a reason that the player is told."""


class GameInPlay:
    """Psion moves only once the last move is told, so a save never runs ahead of the screen."""

    def __init__(self, save: SavedGame, counting: str) -> None:
        self.counting = counting
        self._origin = save
        self.game = Game(save.rules, save.seed)
        self._narrator = Narrator(save.rules)
        self._beats = self._narrator.tell(self.game.events)
        self._at = 0
        self._cursor = 0
        self._thrown: Card | None = None
        self._claim = TypedNumber(BEST_HAND, "?")
        for move in save.moves:
            self._apply(move)
        self._restore(save.screen)

    def save(self) -> SavedGame:
        screen = ScreenState(
            seen=sum(beat.seconds is None for beat in self._beats[: self._at]),
            cursor=self._cursor,
            thrown=str(self._thrown or ""),
            claim=self._claim.value,
        )
        return replace(self._origin, moves=tuple(self.game.moves), screen=screen)

    @property
    def over(self) -> bool:
        """The game has ended, and the player has been told."""
        return self._told and self.game.phase is Phase.OVER

    @property
    def choosing(self) -> bool:
        """The player must pick a card."""
        return self._deciding and self.game.phase is not Phase.SHOW

    @property
    def pause(self) -> float | None:
        """Seconds, at the fast speed, until `tick` is due. None while only a key will do."""
        if not self._told:
            return self._beats[self._at].seconds
        return None if self._deciding or self.over else 0

    def table(self) -> Table:
        if not self._told:
            return self._beats[self._at].table
        table = self._narrator.table
        if not self._deciding:
            return table
        if self.choosing:
            table = replace(table, cursor=self._cursor, thrown=self._thrown, prompt=self._prompt())
            return table if table.starter else replace(table, caption=self._caption())
        cards, box = self.game.to_show()
        name = table.box_name if box else "hand"
        prompt = f"Type the count of your {name}"
        return replace(table, hand=cards, claim=self._claim.shown(), prompt=prompt, waiting=True)

    def tick(self) -> None:
        if self._told:
            self._apply(self._automatic_move())
        else:
            self._at += 1

    def skip(self) -> None:
        """Finish the animation, up to where the player is needed."""
        while self.pause is not None:
            self.tick()

    def press(self, key: Key) -> None:
        if not self._told:
            self._at += key.code in (Code.ENTER, Code.SPACE)
        elif self.choosing:
            self._choose(key)
        elif self._deciding and key.code == Code.ENTER:
            claim = self._claim.value
            self._apply(Count(claim, muggins=claim is not None and self.counting == "muggins"))
        elif self._deciding:
            self._claim.press(Key(_CLAIM_KEYS.get(key.code, key.code)))

    def point_at(self, cards: tuple[Card, ...]) -> None:
        card = next(card for card in cards if card != self._thrown)
        self._cursor = self._hand.index(card)

    def advise(self, cards: tuple[Card, ...]) -> None:
        if self._thrown not in cards:
            self.take_back()
        self.point_at(cards)

    def take_back(self) -> bool:
        """Return the first card of a throw to the hand, if there is one."""
        card, self._thrown = self._thrown, None
        if card:
            self.point_at((card,))
        return card is not None

    def undone(self) -> SavedGame:
        """The game as it was before the player's last decision."""
        replay = Game(self.game.rules, self.game.seed)
        last = None
        for number, move in enumerate(self.game.moves):
            if replay.turn == YOU and move != Count():
                last = number
            replay.apply(move)
        if last is None:
            raise RefusalError("Nothing to undo")
        moves = tuple(self.game.moves[:last])
        return replace(self._origin, moves=moves, practice=True, screen=ScreenState(seen=ALL_SEEN))

    @property
    def _told(self) -> bool:
        return self._at == len(self._beats)

    @property
    def _deciding(self) -> bool:
        if not self._told or self.game.turn != YOU or self.game.phase is Phase.OVER:
            return False
        return self.game.phase is not Phase.SHOW or self.counting != "automatic"

    @property
    def _hand(self) -> tuple[Card, ...]:
        return self.game.view(YOU).hand

    def _restore(self, screen: ScreenState) -> None:
        waits = [index for index, beat in enumerate(self._beats) if beat.seconds is None]
        if passed := waits[: max(screen.seen, 0)]:
            self._at = passed[-1] + 1
        self._claim.value = screen.claim
        if self.game.phase is Phase.THROW and self.game.turn == YOU:
            self._thrown = next((card for card in self._hand if str(card) == screen.thrown), None)
        if self._hand:
            self._cursor = screen.cursor % len(self._hand)
            self._step(0)

    def _caption(self) -> str:
        return f"{'Practice, seed' if self._origin.practice else 'Seed'} {self.game.seed}"

    def _prompt(self) -> str:
        if self.game.phase is Phase.PLAY:
            return "Play a card" if self._narrator.table.pile else "Lead a card"
        if self._thrown:
            return "Throw one more (Esc takes back)"
        return f"Throw two cards into {OWNERS[self.game.dealer]} {self.game.rules.box_name}"

    def _choose(self, key: Key) -> None:
        hand = self._hand
        if key.code in (Code.LEFT, Code.RIGHT):
            self._step(-1 if key.code == Code.LEFT else 1)
        elif key.code in (Code.HOME, Code.END):
            self._cursor = -1 if key.code == Code.HOME else 0
            self._step(1 if key.code == Code.HOME else -1)
        elif rank := RANK_KEYS.get(key.char.lower()):
            onward = hand[self._cursor + 1 :] + hand[: self._cursor + 1]
            alike = tuple(c for c in onward if c.rank == rank and c != self._thrown)
            if not alike:
                exits = " (X exits)" if key.char.lower() == "q" else ""
                raise RefusalError(f"You hold no {Card(rank, 0).pip}{exits}")
            self.point_at(alike)
        elif key.code in (Code.ESC, Code.BACKSPACE, Code.DELETE):
            if not self.take_back():
                raise RefusalError("U undoes a move, and X exits")
        elif key.code == Code.ENTER:
            self._pick(hand[self._cursor])

    def _step(self, by: int) -> None:
        hand = self._hand
        self._cursor = (self._cursor + by) % len(hand)
        if hand[self._cursor] == self._thrown:
            self._step(by or 1)

    def _pick(self, card: Card) -> None:
        if self.game.phase is Phase.PLAY:
            try:
                self._apply(Play(card))
            except IllegalMoveError as error:
                raise RefusalError(str(error).replace(str(card), card.label)) from error
        elif self._thrown:
            self._apply(Throw((self._thrown, card)))
        else:
            self._thrown = card
            self._step(-1 if card == self._hand[-1] else 1)

    def _automatic_move(self) -> Move:
        if self.game.phase is Phase.SHOW:
            return Count()
        # Imported late, as NumPy would hold up the first frame.
        from psioncrib.cribbage.players import choose_move, make_player

        player = make_player(self._origin.level, self.game.seed)
        return choose_move(player, self.game.view(self.game.turn))

    def _apply(self, move: Move) -> None:
        self._beats = self._narrator.tell(self.game.apply(move))
        self._at = 0
        self._thrown = None
        self._claim.value = None
        # The border rests on the nearest card that can be played, so Enter always moves on.
        view = self.game.view(YOU)
        places = [view.hand.index(card) for card in view.playable] or [0]
        near = self._cursor if isinstance(move, Play) else 0
        self._cursor = min(places, key=lambda place: abs(place - near))
