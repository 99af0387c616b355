"""Starting, continuing and ending games."""

from collections.abc import Sequence
from functools import cache
from itertools import dropwhile
from pathlib import Path
from typing import overload

from psioncrib.cribbage.rules import GAME_HOLE, Rules, skunks
from psioncrib.formats.dtext import Align
from psioncrib.game.forms.form import Form, SettingLines, title
from psioncrib.game.forms.starts import standing_words
from psioncrib.game.forms.widgets import GameDialog, NumberLine, buttons
from psioncrib.game.narration import WINS
from psioncrib.game.scene import PSION, YOU, Opening
from psioncrib.game.state import AppState
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.saved_game import SavedGame
from psioncrib.game.typed_number import TypedNumber
from psioncrib.keys import Code, Key
from psioncrib.ui.fields import Choice, Field, Label, RefusalError
from psioncrib.ui.reader import message

DIFFERENCE = "Psion rules: the box's owner leads, and its four-card flush scores."
_LONGEST_SEED = 10**12 - 1
_FEW = 20  # Saves that can all be read before their list is drawn
_WIDEST = "120 to 120, standard, beginner"
_SKUNKS = ("", ": a skunk", ": a double skunk")


class OpeningScreen:
    def __init__(self, state: AppState, *, prefer_new: bool = False) -> None:
        self._state = state
        # Only the latest is read, so that the first frame does not wait for the rest.
        self._saves = list(
            dropwhile(lambda path: not state.folder.peek(path), state.folder.saves())
        )
        latest = [save for path in self._saves[:1] if (save := state.folder.peek(path))]
        if len(self._saves) > 1 and not state.notice:
            state.notice = f"G lists all {len(self._saves)} saved games"
        self._level = SettingLines(state, "level")
        lines: list[Field] = [
            *(
                Label(f"Continue {'match ' * bool(save.standing)}at {_score(save)}", focusable=True)
                for save in latest
            ),
            Label("New game, Psion rules", focusable=True),
            Label("New game, standard rules", focusable=True),
            *self._level.lines,
        ]
        self._first_new = len(latest)
        new = self._first_new + list(Rules).index(Rules(state.settings.rules))
        self.dialog = GameDialog(
            "Cribbage", lines, focus=new if prefer_new or not self._saves else 0
        )
        self.scene = Opening(self.dialog, DIFFERENCE)

    def accept(self) -> None:
        place = self.dialog.focus - self._first_new
        changes = self._level.changes()
        if place < 0:
            self._state.change(changes)
            self._state.take_up(self._saves)
            return
        if place < len(Rules) and (rules := list(Rules)[place]) != self._state.settings.rules:
            changes["rules"] = rules.value
        self._state.change(changes)
        self._state.start()


def new(state: AppState) -> Form:
    choices, seed = SettingLines(state, "rules", "level"), TypedNumber(_LONGEST_SEED, "Random")

    def accept(key: Key) -> None:
        state.change(choices.changes())
        state.start(seed.value)

    return Form(GameDialog("New game", [*choices.lines, NumberLine("Seed", seed)]), accept)


class _Descriptions(Sequence[str]):
    """Of saved games, each read when it is first shown."""

    def __init__(self, folder: DataFolder, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._peek = cache(folder.peek)

    def __len__(self) -> int:
        return len(self._paths)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        save = self._peek(self._paths[index])
        if save is None:
            return "Cannot be continued"
        kind = "match" if save.standing else "practice" if save.practice else save.rules
        return f"{_score(save)}, {kind}, {save.level}"


def saved(state: AppState) -> Form:
    saves = state.other_games()
    if not saves:
        raise RefusalError("No other game is unfinished")
    listed = _Descriptions(state.folder, saves)
    few = len(saves) <= _FEW
    games = Choice("Game", tuple(listed)) if few else Choice("Game", listed, widest=_WIDEST)
    dialog = GameDialog("Saved games", [games, buttons(enter="Continue", delete="Forget")])

    def accept(key: Key) -> str | None:
        if not state.folder.peek(saves[games.value]):
            raise RefusalError("That game cannot be continued")
        if key.code == Code.DELETE:
            state.to_forget = saves[games.value]
            return "forget"
        state.take_up([saves[games.value]])
        return None

    return Form(dialog, accept)


def forget(state: AppState) -> Form:
    path = state.to_forget
    if not (path and (save := state.folder.peek(path))):
        raise RefusalError("No game has been chosen")
    dialog = GameDialog(
        f"Forget the game at {_score(save)}?", [buttons(y="Forget it", esc="Keep it")]
    )
    # Enter is pressed all the time, so it must not be what destroys a game.
    return Form(dialog, lambda key: state.forget(path) if key.folded == ord("y") else None)


def info(state: AppState) -> Form:
    save = state.at_table().save()
    facts = {
        "Rules": title(save.rules),
        "Level": title(save.level),
        "Seed": str(save.seed),
        "In the record": "No, practice" if save.practice else "Yes",
        "Hints": str(len(save.hinted) or "None"),
    }
    lines = [Label(fact, prompt=name) for name, fact in facts.items()]
    if standing := save.standing_after() or save.standing:
        lines.append(Label(standing_words(standing)))
    return Form(GameDialog("This game", lines))


def result(state: AppState) -> Form:
    in_play = state.at_table()
    winner = in_play.game.winner
    if winner is None:
        raise RefusalError("The game is not over")
    save, loser = in_play.save(), min(in_play.game.scores)
    heading = f"{WINS[winner]}, {GAME_HOLE} to {loser}{_SKUNKS[skunks(loser)]}"
    if standing := save.standing_after():
        words = standing_words(standing)
    elif save.practice:
        words = "Practice: not recorded"
    else:
        series = state.series()
        words = (
            f"Series: you {series.wins(YOU)}, Psion {series.wins(PSION)} ({series.difference:+})"
        )
    words += ", hinted" * bool(save.hinted and not (save.practice or standing))
    choices = buttons(
        enter="Next game" if save.next_in_match() else "New game", r="Review", x="Exit"
    )
    dialog = GameDialog(heading, [Label(words, Align.CENTRE), choices], position=(0, -1))
    return Form(dialog, lambda _: state.play_on(), about_cards=True, decides=True)


def problem(state: AppState) -> Form:
    problems = state.untold_problems()
    if not problems:
        raise RefusalError("Nothing is wrong")
    return Form(message("A problem with a file", *problems))


def _score(save: SavedGame) -> str:
    return "{} to {}".format(*save.game().scores)
