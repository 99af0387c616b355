"""One game at the table: the player's keys, Psion's moves, and the animation of both.

With the *pace* setting at "automatic", the game goes on without waiting for Enter. Under *muggins*,
a player who miscounts a hand gives the difference to the other.
"""

from msgspec.structs import replace

from psioncrib.cribbage.events import Count, CutAt, Move, Play, Throw
from psioncrib.cribbage.game import BEST_HAND, NINETEEN, IllegalMoveError, Phase
from psioncrib.cribbage.rules import Level
from psioncrib.game import prompts
from psioncrib.game.narration import Narrator
from psioncrib.game.picking import Picker, moved_cut
from psioncrib.game.scene import YOU, Table
from psioncrib.game.storage.saved_game import (
    ALL_SEEN,
    SavedGame,
    ScreenState,
    move_text,
    number_for_file,
    number_from_file,
    parse_move,
)
from psioncrib.game.storage.settings import Settings
from psioncrib.game.typed_number import TypedNumber
from psioncrib.keys import Code, Key
from psioncrib.ui.fields import RefusalError

GO_ON = (Code.ENTER, Code.SPACE)
_CLAIM_KEYS: dict[int, int] = {Code.UP: Code.RIGHT, Code.DOWN: Code.LEFT, Code.ESC: Code.DELETE}
_TO_READ = 1.4  # At the automatic pace, the seconds for which a count stays on the screen
_FORCED = 0.6  # At the automatic pace, the seconds before the only legal card is played


class GameInPlay:
    """A game and its animation.

    The computer ("Psion") moves only once the last move has been shown, so a save never runs ahead
    of the screen.
    """

    def __init__(self, save: SavedGame, settings: Settings) -> None:
        self.settings = settings
        self._origin = save
        self.game = replace(save, moves=()).game()
        self._narrator = Narrator(save.rules, save.start)
        self._steps = self._narrator.animate(self.game.events)
        self._at = 0
        self.picker = Picker(self.game.view(YOU).hand)
        self._cut = self._middle
        self._claim = TypedNumber(BEST_HAND, "?")
        self._warned = False  # True once the player is warned of a blank count under muggins
        for text in save.moves:
            self._apply(parse_move(text))
        self._restore(save.screen)

    @classmethod
    def at_decision(cls, position: SavedGame) -> "GameInPlay":
        """Return a game that waits at its last position, whatever the player's settings."""
        seen = replace(position, screen=ScreenState(seen=ALL_SEEN))
        in_play = cls(seen, Settings(counting="manual"))
        in_play.skip()
        return in_play

    def save(self) -> SavedGame:
        screen = ScreenState(
            seen=sum(step.seconds is None for step in self._steps[: self._at]),
            cursor=self._cut - self._middle if self.game.phase is Phase.CUT else self.picker.cursor,
            thrown=str(self.picker.thrown or ""),
            claim=number_for_file(self._claim.value),
        )
        return replace(self._origin, moves=tuple(map(move_text, self.game.moves)), screen=screen)

    @property
    def level(self) -> Level:
        return self._origin.level

    @property
    def moved(self) -> bool:
        """Whether any move has been made since the game was started or opened."""
        return len(self.game.moves) != len(self._origin.moves)

    @property
    def over(self) -> bool:
        """Whether the game has ended and the last move has been shown."""
        return self._animation_done and self.game.phase is Phase.OVER

    @property
    def deciding(self) -> bool:
        """Whether the player must now cut, pick a card or count."""
        if not self._animation_done or self.game.turn != YOU or self.game.phase is Phase.OVER:
            return False
        return self.game.phase is not Phase.SHOW or self.settings.counting != "automatic"

    @property
    def choosing_card(self) -> bool:
        """Whether the player must now pick a card."""
        return self.deciding and self.game.phase in (Phase.THROW, Phase.PLAY)

    @property
    def forced(self) -> bool:
        """Whether the player must play a card, and has no choice of rank."""
        return self.choosing_card and self.game.view(YOU).forced

    @property
    def pause(self) -> float | None:
        """Seconds, at the fast speed, until `tick` is due. None while waiting for a key."""
        if not self._animation_done:
            return self._steps[self._at].seconds
        return None if self.deciding or self.over else 0

    @property
    def auto_advance_delay(self) -> float | None:
        """Seconds until the automatic pace goes on for the player. None if it will not."""
        if self.settings.pace != "automatic" or self.pause is not None:
            return None
        if not self._animation_done:
            return _TO_READ
        return _FORCED if self.forced else None

    def table(self) -> Table:
        if not self._animation_done:
            return self._steps[self._at].table
        table = self._narrator.table
        if not self.deciding:
            return table
        if self.choosing_card:
            return prompts.to_choose(table, self.game, self.picker, self._origin)
        if self.game.phase is Phase.CUT:
            return prompts.to_cut(table, self.game, self._cut)
        return prompts.to_count(table, self.game, self._claim, muggins=self._muggins)

    def tick(self) -> None:
        """Show the next step of the animation or, if it is over, make the automatic move."""
        if self._animation_done:
            self._apply(self._automatic_move())
        else:
            self._at += 1

    def skip(self) -> None:
        """Finish the animation, up to where the player is needed."""
        while self.pause is not None:
            self.tick()

    def press(self, key: Key) -> Move | None:
        """Handle a key, and return the move that it made, if any."""
        if not self._animation_done:
            if key.code in GO_ON:
                self._at += 1
            return None
        move = self.decide(key) if self.deciding else None
        if move == Count() and self._muggins:
            if not self._warned:
                self._warned = True
                raise RefusalError("Muggins! Enter again to have it counted")
            self.mark_hinted()
        if move:
            self._apply(move)
        return move

    def decide(self, key: Key) -> Move | None:
        """Return the legal move that the key calls for, if any, without making it."""
        if self.choosing_card:
            return self._pick(key)
        if self.game.phase is Phase.CUT:
            self._cut = moved_cut(self._cut, self.game.cut_size, key)
            return CutAt(self._cut) if key.code == Code.ENTER else None
        if key.code != Code.ENTER:
            self._claim.press(Key(_CLAIM_KEYS.get(key.code, key.code)))
            return None
        claim = 0 if self._claim.value == NINETEEN else self._claim.value
        return Count(claim, muggins=claim is not None and self._muggins)

    def mark_hinted(self) -> None:
        """Record that the player had help with the move that is about to be made."""
        hinted = {*self._origin.hinted, len(self.game.moves)}
        self._origin = replace(self._origin, hinted=tuple(sorted(hinted)))

    def before_last_decision(self) -> SavedGame:
        """Return the game as it was before the player's last decision."""
        replay, last = self.game.replayed(), None
        for number, move in enumerate(self.game.moves):
            # A card that plays itself would at once be played again.
            by_itself = self.settings.pace == "automatic" and replay.view(YOU).forced
            if replay.turn == YOU and not (move == Count() or isinstance(move, CutAt) or by_itself):
                last = number
            replay.apply(move)
        if last is None:
            raise RefusalError("Nothing to undo")
        moves = self.save().moves[:last]
        return replace(self._origin, moves=moves, practice=True, screen=ScreenState(seen=ALL_SEEN))

    @property
    def _animation_done(self) -> bool:
        return self._at == len(self._steps)

    @property
    def _middle(self) -> int:
        return self.game.cut_size // 2

    @property
    def _muggins(self) -> bool:
        return self.settings.counting == "muggins"

    def _restore(self, screen: ScreenState) -> None:
        waits = [index for index, step in enumerate(self._steps) if step.seconds is None]
        if passed := waits[: max(screen.seen, 0)]:
            self._at = passed[-1] + 1
        self._claim.value, picker = number_from_file(screen.claim, BEST_HAND), self.picker
        if self.game.phase is Phase.CUT:
            self._cut = (self._middle + screen.cursor) % self.game.cut_size
        elif picker.hand:
            if self.game.phase is Phase.THROW and self.game.turn == YOU:
                picker.thrown = next((c for c in picker.hand if str(c) == screen.thrown), None)
            picker.cursor = screen.cursor
            picker.step(0)

    def _pick(self, key: Key) -> Move | None:
        card, first = self.picker.press(key), self.picker.thrown
        if card and self.game.phase is Phase.PLAY:
            try:
                self.game.check_fits(card)
            except IllegalMoveError as error:
                raise RefusalError(str(error).replace(str(card), card.label)) from error
            return Play(card)
        if card and not first:
            self.picker.throw_first(card)
        return Throw((first, card)) if card and first else None

    def _automatic_move(self) -> Move:
        if self.game.phase is Phase.SHOW:
            return Count()
        if self.game.turn == YOU:
            return Play(self.game.view(YOU).playable[0])
        # This import is late because NumPy would delay the first frame.
        from psioncrib.cribbage.players import choose_move, make_player

        player = make_player(self.level, self.game.seed)
        return choose_move(player, self.game.view(self.game.turn))

    def _apply(self, move: Move) -> None:
        self._steps = self._narrator.animate(self.game.apply(move))
        self._at = 0
        self._claim.value, self._warned = None, False
        self._cut = self._middle
        # The cursor rests on the nearest card that can be played, so Enter always moves on.
        view = self.game.view(YOU)
        places = [view.hand.index(card) for card in view.playable] or [0]
        near = self.picker.cursor if isinstance(move, Play) else 0
        self.picker = Picker(view.hand, min(places, key=lambda place: abs(place - near)))
