"""ALERT, the messages in the screen's corners, and the status window."""

from itertools import takewhile
from typing import TypeVar

from psioncrib.runtime.characters import c_text
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.popups.messages import Messages
from psioncrib.runtime.popups.status import StatusWindow
from psioncrib.runtime.state import ProcessState
from psioncrib.ui.alert import ALERT_KEYS
from psioncrib.ui.messages import Corner
from psioncrib.ui.status import StatusKind, status_place

_DELAYS = range(64)  # BUSY's delay is in half seconds.
_MESSAGE_LETTER_COST = 1150  # Microseconds
_Numbered = TypeVar("_Numbered", Corner, StatusKind)


@keyword("ALERT", cost=200_000)
def alert(process: ProcessState, *texts: bytes) -> int:
    first, second, *labels = [*map(c_text, texts), ""]
    labels = list(takewhile(bool, labels))  # An empty label ends the buttons.
    key = process.presenter.alert([first, second] if second else [first], labels)
    return ALERT_KEYS.index(key.code) + 1


@keyword("gIPRINT", cost=20_000)
def g_iprint(process: ProcessState, text: bytes, corner: int = Corner.BOTTOM_RIGHT) -> None:
    process.clock.charge(len(text) * _MESSAGE_LETTER_COST)
    process.messages.inform(c_text(text), _member(Corner, corner))


@keyword("BUSY", on="messages", cost=5000)
def busy(
    messages: Messages, text: bytes | bool, corner: int = Corner.BOTTOM_LEFT, delay: int = 0
) -> None:
    if delay not in _DELAYS:
        raise OplError(Err.ARGUMENTS)
    messages.busy(
        c_text(text) if isinstance(text, bytes) else "", _member(Corner, corner), delay / 2
    )


@keyword("STATUSWIN", cost=100_000)
def statuswin(process: ProcessState, on: bool, kind: int | None = None) -> None:
    if kind is None:
        kind = process.status_window.default_kind if on else StatusKind.NONE
    process.status_window.show(_member(StatusKind, kind))


@keyword("STATWININFO", cost=1000)
def statwininfo(process: ProcessState, kind: int, place_at: int) -> int:
    current = process.status_window.kind
    place = status_place(process.machine, current if kind < 0 else _member(StatusKind, kind))
    process.memory.set_words(place_at, *place)
    return current


@keyword("DIAMINIT", on="status_window", cost=20_000)
def diaminit(status: StatusWindow, place: int = 0, *modes: bytes) -> None:
    if place < -1:
        raise OplError(Err.NO_MEMORY)
    if place > 0 and not modes:
        raise PanicError("DIAMINIT with a position and no list")
    if place < 0:
        status.modes = None
    else:
        status.modes = [c_text(mode) for mode in modes] if place else []
    diampos(status, place)


@keyword("DIAMPOS", on="status_window", cost=5000)
def diampos(status: StatusWindow, place: int) -> None:
    status.mode = min(1 if place < 0 else place, len(status.modes or ()))
    status.refresh()


def _member(kind: type[_Numbered], number: int) -> _Numbered:
    if not 0 <= number < len(kind):
        raise OplError(Err.ARGUMENTS)
    return kind(number)
