"""Interrupts $85 and $86: device drivers, the IO keywords under other names, and sound files."""

from functools import partial

from psioncrib.runtime.characters import UPPER, encode, matches
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.services.processes import require_own
from psioncrib.runtime.state import ProcessState

_PHYSICAL = 0xDD21  # DX has this to ask about physical drivers, and not logical ones.
# A driver that is not here has no limit to its open channels.
_CHANNEL_LIMITS = dict.fromkeys(b"FRC DBG PAR TTY SND SIR".split(), 1)
_CHANNEL_LIMITS |= {b"WSX": 0, b"IRP": 0, b"AIR": 0, b"TCK": 4}
_FIRST_DRIVER_HANDLE = 0x1200


def _give(r: Registers, result: int) -> None:
    if result < 0:
        raise OplError(result)
    r.ax = result


@service(0x0085)
def open_channel(process: ProcessState, r: Registers) -> None:
    r.ax = process.channels.connect(process.memory.c_string(r.bx), r.cx)


def _drivers(process: ProcessState, kind: int = 0) -> list[bytes]:
    system = process.machine.system
    return encode(system.physical_drivers if kind == _PHYSICAL else system.drivers).split()


def _driver(process: ProcessState, name_at: int, kind: int = 0) -> bytes:
    name = process.memory.c_string(name_at).translate(UPPER)
    if name not in _drivers(process, kind):
        raise OplError(Err.NO_DEVICE)
    return name


@service(0x0885)
def delete_driver(process: ProcessState, r: Registers) -> None:
    _driver(process, r.bx, r.dx)
    raise OplError(Err.NOT_SUPPORTED)  # Every driver is in the ROM.


@service(0x0985)
def channel_limit(process: ProcessState, r: Registers) -> None:
    r.ax = _CHANNEL_LIMITS.get(_driver(process, r.bx), -1)


@service(0x0A85)
def find_driver(process: ProcessState, r: Registers) -> None:
    pattern = process.memory.c_string(r.di).translate(UPPER)
    for handle, name in enumerate(_drivers(process, r.dx), _FIRST_DRIVER_HANDLE):
        if handle > r.bx and matches(name, pattern):
            process.memory.set_c_string(r.si, name)
            r.ax = handle
            return
    raise OplError(Err.NO_DEVICE)


@service(0x0086, 0x0186)
def start_request(process: ProcessState, r: Registers) -> None:
    """Start a request: $0086 as IOA does, and $0186 as IOC does."""
    start = partial(process.channels.start, signed(r.bx), r.al, r.cx, r.dx)
    if r.ax >> 8:
        process.channels.start_or_signal(r.di, start)
    else:
        start(process.channels.finisher(r.di))
    r.ax = 0


@service(0x0286)
def request(process: ProcessState, r: Registers) -> None:
    _give(r, process.channels.request(signed(r.bx), r.al, r.cx, r.dx))


@service(0x0586, 0x0686, 0x1986)
def wait_for_signal(process: ProcessState, r: Registers) -> None:
    process.channels.wait_for_signal(r.di if r.ax >> 8 == 0x06 else None)


@service(0x0786)
def yield_(process: ProcessState, r: Registers) -> None:
    process.channels.yield_()


@service(0x0886)
def signal(process: ProcessState, r: Registers) -> None:
    process.channels.signals += 1


@service(0x0986, 0x0A86)
def signal_process(process: ProcessState, r: Registers) -> None:
    require_own(process, r.bx)
    process.channels.signals += 1
    r.ax = 0


@service(0x1086)
def close(process: ProcessState, r: Registers) -> None:
    process.channels.close(signed(r.bx))
    r.ax = 0


@service(0x1186, 0x1286)
def read_or_write(process: ProcessState, r: Registers) -> None:
    channel = process.channels.channel(signed(r.bx))
    if r.ax >> 8 == 0x11:
        r.ax = channel.read(r.cx, r.dx)
    else:
        channel.write(process.memory.read(r.cx, r.dx))
        r.ax = 0


@service(0x1386)
def seek(process: ProcessState, r: Registers) -> None:
    process.channels.seek(signed(r.bx), r.cx, r.dx)
    r.ax = 0


@service(0x1E86, 0x1F86)
def play_sound(process: ProcessState, r: Registers) -> None:
    """Play a sound file. $1E86 returns at once, and $1F86 waits."""
    channels, name = process.channels, process.memory.c_string(r.bx)
    play = partial(process.loudspeaker.play_file, name, signed(r.cx), r.dx)
    if r.ax >> 8 == 0x1F:
        _give(r, channels.call(play))
    else:
        channels.start_or_signal(r.di, play)


@service(0x2086)
def stop_sound(process: ProcessState, r: Registers) -> None:
    process.loudspeaker.cancel_file()


@service(0x2186, 0x2286)
def record_sound(process: ProcessState, r: Registers) -> None:
    """Refuse to record: $2186 through its status word, and $2286 at once."""
    process.note("sound cannot be recorded")
    if r.ax >> 8 == 0x22:
        raise OplError(Err.NOT_SUPPORTED)
    process.channels.finisher(r.di)(Err.NOT_SUPPORTED)
