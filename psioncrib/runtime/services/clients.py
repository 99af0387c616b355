"""The window server's dealings with its clients, of which the program is the only one.

Some have two numbers. The one without bit 15 gives no answer.
"""

from psioncrib.runtime.core.keyboard import BACKGROUND, FOREGROUND
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.system.tasks import OWN_ID

_KEY_CLICK = 2
_ANSWERS = 0x8000
_CONNECTED = 65  # These are the flags of a connected client.


@service(0x6C8D)
def want_switch_on_events(process: ProcessState, r: Registers) -> None:
    """The program is in front after OFF, so it gets these events anyway."""


@service(0x478D, 0x488D, 0xC78D, 0xC88D)
def start_or_end_system_modal(process: ProcessState, r: Registers) -> None:
    r.ax = 0


@service(0x7E8D)
def key_click(process: ProcessState, r: Registers) -> None:
    if r.al != _KEY_CLICK:
        process.note(f"system service $7E8D is not supported with AL={r.al}")
        raise OplError(Err.NOT_SUPPORTED)


@service(0x198D, 0x998D)
def go_to_front_or_back(process: ProcessState, r: Registers) -> None:
    """Tell the program that it has moved. It stays visible, since nothing can take its place."""
    if process.settings.in_front != (not r.bx):
        process.settings.in_front = not r.bx
        process.keyboard.post(BACKGROUND if r.bx else FOREGROUND)
    if r.ax & _ANSWERS:
        r.ax = 0


@service(0x458D, 0xC58D)
def capture_key(process: ProcessState, r: Registers) -> None:
    """Only note the key, because the program gets every key already."""
    process.settings.captured_keys.add((r.bx, r.cx))
    r.ax = 0


@service(0x468D, 0xC68D)
def release_key(process: ProcessState, r: Registers) -> None:
    captured = process.settings.captured_keys
    if (r.bx, r.cx) not in captured:
        raise OplError(Err.NO_FILE)
    captured.remove((r.bx, r.cx))
    r.ax = 0


@service(0x8C8D)
def client_flags(process: ProcessState, r: Registers) -> None:
    if r.bx != OWN_ID:
        raise OplError(Err.NO_FILE)
    r.ax = _CONNECTED


@service(0xD98D)
def list_clients(process: ProcessState, r: Registers) -> None:
    process.memory.set_words(r.si, OWN_ID, 0)
    r.ax = 0


@service(0x0DD6)
def disable_leaves(process: ProcessState, r: Registers) -> None:
    """Set how the server reports errors to the system's objects, and give the old setting."""
    r.ax, process.settings.leaves_disabled = process.settings.leaves_disabled, r.dx
