"""Errors, modules, the procedure cache, and stopping."""

from functools import partial

from psioncrib.runtime.cache import Cache
from psioncrib.runtime.characters import encode
from psioncrib.runtime.errors import OplError, Stop, error_code, error_text
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.process import Process
from psioncrib.runtime.units import Frame


@keyword("RAISE")
def raise_(process: Process, code: int) -> None:
    raise OplError(error_code(code))


@keyword("STOP")
def stop(process: Process) -> None:
    raise Stop


@keyword("ERR", cost=30)
def err(process: Process) -> int:
    return process.err


@keyword("ERR$", cost=5000)
def err_text(process: Process, code: int) -> bytes:
    return encode(error_text(code, process.machine))


@keyword("ESCAPE")
def escape(process: Process, on: bool, *, frame: Frame) -> None:
    keyboard = process.keyboard
    frame.on_leave(escape, partial(setattr, keyboard, "escape", keyboard.escape))
    keyboard.escape = on


@keyword("LOADM", cost=60_000)
def loadm(process: Process, name: bytes) -> None:
    process.modules.load(name)


@keyword("UNLOADM", cost=10_000)
def unloadm(process: Process, name: bytes) -> None:
    process.modules.unload(name)


@keyword("CACHE", on=Cache)
def cache(cache: Cache, first: bool | int, most: int | None = None) -> None:
    if most is None:
        cache.switch(bool(first))
    else:
        cache.create(first & 0xFFFF, most & 0xFFFF)


@keyword("CACHETIDY", on=Cache)
def cachetidy(cache: Cache) -> None:
    cache.tidy()


@keyword("CACHEHDR", on=Cache)
def cachehdr(cache: Cache, address: int) -> None:
    cache.describe(address)


@keyword("CACHEREC", on=Cache)
def cacherec(cache: Cache, address: int, offset: int) -> None:
    cache.describe_record(address, offset)
