"""Help from a resource file, which the 3a shows through the object whose handle is at $38."""

from psioncrib.runtime.errors import PanicError
from psioncrib.runtime.memory import HELP_OBJECT, signed
from psioncrib.runtime.process import Process
from psioncrib.runtime.services import Registers, System, method, service


@service(0xCF)
def send(process: Process, r: Registers) -> None:
    """As SEND, which the Series 3's OPL lacks."""
    r.ax = process.part(System).send(signed(r.bx), r.cx & 0xFF, r.dx, r.si, r.di)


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
        raise PanicError("the Series 3 has no help for OPL programs")
