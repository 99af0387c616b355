"""A saved game: its rules, seed, start and both players' moves, and the state of the screen.

A *practice* game is one that the statistics leave out. The *record* is the player's history of
finished games.
"""

import os
import re
from dataclasses import asdict
from pathlib import Path

import msgspec
from msgspec.structs import replace

from psioncrib.cribbage.best_of import LENGTHS, MatchScore
from psioncrib.cribbage.cards import parse_card, parse_cards
from psioncrib.cribbage.events import Count, CutAt, Move, Play, Throw
from psioncrib.cribbage.game import Game, Start
from psioncrib.cribbage.rules import GAME_HOLE, Level, Rules
from psioncrib.cribbage.seeds import LARGEST_SEED, NEW_SEEDS, derived_number
from psioncrib.game.storage.settings import CHOICES, Settings
from psioncrib.storage import json_files

ID_LENGTH = 32
ALL_SEEN = 99  # A value of `ScreenState.seen` that skips every wait for Enter
NO_NUMBER = -1  # A save holds this for a number that has not been typed.


class ScreenState(msgspec.Struct, frozen=True):
    """What is needed, beyond the moves, to draw the frame that was showing."""

    seen: int = 0  # How many times Enter has moved things on since the last move
    cursor: int = 0
    thrown: str = ""  # The first card of an unfinished throw
    claim: int = NO_NUMBER  # The count that is being typed
    notice: str = ""
    announced: bool = False  # True once the result has been shown
    # Each open dialog or menu: its name, and numbers that record its focus, values and page
    windows: list[tuple[str, list[int]]] = []
    looks: dict[str, str] = {}  # The settings that change what is drawn


class SavedGame(msgspec.Struct, frozen=True):
    """A game as it is stored. The cards are not: they follow from the seed."""

    id: str
    rules: Rules
    seed: int
    level: Level
    practice: bool
    moves: tuple[str, ...]  # As `move_text` writes them
    screen: ScreenState = msgspec.field(default_factory=ScreenState)
    start: Start = msgspec.field(default_factory=Start)
    match: MatchScore | None = None  # The score of its match before this game
    hinted: tuple[int, ...] = ()  # The numbers of the moves that the player had help with
    exercise: bool = False  # True if it began as practice, rather than becoming so by an undo
    unrecorded: bool = False  # True if it is over, but could not be written to the record

    def game(self) -> Game:
        """Return the game, with all its moves replayed."""
        return Game(self.rules, self.seed, map(parse_move, self.moves), **asdict(self.start))

    def match_after(self) -> MatchScore | None:
        """Return the score of the match after this game, if this game is over and in a match."""
        if self.match and (game := self.game()).winner is not None:
            return self.match.after(game.scores, practice=self.practice)
        return None

    def next_in_match(self) -> "SavedGame | None":
        """Return the match's next game. It is always the same one, so a match cannot fork."""
        match = self.match_after()
        if match is None or match.winner is not None:
            return None
        seed = derived_number(self.seed, "next game", NEW_SEEDS)
        loser = 1 if self.game().winner == 0 else 0
        start = Start(dealer=loser, cutter=self.start.cutter)
        game_id = derived_id(self.id, f"after {match.won}")
        return SavedGame(game_id, self.rules, seed, self.level, False, (), start=start, match=match)

    def as_exercise(self, game_id: str, moves: int) -> "SavedGame":
        """Return a practice game that stands where this one did after so many moves."""
        copy = SavedGame(game_id, self.rules, self.seed, self.level, True, self.moves[:moves])
        return replace(copy, start=self.start, exercise=True, screen=ScreenState(seen=ALL_SEEN))

    def document(self) -> json_files.Document:
        """Return the game as it is stored: in version 1 of the file format, if possible.

        It needs version 2 if it is part of a match, or if its `start` is not the usual one.
        """
        document: json_files.Document = msgspec.to_builtins(self)
        if self.start == Start():
            del document["start"]
        for name in ("match", "hinted", "exercise", "unrecorded"):
            if not document[name]:
                del document[name]
        if "start" in document or "match" in document:
            document["version"] = 2
        return document


def new_id() -> str:
    return os.urandom(ID_LENGTH // 2).hex()


def derived_id(seed: int | str, occasion: str) -> str:
    """Return a game id that depends only on `seed` and on `occasion`, which is any text."""
    return f"{derived_number(seed, occasion, 16**ID_LENGTH):0{ID_LENGTH}x}"


def number_for_file(number: int | None) -> int:
    return NO_NUMBER if number is None else number


def number_from_file(number: int, most: int) -> int | None:
    return None if number <= NO_NUMBER else min(number, most)


def load_game(path: Path) -> SavedGame:
    return json_files.load(path, "game", SavedGame, checked)


def checked(save: SavedGame) -> SavedGame:
    """Return a game from a file, made safe to show. Raise ValueError if it is impossible."""
    # The record names its files by id, so an id must never be a path.
    if not re.fullmatch("[0-9a-f]{32}", save.id):
        raise ValueError('"id" is not 32 hex digits')
    if not 0 <= save.seed <= LARGEST_SEED:
        raise ValueError('"seed" is out of range')
    start, match, screen = save.start, save.match, save.screen
    in_range = all(0 <= score < GAME_HOLE for score in start.scores)
    if not in_range or start.dealer not in (None, 0, 1) or start.cutter not in (None, 0):
        raise ValueError('"start" is out of range')
    if match and not (match.best_of in LENGTHS and min(match.won) >= 0 and match.winner is None):
        raise ValueError('"match" is out of range')
    game = replace(save, moves=()).game()
    for number, text in enumerate(save.moves, 1):
        try:
            game.apply(parse_move(text))
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from error
    looks = {name: value for name, value in screen.looks.items() if name in CHOICES}
    Settings().changed(looks)  # This raises for a value that is not among the choices.
    # The notice keeps only characters that are safe to send to a terminal, and one cell wide.
    notice = re.sub("[^ -~♣♦♥♠]", "?", screen.notice)[:80]
    screen = replace(screen, notice=notice, windows=screen.windows[:4], looks=looks)
    return replace(save, moves=tuple(map(move_text, game.moves)), screen=screen)


def move_text(move: Move) -> str:
    match move:
        case Throw(cards):
            return " ".join(["throw", *map(str, cards)])
        case Play(card):
            return f"play {card}"
        case Count(None):
            return "count"
        case Count(claim, muggins):
            return f"count {claim} muggins" if muggins else f"count {claim}"
        case CutAt(place):
            return f"cut {place}"


def parse_move(text: str) -> Move:
    match text.split():
        case ["throw", *cards]:
            return Throw(parse_cards(cards))
        case ["play", card]:
            return Play(parse_card(card))
        case ["count"]:
            return Count()
        case ["count", claim, *muggins] if claim.isdecimal() and muggins in ([], ["muggins"]):
            return Count(int(claim), bool(muggins))
        case ["cut", place] if place.isdecimal():
            return CutAt(int(place))
    raise ValueError("not a cut, a throw, a play or a count")
