"""The methods that SEND can call on PEEKW($38), which shows help and knows what closed a dialog."""

from psioncrib.machines import Feature
from psioncrib.runtime.core.memory import HELP_OBJECT, signed
from psioncrib.runtime.errors import PanicError
from psioncrib.runtime.services import method
from psioncrib.runtime.state import ProcessState


@method(HELP_OBJECT, 23)
def last_key(process: ProcessState, modifiers_at: int = 0, *_: int) -> int:
    _require_help(process)
    code, modifiers = process.keyboard.last_popup_key.words
    if modifiers_at:
        process.memory.set_words(modifiers_at, modifiers & 0xFF)
    return code


@method(HELP_OBJECT, 27)
def name_help_file(process: ProcessState, name_at: int = 0, *_: int) -> int:
    _require_help(process)
    return process.help_file.open(process.memory.c_string(name_at))


@method(HELP_OBJECT, 26)
def show_help(process: ProcessState, page: int = 0, index: int = 0, *_: int) -> int:
    _require_help(process)
    process.help_file.show(signed(page), signed(index))
    return 0


def _require_help(process: ProcessState) -> None:
    if Feature.HELP not in process.machine.features:
        raise PanicError(f"the {process.machine.title} has no object at $38")
