"""The list of unfinished games."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import overload

from psioncrib.game.forms.form import Form
from psioncrib.game.forms.widgets import GameDialog, buttons
from psioncrib.game.state import AppState
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.saved_game import SavedGame
from psioncrib.keys import Code, Key
from psioncrib.ui.fields import Choice, RefusalError

_FEW = 20  # Up to this many saves are all read before their list is drawn.
# Sets the width of a list whose saves have not all been read
_WIDEST = "120 to 120, standard, beginner"


def score_words(save: SavedGame) -> str:
    return "{} to {}".format(*save.game().scores)


class _Descriptions(Sequence[str]):
    """A line of text for each saved game. A save is read only when its line is shown."""

    def __init__(self, folder: DataFolder, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._read = cache(folder.read_or_record)

    def __len__(self) -> int:
        return len(self._paths)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        save = self._read(self._paths[index])
        if save is None:
            return "Cannot be continued"
        kind = "practice" if save.practice else save.rules.value
        if save.match:
            kind = "match"
        return f"{score_words(save)}, {kind}, {save.level}"


def choose(state: AppState) -> Form:
    saves = state.other_games()
    if not saves:
        raise RefusalError("No other game is unfinished")
    listed = _Descriptions(state.folder, saves)
    few = len(saves) <= _FEW
    games = Choice("Game", tuple(listed)) if few else Choice("Game", listed, widest=_WIDEST)
    dialog = GameDialog("Saved games", [games, buttons(enter="Continue", delete="Forget")])

    def accept(key: Key) -> str | None:
        if not state.folder.read_or_record(saves[games.value]):
            raise RefusalError("That game cannot be continued")
        if key.code == Code.DELETE:
            state.to_forget = saves[games.value]
            return "forget"
        state.continue_saved([saves[games.value]])
        return None

    return Form(dialog, accept)


def forget(state: AppState) -> Form:
    path = state.to_forget
    if not (path and (save := state.folder.read_or_record(path))):
        raise RefusalError("No game has been chosen")
    dialog = GameDialog(
        f"Forget the game at {score_words(save)}?", [buttons(y="Forget it", esc="Keep it")]
    )
    # Enter is pressed all the time, so it must not be what destroys a game.
    return Form(dialog, lambda key: state.forget(path) if key.folded == ord("y") else None)
