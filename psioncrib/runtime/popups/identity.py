"""The name and icon by which the system shows a program."""

from psioncrib.graphics.picture import Picture
from psioncrib.graphics.rect import Rect
from psioncrib.runtime import memory
from psioncrib.runtime.characters import decode
from psioncrib.runtime.process import Process
from psioncrib.runtime.windows.server import WindowServer


def program_name(process: Process) -> str:
    return _name_at(process, memory.STATUS_NAME_POINTER)


def program_icon(process: Process) -> Picture:
    module, look = process.setup.module, process.part(WindowServer).look
    if not (module.app and module.bitmaps):
        return look.picture("blank-icon" if module.app else "opl-icon")
    side = process.machine.icon_side
    fitting = [each for each in module.bitmaps if each.width == side][: 1 + process.machine.grey]
    icon = Picture.from_bitmaps(*fitting or module.bitmaps[:1])
    return (icon.doubled() if 2 * icon.width <= side else icon).part(Rect(0, 0, side, side))


def _name_at(process: Process, pointer: int) -> str:
    name = process.memory.c_string(process.memory.word(pointer))
    return decode(name).partition(".")[0][:8].capitalize()
