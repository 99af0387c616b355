"""Starting, continuing and ending games."""

from psioncrib.cribbage.rules import GAME_HOLE, Rules, skunks
from psioncrib.game.desk import Desk
from psioncrib.game.forms.form import Form, SettingLines, title
from psioncrib.game.narration import WINS
from psioncrib.game.save import Save
from psioncrib.game.scene import PSION, YOU, Opening
from psioncrib.game.sitting import RefusalError
from psioncrib.lcd.canvas import Align
from psioncrib.lcd.dialog import Dialog
from psioncrib.lcd.lines import BLANK, Buttons, Choice, Line, Number, Text
from psioncrib.lcd.reader import message

DIFFERENCE = "Psion rules: the box's owner leads, and its four-card flush scores."
_LONGEST_SEED = 10**12 - 1
_SKUNKS = ("", ": a skunk", ": a double skunk")


class OpeningScreen:
    def __init__(self, desk: Desk, *, prefer_new: bool = False) -> None:
        self._desk = desk
        self._saves = desk.store.unfinished()
        if len(self._saves) > 1 and not desk.notice:
            desk.notice = f"G lists all {len(self._saves)} saved games"
        self._level = SettingLines(desk, "level")
        lines: list[Line] = [
            *(Text(f"Continue at {_score(save)}", selectable=True) for save in self._saves[:1]),
            Text("New game, Psion rules", selectable=True),
            Text("New game, standard rules", selectable=True),
            *self._level.lines,
        ]
        self._first_new = len(self._saves[:1])
        new = self._first_new + list(Rules).index(Rules(desk.settings.rules))
        self.dialog = Dialog("", lines, focus=new if prefer_new or not self._saves else 0)
        self.scene = Opening(self.dialog, DIFFERENCE)

    def accept(self) -> None:
        place = self.dialog.focus - self._first_new
        changes = self._level.changes()
        if place < 0:
            self._desk.change(**changes)
            self._desk.take_up(self._saves)
            return
        if place < len(Rules) and (rules := list(Rules)[place]) != self._desk.settings.rules:
            changes["rules"] = rules.value
        self._desk.change(**changes)
        self._desk.start()


def new(desk: Desk) -> Form:
    choices, seed = SettingLines(desk, "rules", "level"), Number("Seed", _LONGEST_SEED, "Random")

    def accept() -> None:
        desk.change(**choices.changes())
        desk.start(None if seed.value == BLANK else seed.value)

    return Form(Dialog("New game", [*choices.lines, seed]), accept)


def saved(desk: Desk) -> Form:
    saves = desk.other_games()
    if not saves:
        raise RefusalError("No other game is unfinished")
    games = Choice("Game", tuple(f"{_score(save)}, {save.rules}, {save.level}" for save in saves))
    buttons = Buttons((("enter", "Continue"), ("delete", "Forget")))
    dialog = Dialog("Saved games", [games, buttons])

    def accept() -> str | None:
        if dialog.pressed == "delete":
            desk.to_forget = saves[games.value]
            return "forget"
        desk.take_up([saves[games.value]])
        return None

    return Form(dialog, accept)


def forget(desk: Desk) -> Form:
    if (save := desk.to_forget) is None:
        raise RefusalError("No game has been chosen")
    buttons = Buttons((("y", "Forget it"), ("esc", "Keep it")))
    dialog = Dialog(f"Forget the game at {_score(save)}?", [buttons])
    # Enter is pressed all the time, so it must not be what destroys a game.
    return Form(dialog, lambda: desk.forget(save) if dialog.pressed == "y" else None)


def info(desk: Desk) -> Form:
    save = desk.at_table().save()
    facts = {
        "Rules": title(save.rules),
        "Level": title(save.level),
        "Seed": str(save.seed),
        "In the record": "No, practice" if save.practice else "Yes",
    }
    return Form(Dialog("This game", [Text(name, (fact,)) for name, fact in facts.items()]))


def result(desk: Desk) -> Form:
    sitting = desk.at_table()
    winner = sitting.game.winner
    if winner is None:
        raise RefusalError("The game is not over")
    loser, series = min(sitting.game.scores), desk.series()
    standing = f"Series: you {series.wins(YOU)}, Psion {series.wins(PSION)}"
    lines = [
        f"{GAME_HOLE} to {loser}{_SKUNKS[skunks(loser)]}",
        "Practice: not recorded"
        if sitting.save().practice
        else f"{standing} ({series.difference:+})",
    ]
    buttons = Buttons((("enter", "New game"), ("r", "Review"), ("x", "Exit")))
    dialog = Dialog(WINS[winner], [*(Text(line, align=Align.CENTRE) for line in lines), buttons])
    return Form(dialog, lambda: {"r": "review", "x": "exit"}.get(dialog.pressed, "start"))


def problem(desk: Desk) -> Form:
    problems = desk.untold_problems()
    if not problems:
        raise RefusalError("Nothing is wrong")
    return Form(message("A problem with a file", *problems))


def _score(save: Save) -> str:
    return "{} to {}".format(*save.game().scores)
