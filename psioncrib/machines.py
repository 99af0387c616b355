"""The two handhelds."""

from typing import NamedTuple


class Machine(NamedTuple):
    name: str  # As in flags and stored files
    title: str
    width: int
    height: int
    grey: bool
    version: int  # Of its OPL translator and runtime, as object files give it
    icon_side: int
    font: int  # The id of the font for drawing, dialogs and menus
    console_font: int
    factory_folders: tuple[str, ...] = ()  # The folders besides OPD on a new machine's drive M.
    has_rom_media_files: bool = False  # Whether ROM:: holds font files and alarm sounds.

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height


S3 = Machine(
    "s3",
    "Series 3",
    240,
    80,
    False,
    0x110F,
    icon_side=24,
    font=1,
    console_font=1,
    factory_folders=("AGN", "DAT", "WLD", "WRD"),
)
S3A = Machine(
    "s3a",
    "Series 3a",
    480,
    160,
    True,
    0x111F,
    icon_side=48,
    font=11,
    console_font=4,
    has_rom_media_files=True,
)
MACHINES = {machine.name: machine for machine in (S3, S3A)}
BY_VERSION = {machine.version: machine for machine in (S3, S3A)}
