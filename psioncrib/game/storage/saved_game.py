"""A saved game: its rules, seed, start and both players' moves, and where the screen had got to."""

import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from psioncrib.cribbage.best_of import LENGTHS, Standing
from psioncrib.cribbage.cards import parse_card, parse_cards
from psioncrib.cribbage.events import Count, CutAt, Move, Play, Throw
from psioncrib.cribbage.game import BEST_HAND, Game, Start
from psioncrib.cribbage.rules import GAME_HOLE, Level, Rules
from psioncrib.cribbage.seeds import derived_number
from psioncrib.game.storage.settings import CHOICES, read_choices
from psioncrib.storage import documents

LARGEST_SEED = 2**64 - 1
NEW_SEEDS = 10**8  # Those that we choose are short enough to note down.
ID_LENGTH = 32
ALL_SEEN = 99  # More waits than any move has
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
    start: Start = field(default_factory=Start)
    standing: Standing | None = None  # Of its match, before it
    hinted: tuple[int, ...] = ()  # The numbers of the moves that the player had help with
    exercise: bool = False  # It was practice from the first, so no undo took it from the record

    def game(self) -> Game:
        return Game(self.rules, self.seed, self.moves, **self.start._asdict())

    def standing_after(self) -> Standing | None:
        """Of its match, once it is over."""
        if self.standing and (game := self.game()).winner is not None:
            return self.standing.after(game.scores, practice=self.practice)
        return None

    def next_in_match(self) -> "SavedGame | None":
        """The same whenever it is asked for, so that no match can go on in two ways."""
        standing = self.standing_after()
        if standing is None or standing.winner is not None:
            return None
        number = derived_number(self.id, f"after {standing.won}", 16**ID_LENGTH)
        return SavedGame(
            f"{number:0{ID_LENGTH}x}",
            self.rules,
            derived_number(self.seed, "next game", NEW_SEEDS),
            self.level,
            start=Start(dealer=int(self.game().winner == 0), cutter=self.start.cutter),
            standing=standing,
        )

    def as_exercise(self, identity: str, moves: int) -> "SavedGame":
        """A practice game that stands where this one did after so many moves."""
        fresh = SavedGame(identity, self.rules, self.seed, self.level, start=self.start)
        seen = ScreenState(seen=ALL_SEEN)
        return replace(fresh, practice=True, exercise=True, moves=self.moves[:moves], screen=seen)

    def document(self) -> documents.Document:
        # Only a game that a reader of version 1 would get wrong is of version 2.
        start = self.start._asdict() if self.start != Start() else None
        sometimes = {
            "version": 2 if start or self.standing else None,
            "start": start,
            "match": self.standing and self.standing._asdict(),
            "hinted": self.hinted,
            "exercise": self.exercise,
            "unrecorded": self.unrecorded,
        }
        return {
            "id": self.id,
            "rules": self.rules,
            "seed": self.seed,
            "level": self.level,
            "practice": self.practice,
            "moves": [_spell(move) for move in self.moves],
            "screen": asdict(self.screen) | {"claim": number_for_file(self.screen.claim)},
        } | {name: value for name, value in sometimes.items() if value}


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
    start = _read_start(documents.field(document, "start", dict, {}))
    rules = Rules(documents.choice(document, "rules", CHOICES["rules"]))
    game = Game(rules, seed, **start._asdict())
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
        start=start,
        standing=_read_standing(documents.field(document, "match", dict, {})),
        hinted=tuple(documents.items({"hinted": []} | document, "hinted", int)),
        exercise=documents.field(document, "exercise", bool, False),
    )


def _read_start(start: documents.Document) -> Start:
    if not start:
        return Start()
    if documents.seat(start, "cutter"):
        raise ValueError('"cutter" is not the player')
    scores = documents.by_seat(start, "scores", GAME_HOLE)
    return Start(documents.seat(start, "dealer"), scores, documents.seat(start, "cutter"))


def _read_standing(match: documents.Document) -> Standing | None:
    if not match:
        return None
    best_of = documents.field(match, "best_of", int)
    if best_of not in LENGTHS:
        raise ValueError('"best_of" is out of range')
    won = documents.by_seat(match, "won", Standing(best_of).target)
    return Standing(best_of, won, documents.field(match, "practice", bool))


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
        case CutAt(place):
            return f"cut {place}"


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
        case ["cut", place] if place.isdecimal():
            return CutAt(int(place))
    raise ValueError("not a cut, a throw, a play or a count")
