"""The dialogs for starting a game, for its details, and for its result."""

from psioncrib.cribbage.rules import GAME_HOLE, skunks
from psioncrib.formats.dtext import Align
from psioncrib.game.forms.form import Form, SettingLines, title
from psioncrib.game.forms.starts import match_words
from psioncrib.game.forms.widgets import GameDialog, NumberLine, buttons
from psioncrib.game.narration import WINS
from psioncrib.game.scene import PSION, YOU
from psioncrib.game.state import AppState
from psioncrib.game.typed_number import TypedNumber
from psioncrib.keys import Key
from psioncrib.ui.fields import RefusalError, TextLine

_LONGEST_SEED = 10**12 - 1
_SKUNKS = ("", ": a skunk", ": a double skunk")


def new(state: AppState) -> Form:
    choices, seed = SettingLines(state, "rules", "level"), TypedNumber(_LONGEST_SEED, "Random")

    def accept(key: Key) -> None:
        state.change(choices.changes())
        state.start(seed.value)

    return Form(GameDialog("New game", [*choices.lines, NumberLine("Seed", seed)]), accept)


def info(state: AppState) -> Form:
    save = state.current_game().save()
    facts = {
        "Rules": title(save.rules),
        "Level": title(save.level),
        "Seed": str(save.seed),
        "In the record": "No, practice" if save.practice else "Yes",
        "Hints": str(len(save.hinted) or "None"),
    }
    lines = [TextLine(fact, prompt=name) for name, fact in facts.items()]
    if match := save.match_after() or save.match:
        lines.append(TextLine(match_words(match)))
    return Form(GameDialog("This game", lines))


def result(state: AppState) -> Form:
    in_play = state.current_game()
    winner = in_play.game.winner
    if winner is None:
        raise RefusalError("The game is not over")
    save, loser = in_play.save(), min(in_play.game.scores)
    heading = f"{WINS[winner]}, {GAME_HOLE} to {loser}{_SKUNKS[skunks(loser)]}"
    if match := save.match_after():
        words = match_words(match)
    elif save.practice:
        words = "Practice: not recorded"
    else:
        series = state.series()
        words = f"Series: you {series.wins(YOU)}, Psion {series.wins(PSION)}"
        words += f" ({series.difference:+})"
        if save.hinted:
            words += ", hinted"
    choices = buttons(
        enter="Next game" if save.next_in_match() else "New game", r="Review", x="Exit"
    )
    dialog = GameDialog(heading, [TextLine(words, Align.CENTRE), choices], position=(0, -1))
    return Form(dialog, lambda _: state.play_on(), shows_cards=True, enter_decides=True)
