"""Finds the fonts and the system's pictures among the files of a ROM."""

import struct
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from psioncrib.errors import PsioncribError, os_reason
from psioncrib.formats import pic
from psioncrib.formats.common import MAX_FILE_SIZE, FormatError, ParsedFile
from psioncrib.formats.fon import Fon, StyledFont, read_font
from psioncrib.formats.native import read_native_program
from psioncrib.formats.rom import Rom, RomFile, read_rom
from psioncrib.graphics.fonts.font import Font, Style
from psioncrib.graphics.fonts.fontset import FIRST_NUMBERED
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.system_pictures import SYSTEM_PICTURES
from psioncrib.machines import MACHINES
from psioncrib.printable import printable

_S3_FONTS = ("SYS$NORM.FON", "SYS$BOLD.FON", "SYS$DIGT.FON")
_CLOCK_FONTS = {"clock": "SA15SND.FON", "large-clock": "SA37SND.FON"}
_ID_TABLE = "SYS$WSRV.FSU"


class RomAssets(NamedTuple):
    """What was found in one ROM image. `machine` is the name of its machine."""

    machine: str
    fonts: dict[int | str, Font]
    pictures: dict[tuple[str, str], Picture]  # The key is a picture set and a name.
    files: dict[str, bytes]
    font_files: dict[str, int]  # The id of the first font in each file.


def read_rom_assets(path: Path) -> RomAssets:
    """Read a ROM's assets. All are checked now, so that none can fail when it is first drawn."""
    try:
        with path.open("rb") as stream:
            rom = read_rom(stream.read(MAX_FILE_SIZE + 1))
        fonts, font_files = _fonts(rom)
        files = {file.name: file.data for file in rom.files}
        return RomAssets(rom.machine, fonts, _pictures(rom), files, font_files)
    except OSError as error:
        raise PsioncribError(f"{path}: {os_reason(error)}") from error
    except FormatError as error:
        raise PsioncribError(f"{path}: {error}") from error


def _fonts(rom: Rom) -> tuple[dict[int | str, Font], dict[str, int]]:
    files = [(file.name, _font(file)) for file in rom.files if file.name.endswith(".FON")]
    named = dict(files)
    found: dict[int | str, Fon] = {}
    ids: dict[str, int] = {}
    if table := rom.find(_ID_TABLE):
        # The window server numbers fonts in directory order, and a collection after its members.
        numbered: list[Fon] = []
        for name, fon in files:
            ids[name] = FIRST_NUMBERED + len(numbered)
            numbered += [replace(fon, members=()), *fon.fonts[1:], fon] if fon.members else [fon]
        numbers = struct.unpack_from(f"<{len(table.data) // 2}H", table.data)
        found = {key: numbered[n] for key, n in enumerate(numbers, 1) if n < len(numbered)}
        found |= {key: named[name] for key, name in _CLOCK_FONTS.items() if name in named}
        found |= dict(enumerate(numbered, FIRST_NUMBERED))
    elif named.keys() >= set(_S3_FONTS):
        plain, bold, digits = (named[name] for name in _S3_FONTS)
        pair = replace(plain, members=(StyledFont(Style.BOLD, 0, bold),))
        found = {1: plain, 2: bold, 3: digits, 5: pair}
    if not found:
        raise FormatError("this ROM has none of the Series 3's fonts")
    return {key: Font.from_collection(fon) for key, fon in found.items()}, ids


def _font(file: RomFile) -> Fon:
    try:
        fon = read_font(file.data)
    except FormatError as error:
        raise _damaged(file, str(error)) from error
    _check(file, fon)
    return fon


def _pictures(rom: Rom) -> dict[tuple[str, str], Picture]:
    """Return the ROM's system pictures. We draw any that is missing, or of another size."""
    bitmaps = {name: _bitmaps(rom, name) for name in {each.file for each in SYSTEM_PICTURES}}
    pictures = {}
    for each in SYSTEM_PICTURES:
        planes = bitmaps[each.file][each.number : each.number + each.planes]
        # The first two bitmaps, the Series 3's clocks, are the same in every machine's ROM.
        applies = each.machine == MACHINES[rom.machine].picture_set or each.number < 2
        if applies and [plane.size for plane in planes] == [each.size] * each.planes:
            pictures[each.machine, each.name] = Picture.from_bitmaps(*planes)
    return pictures


def _bitmaps(rom: Rom, name: str) -> tuple[pic.Bitmap, ...]:

    file = rom.find(name)
    if file is None:
        return ()
    try:
        program = read_native_program(file.data)
    except FormatError as error:
        raise _damaged(file, str(error)) from error
    _check(file, program)
    return program.bitmaps


def _check(file: RomFile, found: ParsedFile) -> None:
    """Raise for a bad CRC or a cut file. Even good ROMs have lesser faults, which pass."""
    for fault in (*found.damage, *found.warnings):
        if "CRC" in fault or "truncated" in fault:
            raise _damaged(file, fault)


def _damaged(file: RomFile, fault: str) -> FormatError:
    return FormatError(f"a damaged ROM image: {printable(file.name)}: {fault}")
