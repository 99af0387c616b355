"""The name and icon by which the system shows a program."""

from psioncrib.graphics.picture import Picture
from psioncrib.machines import S3, S3A
from psioncrib.runtime.characters import decode
from psioncrib.runtime.core import memory
from psioncrib.runtime.process import Process
from psioncrib.runtime.windows.server import WindowServer


def program_name(process: Process) -> str:
    name = process.memory.c_string(process.memory.word(memory.STATUS_NAME_POINTER))
    return decode(name).partition(".")[0][:8].capitalize()


def program_icon(process: Process) -> Picture:
    """The 3a takes a black and a grey bitmap of its own size, or else doubles the Series 3's."""
    module, look = process.setup.module, process.part(WindowServer).look
    if not module.app:
        return look.picture("opl-icon")
    small, large = (
        [each for each in module.bitmaps if each.width == each.height == machine.icon_side]
        for machine in (S3, S3A)
    )
    if process.machine is S3A and len(large) > 1:
        return Picture.from_bitmaps(*large[:2])
    if not small:
        return Picture(look.picture("blank-icon").black)
    icon = Picture.from_bitmaps(small[0])
    return icon.doubled() if process.machine is S3A else icon
