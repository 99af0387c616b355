"""Interrupts $85 and $86: the IO keywords under other names, and sound files."""

from functools import partial

from psioncrib.machines import Feature
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState


def _give(r: Registers, result: int) -> None:
    if result < 0:
        raise OplError(result)
    r.ax = result


@service(0x0085)
def open_channel(process: ProcessState, r: Registers) -> None:
    r.ax = process.channels.connect(process.memory.c_string(r.bx), r.cx)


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


@service(0x0586, 0x0686)
def wait_for_signal(process: ProcessState, r: Registers) -> None:
    process.channels.wait_for_signal(r.di if r.ax >> 8 == 0x06 else None)


@service(0x0786)
def yield_(process: ProcessState, r: Registers) -> None:
    process.channels.yield_()


@service(0x0886)
def signal(process: ProcessState, r: Registers) -> None:
    process.channels.signals += 1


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


@service(0x1E86, 0x1F86, needs=Feature.LATER_SERVICES)
def play_sound(process: ProcessState, r: Registers) -> None:
    """Play a sound file. $1E86 returns at once, and $1F86 waits."""
    channels, name = process.channels, process.memory.c_string(r.bx)
    play = partial(process.loudspeaker.play_file, name, signed(r.cx), r.dx)
    if r.ax >> 8 == 0x1F:
        _give(r, channels.call(play))
    else:
        channels.start_or_signal(r.di, play)


@service(0x2086, 0x2386, needs=Feature.LATER_SERVICES)
def stop_sound(process: ProcessState, r: Registers) -> None:
    if r.ax >> 8 == 0x20:
        process.loudspeaker.cancel_file()


@service(0x2186, 0x2286, needs=Feature.LATER_SERVICES)
def record_sound(process: ProcessState, r: Registers) -> None:
    """Refuse to record: $2186 through its status word, and $2286 at once."""
    process.note("sound cannot be recorded")
    if r.ax >> 8 == 0x22:
        raise OplError(Err.NOT_SUPPORTED)
    process.channels.finisher(r.di)(Err.NOT_SUPPORTED)
