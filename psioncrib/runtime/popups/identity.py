"""The name and icon by which the system shows a program."""

from psioncrib.formats.objectfile import ObjectFile
from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.picture import Picture
from psioncrib.runtime.characters import decode
from psioncrib.runtime.core.memory import STATUS_NAME_POINTER, Memory


class ProgramIdentity:
    """A program's icon, and its name, which the program can change in memory at any time."""

    def __init__(self, memory: Memory, module: ObjectFile, assets: SystemAssets) -> None:
        self._memory = memory
        self.icon = _icon(module, assets)
        self.small_icon = _small_icon(module, assets) if assets.machine.emulates else self.icon

    @property
    def name(self) -> str:
        name = self._memory.c_string(self._memory.word(STATUS_NAME_POINTER))
        return decode(name).partition(".")[0][:8].capitalize()


def _icon(module: ObjectFile, assets: SystemAssets) -> Picture:
    """Return the program's own icon at the machine's size, or else a stand-in."""
    if not module.app:
        return assets.picture("opl-icon")
    machine = assets.machine
    own = [each for each in module.bitmaps if each.width == each.height == machine.icon_side]
    if machine.grey and len(own) > 1:
        return Picture.from_bitmaps(*own[:2])
    icon = _series_3_icon(module, assets)
    if not icon:
        return Picture(assets.picture("blank-icon").black)
    return icon.doubled() if machine.icon_side > icon.width else icon


def _small_icon(module: ObjectFile, assets: SystemAssets) -> Picture:
    """Return the small icon, for a machine that shows a Series 3 program without enlarging it."""
    return _series_3_icon(module, assets) or assets.picture("small-blank-icon")


def _series_3_icon(module: ObjectFile, assets: SystemAssets) -> Picture | None:
    side = (assets.machine.emulates or assets.machine).icon_side
    for bitmap in module.bitmaps:
        if bitmap.size == (side, side):
            return Picture.from_bitmaps(bitmap)
    return None
