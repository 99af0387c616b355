"""The keywords for errors, modules, the procedure cache, and stopping."""

from functools import partial

from psioncrib.runtime.characters import encode
from psioncrib.runtime.codegen.units import Frame
from psioncrib.runtime.errors import OplError, Stop, error_code, error_text
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.loader.cache import Cache
from psioncrib.runtime.loader.modules import Modules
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


keyword("LOADM", on="modules", cost=60_000)(Modules.load)
keyword("UNLOADM", on="modules", cost=10_000)(Modules.unload)


@keyword("CACHE", on="cache")
def cache(cache: Cache, first: bool | int, most: int | None = None) -> None:
    if most is None:
        cache.switch(bool(first))
    else:
        cache.create(first & 0xFFFF, most & 0xFFFF)


keyword("CACHETIDY", on="cache")(Cache.tidy)
keyword("CACHEHDR", on="cache")(Cache.write_header)
keyword("CACHEREC", on="cache")(Cache.write_record)
