"""Trouble with the player's files."""

from psioncrib.game.forms.form import Form
from psioncrib.game.state import AppState
from psioncrib.ui.fields import RefusalError
from psioncrib.ui.reader import message


def problem(state: AppState) -> Form:
    problems = state.untold_problems()
    if not problems:
        raise RefusalError("Nothing is wrong")
    return Form(message("A problem with a file", *problems))
