"""A saved game: its rules, seed and both players' moves, and where the screen had got to."""

import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from psioncrib.cribbage.cards import parse_card, parse_cards
from psioncrib.cribbage.events import Count, Move, Play, Throw
from psioncrib.cribbage.game import Game
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.game import stored
from psioncrib.game.settings import CHOICES, read_choices
from psioncrib.lcd.lines import BLANK

LARGEST_SEED = 2**64 - 1


@dataclass(frozen=True)
class Screen:
    seen: int = 0  # How many times Enter has moved things on since the last move
    cursor: int = 0
    thrown: str = ""
    claim: int = BLANK
    notice: str = ""
    announced: bool = False  # The result has been shown
    windows: list[tuple[str, list[int]]] = field(default_factory=list)
    looks: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Save:
    id: str
    rules: Rules
    seed: int
    level: Level
    practice: bool = False
    moves: tuple[Move, ...] = ()
    screen: Screen = field(default_factory=Screen)

    def game(self) -> Game:
        return Game(self.rules, self.seed, self.moves)

    def document(self) -> stored.Document:
        return {
            "id": self.id,
            "rules": self.rules,
            "seed": self.seed,
            "level": self.level,
            "practice": self.practice,
            "moves": [_spell(move) for move in self.moves],
            "screen": asdict(self.screen),
        }


def load_game(path: Path) -> Save:
    return stored.read(path, "game", read_save)


def read_save(document: stored.Document) -> Save:
    identity = stored.field(document, "id", str)
    # The record names its files by id, so an id must never be a path.
    if not re.fullmatch("[0-9a-f]{32}", identity):
        raise ValueError('"id" is not 32 hex digits')
    seed = stored.field(document, "seed", int)
    if not 0 <= seed <= LARGEST_SEED:
        raise ValueError('"seed" is out of range')
    game = Game(Rules(stored.choice(document, "rules", CHOICES["rules"])), seed)
    for number, text in enumerate(stored.items(document, "moves", str), 1):
        try:
            game.apply(_read_move(text))
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from error
    return Save(
        id=identity,
        rules=game.rules,
        seed=seed,
        level=Level(stored.choice(document, "level", CHOICES["level"])),
        practice=stored.field(document, "practice", bool),
        moves=tuple(game.moves),
        screen=_read_screen(stored.field(document, "screen", dict, {})),
    )


def _read_screen(screen: stored.Document) -> Screen:
    windows = []
    for window in stored.field(screen, "windows", list, []):
        match window:
            case [str(name), state]:
                windows.append((name, stored.items({"windows": state}, "windows", int)))
            case _:
                raise ValueError('"windows" is of the wrong type')
    return Screen(
        seen=stored.field(screen, "seen", int, 0),
        cursor=stored.field(screen, "cursor", int, 0),
        thrown=stored.field(screen, "thrown", str, ""),
        claim=stored.field(screen, "claim", int, BLANK),
        # Only characters that are safe to send to a terminal, and one cell wide.
        notice=re.sub("[^ -~♣♦♥♠]", "?", stored.field(screen, "notice", str, ""))[:80],
        announced=stored.field(screen, "announced", bool, False),
        windows=windows[:4],
        looks=read_choices(stored.field(screen, "looks", dict, {})),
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
