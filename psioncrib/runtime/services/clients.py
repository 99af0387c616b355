"""The window server's dealings with its clients, of which only the program runs."""

from psioncrib.runtime.core.keyboard import COMMAND
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.services.processes import require_own
from psioncrib.runtime.state import ProcessState

_CONNECTED, _WITH_PRIORITY = 1, 64  # These are a client's flags.


@service(0x198D)
def go_to_front_or_back(process: ProcessState, r: Registers) -> None:
    """Move client CX, or for zero the program, to position BX."""
    in_front = not r.bx
    if r.cx not in (0, process.kernel.own_id):
        process.kernel.process(r.cx)
        if r.bx:
            return
        in_front = False
    process.keyboard.set_in_front(in_front=in_front)


@service(0xC58D)
def capture_key(process: ProcessState, r: Registers) -> None:
    process.keyboard.capture(r.bx, r.cx)


@service(0xC68D)
def release_key(process: ProcessState, r: Registers) -> None:
    process.keyboard.cancel_capture(r.bx, r.cx)


def _clients(process: ProcessState) -> list[int]:
    """Return the clients' ids from front to back: the program, the applications, the servers."""
    kernel = process.kernel
    others = [
        each for each in kernel.processes if kernel.id_of(b"SYS$SHLL") <= each < kernel.own_id
    ]
    applications = [each for each in others if kernel.process(each).title]
    servers = [each for each in others if each not in applications]
    return [kernel.own_id, *applications, *reversed(servers)]


@service(0x8C8D)
def client_flags(process: ProcessState, r: Registers) -> None:
    if r.bx not in _clients(process):
        raise OplError(Err.NO_FILE)
    is_alarm_server = r.bx == process.kernel.id_of(b"TIME")
    r.ax = _CONNECTED if is_alarm_server else _CONNECTED | _WITH_PRIORITY


@service(0xD98D)
def list_clients(process: ProcessState, r: Registers) -> None:
    process.memory.set_words(r.si, *_clients(process), 0)


@service(0xDA8D)
def send_command(process: ProcessState, r: Registers) -> None:
    """Send the DX bytes at CX as a command. The program can send one only to itself."""
    require_own(process, r.bx)
    process.keyboard.command = process.memory.read(r.cx, r.dx).partition(b"\0")[0]
    process.keyboard.post(COMMAND)


@service(0xDB8D)
def get_command(process: ProcessState, r: Registers) -> None:
    """Take the waiting command, as GETCMD$ does."""
    process.memory.set_c_string(r.si, process.keyboard.command)
    process.keyboard.command = b""


@service(0xF18D)
def is_in_compatibility_mode(process: ProcessState, r: Registers) -> None:
    r.ax = int(process.emulated_machine is not process.machine)


@service(0x0DD6)
def disable_leaves(process: ProcessState, r: Registers) -> None:
    """Store DX, and give the old setting. On a handheld, 1 returns errors and 0 raises them.

    Psion's word for raising an error is "leaving". The setting changes nothing here.
    """
    r.ax, process.settings.leaves_disabled = process.settings.leaves_disabled, r.dx
