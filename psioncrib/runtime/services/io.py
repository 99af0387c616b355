"""Interrupts $85 and $86: the IO keywords under other names, and sound files."""

from functools import partial

from psioncrib.machines import S3A
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.devices.channels import Channels, result_of
from psioncrib.runtime.devices.sound import Loudspeaker
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import io
from psioncrib.runtime.process import Process
from psioncrib.runtime.services import Registers, service


def _give(r: Registers, result: int) -> None:
    if result < 0:
        raise OplError(result)
    r.ax = result


@service(0x0085)
def open_channel(process: Process, r: Registers) -> None:
    r.ax = process.part(Channels).connect(process.memory.c_string(r.bx), r.cx)


@service(0x0086, 0x0186)
def start_request(process: Process, r: Registers) -> None:
    start = io.ioc if r.ax >> 8 else io.ioa
    _give(r, start(process.part(Channels), signed(r.bx), r.al, r.di, r.cx, r.dx))


@service(0x0286)
def request(process: Process, r: Registers) -> None:
    _give(r, io.iow(process.part(Channels), signed(r.bx), r.al, r.cx, r.dx))


@service(0x0586, 0x0686)
def wait_for_signal(process: Process, r: Registers) -> None:
    process.part(Channels).wait_for_signal(r.di if r.ax >> 8 == 0x06 else None)


@service(0x0786)
def yield_(process: Process, r: Registers) -> None:
    io.ioyield(process.part(Channels))


@service(0x0886)
def signal(process: Process, r: Registers) -> None:
    io.iosignal(process.part(Channels))


@service(0x1086)
def close(process: Process, r: Registers) -> None:
    _give(r, io.ioclose(process.part(Channels), signed(r.bx)))


@service(0x1186, 0x1286)
def read_or_write(process: Process, r: Registers) -> None:
    transfer = io.ioread if r.ax >> 8 == 0x11 else io.iowrite
    _give(r, transfer(process.part(Channels), signed(r.bx), r.cx, r.dx))


@service(0x1386)
def seek(process: Process, r: Registers) -> None:
    _give(r, io.ioseek(process.part(Channels), signed(r.bx), r.cx, r.dx))


@service(0x1E86, 0x1F86, since=S3A)
def play_sound(process: Process, r: Registers) -> None:
    """The first returns at once, and the second waits."""
    channels, name = process.part(Channels), process.memory.c_string(r.bx)
    play = partial(process.part(Loudspeaker).play_file, name, signed(r.cx), r.dx)
    if r.ax >> 8 == 0x1F:
        _give(r, channels.call(play))
    elif failure := result_of(partial(play, finish := channels.finisher(r.di))):
        finish(failure)


@service(0x2086, 0x2386, since=S3A)
def stop_sound(process: Process, r: Registers) -> None:
    if r.ax >> 8 == 0x20:
        process.part(Loudspeaker).cancel_file()


@service(0x2186, 0x2286, since=S3A)
def record_sound(process: Process, r: Registers) -> None:
    """The first returns at once, and the second waits."""
    process.note("sound cannot be recorded")
    if r.ax >> 8 == 0x22:
        raise OplError(Err.NOT_SUPPORTED)
    process.part(Channels).finisher(r.di)(Err.NOT_SUPPORTED)
