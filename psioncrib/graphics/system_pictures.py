"""The pictures that the system shows: their names, and where a ROM keeps them."""

from typing import NamedTuple

from psioncrib.graphics.fonts.characters import Sign

# These are glyphs of the default font, so they can also be written in text.
SIGNS = {sign.name.lower().replace("_", "-"): sign for sign in Sign}


class SystemPicture(NamedTuple):
    """One of the system's pictures: its size, and its place in a ROM."""

    machine: str
    name: str
    size: tuple[int, int]
    number: int  # The index among the bitmaps of `file`.
    planes: int = 1  # 2 if a grey bitmap follows the black one.
    file: str = "SYS$WSRV.IMG"


SYSTEM_PICTURES = (
    SystemPicture("s3", "opl-icon", (24, 24), 0, file="RUNOPL.APP"),
    SystemPicture("s3", "blank-icon", (24, 24), 2),
    SystemPicture("s3a", "opl-icon", (48, 48), 0, 2, file="RUNOPL.APP"),
    SystemPicture("s3a", "blank-icon", (48, 48), 8, 2),
    SystemPicture("s3a", "small-blank-icon", (24, 24), 3),
    # These faces have no hands. The 3a keeps the Series 3's, for gCLOCK's modes 2, 3 and 5.
    SystemPicture("s3", "clock", (36, 32), 0),
    SystemPicture("s3", "large-clock", (66, 60), 1),
    SystemPicture("s3a", "s3-clock", (36, 32), 0),
    SystemPicture("s3a", "s3-large-clock", (66, 60), 1),
    SystemPicture("s3a", "clock", (58, 51), 4, 2),
    SystemPicture("s3a", "large-clock", (99, 99), 6, 2),
    SystemPicture("s3a", "round-clock", (58, 51), 64, 2),  # Only the 3c's ROM has this.
    SystemPicture("s3a", "mode-diamond", (7, 7), 68),  # Only the Siena's ROM has this.
    # These show a drive with a disk in it, in the large status window and in the small.
    SystemPicture("s3a", "disk-a", (23, 15), 10, 2),
    SystemPicture("s3a", "disk-b", (23, 15), 16, 2),
    SystemPicture("s3a", "small-disk-a", (13, 10), 22, 2),
    SystemPicture("s3a", "small-disk-b", (13, 10), 28, 2),
)
