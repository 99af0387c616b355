"""The window server's dealings with its clients, of which the program is the only one.

Some have two numbers. The one without bit 15 gives no answer.
"""

from psioncrib.runtime.core.keyboard import BACKGROUND, FOREGROUND
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.process import Process
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.services.processes import OWN_ID

_KEY_CLICK = 2
_ANSWERS = 0x8000
_CONNECTED = 65  # A client's flags


class Client:
    def __init__(self, process: Process) -> None:
        self.in_front = True
        self.captured: set[tuple[int, int]] = set()  # Keys, each with its modifiers
        self.leaves_disabled = 1


@service(0x6C8D)
def want_switch_on_events(process: Process, r: Registers) -> None:
    """It is in front after OFF, so has them anyway."""


@service(0x478D, 0x488D, 0xC78D, 0xC88D)
def start_or_end_system_modal(process: Process, r: Registers) -> None:
    r.ax = 0


@service(0x7E8D)
def key_click(process: Process, r: Registers) -> None:
    if r.al != _KEY_CLICK:
        process.note(f"system service $7E8D is not supported with AL={r.al}")
        raise OplError(Err.NOT_SUPPORTED)


@service(0x198D, 0x998D)
def go_to_front_or_back(process: Process, r: Registers) -> None:
    """The program is told, but stays on the screen, since there is nothing to take its place."""
    client = process.part(Client)
    if client.in_front != (not r.bx):
        client.in_front = not r.bx
        process.keyboard.post(BACKGROUND if r.bx else FOREGROUND)
    if r.ax & _ANSWERS:
        r.ax = 0


@service(0x458D, 0xC58D)
def capture_key(process: Process, r: Registers) -> None:
    """It has every key already."""
    process.part(Client).captured.add((r.bx, r.cx))
    r.ax = 0


@service(0x468D, 0xC68D)
def release_key(process: Process, r: Registers) -> None:
    captured = process.part(Client).captured
    if (r.bx, r.cx) not in captured:
        raise OplError(Err.NO_FILE)
    captured.remove((r.bx, r.cx))
    r.ax = 0


@service(0x8C8D)
def client_flags(process: Process, r: Registers) -> None:
    if r.bx != OWN_ID:
        raise OplError(Err.NO_FILE)
    r.ax = _CONNECTED


@service(0xD98D)
def list_clients(process: Process, r: Registers) -> None:
    process.memory.set_words(r.si, OWN_ID, 0)
    r.ax = 0


@service(0x0DD6)
def disable_leaves(process: Process, r: Registers) -> None:
    """That is how the server reports errors to the system's objects. Gives the old setting."""
    client = process.part(Client)
    r.ax, client.leaves_disabled = client.leaves_disabled, r.dx
