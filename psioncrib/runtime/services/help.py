"""The 3a's object whose handle is at $38, which shows help and knows what closed a dialog."""

from psioncrib.runtime.core.memory import HELP_OBJECT, signed
from psioncrib.runtime.errors import PanicError
from psioncrib.runtime.process import Process
from psioncrib.runtime.services import Registers, System, method, service


@service(0xCF, 0xD9)
def send(process: Process, r: Registers) -> None:
    """As SEND, which the Series 3's OPL lacks."""
    r.ax = process.part(System).send(signed(r.bx), r.cx & 0xFF, r.dx, r.si, r.di)


@method(HELP_OBJECT, 23)
def last_key(process: Process, modifiers_at: int = 0, *_: int) -> int:
    _need_3a(process)
    code, modifiers = process.keyboard.closer.words
    if modifiers_at:
        process.memory.set_words(modifiers_at, modifiers & 0xFF)
    return code


@method(HELP_OBJECT, 27)
def name_help_file(process: Process, name_at: int = 0, *_: int) -> int:
    from psioncrib.runtime.popups.help import HelpFile

    _need_3a(process)
    return process.part(HelpFile).open(process.memory.c_string(name_at))


@method(HELP_OBJECT, 26)
def show_help(process: Process, page: int = 0, index: int = 0, *_: int) -> int:
    from psioncrib.runtime.popups.help import HelpFile

    _need_3a(process)
    process.part(HelpFile).show(signed(page), signed(index))
    return 0


def _need_3a(process: Process) -> None:
    if not process.machine.grey:
        raise PanicError("the Series 3 has no object at $38")
