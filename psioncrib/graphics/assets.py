"""All that a machine draws with: its fonts and the system's pictures, ours or a ROM's."""

from pathlib import Path
from typing import TYPE_CHECKING

from psioncrib.graphics.fonts import FontSet
from psioncrib.graphics.fonts.fontset import FONT_FILES
from psioncrib.graphics.own_pictures import own_picture
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.system_pictures import SIGNS
from psioncrib.machines import MACHINES, Machine

if TYPE_CHECKING:
    from psioncrib.graphics.rom_assets import RomAssets


class SystemAssets:
    """A machine's fonts and system pictures. They are ours, except for those that `rom` has."""

    def __init__(
        self, machine: Machine, rom: "RomAssets | None" = None, default_font: int = 0
    ) -> None:
        self.machine = machine
        self.fonts = FontSet(machine, rom and rom.fonts, default_font)
        self._rom = rom
        # The machines that share a version of OPL can use one another's ROM files.
        own_rom = rom if rom and MACHINES[rom.machine].version == machine.version else None
        self.files = own_rom.files if own_rom else {}  # The contents of ROM::, by name.
        # The id that gLOADFONT gives for each of the 3a's font files.
        self.font_files = own_rom.font_files if own_rom else {}
        if not own_rom and machine.has_rom_media_files:
            self.font_files = FONT_FILES

    def on(self, machine: Machine, default_font: int = 0) -> "SystemAssets":
        """Return the same ROM's assets for `machine`, perhaps with another default font."""
        return SystemAssets(machine, self._rom, default_font)

    def picture(self, name: str) -> Picture:
        """Return a system picture or sign by name, or raise KeyError. Do not draw on it."""
        if name in SIGNS:
            return Picture(self.fonts.font().render(SIGNS[name]))
        found = self._rom and self._rom.pictures.get((self.machine.picture_set, name))
        return found or own_picture(self.machine.picture_set, name)


def load_rom(path: str | Path, machine: Machine | None = None) -> SystemAssets:
    """Return a ROM's assets for `machine`, or else for the ROM's own. Errors name the file."""
    from psioncrib.graphics.rom_assets import read_rom_assets  # construct is slow to import.

    rom = read_rom_assets(Path(path))
    return SystemAssets(machine or MACHINES[rom.machine], rom)
