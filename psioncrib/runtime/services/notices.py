"""The services for the status window, the messages in the screen's corners, and the notifier."""

from psioncrib.runtime.characters import c_text
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.errors import PanicError, error_text
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState
from psioncrib.ui.alert import ALERT_KEYS
from psioncrib.ui.messages import Corner
from psioncrib.ui.status import StatusKind, status_place

_CORNER_BITS, _DELAY_BITS = 0xC0, 0x3F  # The delay of a busy message is in half seconds.
_CORNERS = {
    0x00: Corner.TOP_LEFT,
    0x40: Corner.BOTTOM_LEFT,
    0x80: Corner.TOP_RIGHT,
    0xC0: Corner.BOTTOM_RIGHT,
}


def _kind(number: int) -> StatusKind:
    if number >= len(StatusKind):
        raise PanicError(f"there is no status window of type {signed(number)}")
    return StatusKind(number)


def _text(process: ProcessState, address: int) -> str:
    return c_text(process.memory.c_string(address)) if address else ""


@service(0x4F8D)
def show_status_window(process: ProcessState, r: Registers) -> None:
    process.status_window.show(process.status_window.default_kind)


@service(0x508D)
def hide_status_window(process: ProcessState, r: Registers) -> None:
    process.status_window.show(StatusKind.NONE)


@service(0x528D)
def update_status_window(process: ProcessState, r: Registers) -> None:
    process.status_window.refresh()


@service(0x6B8D)
def set_status_window(process: ProcessState, r: Registers) -> None:
    process.status_window.show(_kind(r.bx))


@service(0xF08D)
def inquire_status_window(process: ProcessState, r: Registers) -> None:
    """Give the status window's type, and the rectangle of a window of type BX (-1 for its own)."""
    r.ax = current = process.status_window.kind
    kind = current if signed(r.bx) < 0 else _kind(r.bx)
    process.memory.set_words(r.si, *status_place(process.machine, kind))


@service(0xF78D)
def set_diamond_list(process: ProcessState, r: Registers) -> None:
    """List the program's modes in the status window, with a diamond beside number DX.

    There are BX names, whose addresses are at CX. If BX is -1, the icon is shown instead.
    """
    status, count = process.status_window, signed(r.bx)
    if count < 0:
        status.modes = None
    else:
        status.modes = [_text(process, address) for address in process.memory.words(r.cx, count)]
    _place_diamond(process, r.dx)


@service(0xF88D)
def move_diamond(process: ProcessState, r: Registers) -> None:
    _place_diamond(process, r.bx)


def _place_diamond(process: ProcessState, index: int) -> None:
    """Put the diamond by a mode, which counts from zero. With -1 there is no diamond."""
    status = process.status_window
    status.mode = min(max(signed(index) + 1, 0), len(status.modes or ()))
    status.refresh()


@service(0xD58D)
def busy_message(process: ProcessState, r: Registers) -> None:
    corner = _CORNERS[r.cx & _CORNER_BITS]
    process.messages.busy(_text(process, r.bx), corner, (r.cx & _DELAY_BITS) / 2)


@service(0xDE8D)
def information_message(process: ProcessState, r: Registers) -> None:
    process.messages.inform(_text(process, r.bx), _CORNERS[r.cx & _CORNER_BITS])


@service(0x098B, 0x0A8B)
def notify(process: ProcessState, r: Registers) -> None:
    """Show an alert, and give the option chosen. The second line of $0A8B is an error's text."""
    second = _text(process, r.cx) if r.ax >> 8 == 0x09 else error_text(r.al, process.machine)
    lines = [_text(process, r.bx), second] if second else [_text(process, r.bx)]
    labels = [_text(process, address) for address in (r.dx, r.si, r.di) if address]
    r.ax = ALERT_KEYS.index(process.presenter.alert(lines, labels).code)


@service(0x158B)
def get_notify_state(process: ProcessState, r: Registers) -> None:
    r.al = process.settings.notify_state


@service(0x168B)
def set_notify_state(process: ProcessState, r: Registers) -> None:
    process.settings.notify_state = r.al
