"""The keywords that build, show and move the sprite."""

from psioncrib.runtime.core.memory import Slot
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.windows.loader import plane_of
from psioncrib.runtime.windows.sprite import BITMAPS, Sprite, SpriteFrame

_ID = 1
_FILE_COST = 35_000  # Loading a bitmap takes this many microseconds.


@keyword("CREATESPRITE", on="sprite", cost=1000)
def createsprite(sprite: Sprite) -> int:
    sprite.create()
    return _ID


@keyword("USESPRITE", on="sprite")
def usesprite(sprite: Sprite, number: int) -> None:
    """There is only one sprite, so there is nothing to choose."""


@keyword("APPENDSPRITE", cost=1000)
def appendsprite(process: ProcessState, tenths: int, names: Slot, dx: int = 0, dy: int = 0) -> None:
    process.sprite.append(_frame(process, tenths, names, dx, dy))


@keyword("CHANGESPRITE", cost=5000)
def changesprite(
    process: ProcessState, number: int, tenths: int, names: Slot, dx: int = 0, dy: int = 0
) -> None:
    process.sprite.change(number - 1, _frame(process, tenths, names, dx, dy))


@keyword("DRAWSPRITE", on="sprite", cost=10_000)
def drawsprite(sprite: Sprite, x: int, y: int) -> None:
    sprite.draw(sprite.server.window(), x, y)


keyword("POSSPRITE", on="sprite", cost=2000)(Sprite.move)


@keyword("CLOSESPRITE", on="sprite", cost=5000)
def closesprite(sprite: Sprite, number: int) -> None:
    sprite.close()


def _frame(process: ProcessState, tenths: int, names: Slot, dx: int, dy: int) -> SpriteFrame:
    try:
        files = [process.memory.string(each.address) for each in names.elements(BITMAPS)]
    except OplError as error:
        raise OplError(Err.ARGUMENTS) from error
    process.clock.charge(_FILE_COST * sum(map(bool, files)))
    bitmaps = [plane_of(process.loader.bitmaps(name), 0) if name else None for name in files]
    return SpriteFrame(bitmaps, tenths & 0xFFFF, dx, dy)
