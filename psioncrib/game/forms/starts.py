"""The dialogs that start a match of several games, or a practice game from any scores."""

from psioncrib.cribbage.best_of import MatchScore
from psioncrib.cribbage.game import Start
from psioncrib.cribbage.rules import GAME_HOLE, Rules
from psioncrib.game.forms.form import Form, SettingLines
from psioncrib.game.forms.widgets import GameDialog, NumberLine
from psioncrib.game.scene import NAMES, PSION, YOU
from psioncrib.game.state import AppState
from psioncrib.game.typed_number import TypedNumber
from psioncrib.keys import Key
from psioncrib.ui.fields import Choice, TextLine

_LENGTHS = (3, 5, 7, 9, 11)
_DEALERS = {None: "Cut for it", YOU: "Yours", PSION: "Psion's"}


def match_words(score: MatchScore) -> str:
    if score.winner is None:
        return "Match: you {}, Psion {}, first to {}".format(*score.won, score.target)
    takes = "You take" if score.winner == YOU else "Psion takes"
    return f"{takes} the match, {max(score.won)} to {min(score.won)}"


def match(state: AppState) -> Form:
    """Ask for the length, rules and level of a new match."""
    choices, record = SettingLines(state, "rules", "level"), state.folder.record()
    length = Choice("Best of", [f"{games} games" for games in _LENGTHS])
    notes = [
        TextLine("A skunk counts as two games."),
        TextLine(f"Matches won: you {record.matches(YOU)}, Psion {record.matches(PSION)}"),
    ]

    def accept(key: Key) -> None:
        state.change(choices.changes())
        state.start(best_of=_LENGTHS[length.value])

    return Form(GameDialog("New match", [length, *choices.lines, *notes]), accept)


def position(state: AppState) -> Form:
    """Ask for scores to practise from. The current practice game's start is the default."""
    choices = SettingLines(state, "rules", "level")
    save = state.in_play and state.in_play.save()
    last = save.start if save and save.exercise else Start()
    scores = [TypedNumber(GAME_HOLE - 1, "0", score or None) for score in last.scores]
    name = Rules(state.settings.rules).box_name.capitalize()
    box = Choice(name, [*_DEALERS.values()], [*_DEALERS].index(last.dealer))

    def accept(key: Key) -> None:
        state.change(choices.changes())
        yours, psions = (score.value or 0 for score in scores)
        state.start(position=Start([*_DEALERS][box.value], (yours, psions)))

    lines = [*map(NumberLine, NAMES, scores), box, *choices.lines]
    return Form(GameDialog("Practise from these scores", lines), accept)
