"""Errors, modules, the procedure cache, and stopping."""

from functools import partial

from psioncrib.runtime.characters import encode
from psioncrib.runtime.codegen.units import Frame
from psioncrib.runtime.errors import OplError, Stop, error_code, error_text
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.loader.cache import Cache
from psioncrib.runtime.state import ProcessState


@keyword("RAISE")
def raise_(process: ProcessState, code: int) -> None:
    raise OplError(error_code(code))


@keyword("STOP")
def stop(process: ProcessState) -> None:
    raise Stop


@keyword("ERR", cost=30)
def err(process: ProcessState) -> int:
    return process.err


@keyword("ERR$", cost=5000)
def err_text(process: ProcessState, code: int) -> bytes:
    return encode(error_text(code, process.machine))


@keyword("ESCAPE")
def escape(process: ProcessState, on: bool, *, frame: Frame) -> None:
    keyboard = process.keyboard
    frame.on_leave(escape, partial(setattr, keyboard, "escape", keyboard.escape))
    keyboard.escape = on


@keyword("LOADM", cost=60_000)
def loadm(process: ProcessState, name: bytes) -> None:
    process.modules.load(name)


@keyword("UNLOADM", cost=10_000)
def unloadm(process: ProcessState, name: bytes) -> None:
    process.modules.unload(name)


@keyword("CACHE", on="cache")
def cache(cache: Cache, first: bool | int, most: int | None = None) -> None:
    if most is None:
        cache.switch(bool(first))
    else:
        cache.create(first & 0xFFFF, most & 0xFFFF)


@keyword("CACHETIDY", on="cache")
def cachetidy(cache: Cache) -> None:
    cache.tidy()


@keyword("CACHEHDR", on="cache")
def cachehdr(cache: Cache, address: int) -> None:
    cache.describe(address)


@keyword("CACHEREC", on="cache")
def cacherec(cache: Cache, address: int, offset: int) -> None:
    cache.describe_record(address, offset)
