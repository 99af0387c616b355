"""A saved game: its rules, seed and both players' moves, and where the screen had got to."""

import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from psioncrib.cribbage.cards import parse_card, parse_cards
from psioncrib.cribbage.events import Count, Move, Play, Throw
from psioncrib.cribbage.game import BEST_HAND, Game
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.game.storage import documents
from psioncrib.game.storage.settings import CHOICES, read_choices

LARGEST_SEED = 2**64 - 1
ID_LENGTH = 32
_NO_NUMBER = -1


@dataclass(frozen=True)
class ScreenState:
    seen: int = 0  # How many times Enter has moved things on since the last move
    cursor: int = 0
    thrown: str = ""
    claim: int | None = None
    notice: str = ""
    announced: bool = False  # The result has been shown
    windows: list[tuple[str, list[int]]] = field(default_factory=list)
    looks: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class SavedGame:
    id: str
    rules: Rules
    seed: int
    level: Level
    practice: bool = False
    moves: tuple[Move, ...] = ()
    screen: ScreenState = field(default_factory=ScreenState)
    unrecorded: bool = False  # It is over, but the record could not be written

    def game(self) -> Game:
        return Game(self.rules, self.seed, self.moves)

    def document(self) -> documents.Document:
        return {
            "id": self.id,
            "rules": self.rules,
            "seed": self.seed,
            "level": self.level,
            "practice": self.practice,
            "moves": [_spell(move) for move in self.moves],
            "screen": asdict(self.screen) | {"claim": number_for_file(self.screen.claim)},
        } | ({"unrecorded": True} if self.unrecorded else {})


def number_for_file(number: int | None) -> int:
    return _NO_NUMBER if number is None else number


def number_from_file(number: int, most: int) -> int | None:
    return None if number <= _NO_NUMBER else min(number, most)


def load_game(path: Path) -> SavedGame:
    return documents.read(path, "game", read_save)


def read_save(document: documents.Document) -> SavedGame:
    identity = documents.field(document, "id", str)
    # The record names its files by id, so an id must never be a path.
    if not re.fullmatch("[0-9a-f]{32}", identity):
        raise ValueError('"id" is not 32 hex digits')
    seed = documents.field(document, "seed", int)
    if not 0 <= seed <= LARGEST_SEED:
        raise ValueError('"seed" is out of range')
    game = Game(Rules(documents.choice(document, "rules", CHOICES["rules"])), seed)
    for number, text in enumerate(documents.items(document, "moves", str), 1):
        try:
            game.apply(_read_move(text))
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from error
    return SavedGame(
        id=identity,
        rules=game.rules,
        seed=seed,
        level=Level(documents.choice(document, "level", CHOICES["level"])),
        practice=documents.field(document, "practice", bool),
        moves=tuple(game.moves),
        screen=_read_screen(documents.field(document, "screen", dict, {})),
        unrecorded=documents.field(document, "unrecorded", bool, False),
    )


def _read_screen(screen: documents.Document) -> ScreenState:
    windows = []
    for window in documents.field(screen, "windows", list, []):
        match window:
            case [str(name), state]:
                windows.append((name, documents.items({"windows": state}, "windows", int)))
            case _:
                raise ValueError('"windows" is of the wrong type')
    return ScreenState(
        seen=documents.field(screen, "seen", int, 0),
        cursor=documents.field(screen, "cursor", int, 0),
        thrown=documents.field(screen, "thrown", str, ""),
        claim=number_from_file(documents.field(screen, "claim", int, _NO_NUMBER), BEST_HAND),
        # Only characters that are safe to send to a terminal, and one cell wide.
        notice=re.sub("[^ -~♣♦♥♠]", "?", documents.field(screen, "notice", str, ""))[:80],
        announced=documents.field(screen, "announced", bool, False),
        windows=windows[:4],
        looks=read_choices(documents.field(screen, "looks", dict, {})),
    )


def _spell(move: Move) -> str:
    match move:
        case Throw(cards):
            return " ".join(["throw", *map(str, cards)])
        case Play(card):
            return f"play {card}"
        case Count(claim, muggins):
            return "count" if claim is None else f"count {claim}" + " muggins" * muggins


def _read_move(text: str) -> Move:
    match text.split():
        case ["throw", *cards]:
            return Throw(parse_cards(cards))
        case ["play", card]:
            return Play(parse_card(card))
        case ["count"]:
            return Count()
        case ["count", claim, *muggins] if claim.isdecimal() and muggins in ([], ["muggins"]):
            return Count(int(claim), bool(muggins))
    raise ValueError("not a throw, a play or a count")
