"""ROM::, which has the files of the user's ROM, or else our stand-ins for those most used."""

import math

from psioncrib.formats import wve
from psioncrib.graphics.fonts.fontset import FONT_FILES
from psioncrib.machines import Machine
from psioncrib.runtime.files.drives import MemoryVolume

# Each alarm is (samples, ticks of silence, repeats, notes in hertz). The notes are ours, and the
# other numbers are those of Psion's files, so that the timing is the same.
_ALARMS = {
    "SYS$AL01.WVE": (14336, 0, 3, (523, 659, 784, 1047)),
    "SYS$AL02.WVE": (14336, 0, 4, (1319, 1047)),
    "SYS$AL03.WVE": (10240, 40, 5, (440,)),
}
_MARKER = "XADD.DYL"  # Programs look for it to tell a 3a from a Series 3.


def rom_volume(machine: Machine, files: dict[str, bytes]) -> MemoryVolume:
    """Return a volume of the ROM's `files`, or of our stand-ins if there are none."""
    if not files and machine.has_rom_media_files:
        files = dict.fromkeys([_MARKER, *FONT_FILES], b"")
        files |= {name: _alarm(*alarm) for name, alarm in _ALARMS.items()}
    return MemoryVolume({(name,): data for name, data in files.items()})


def _alarm(count: int, silent_ticks: int, repeats: int, tune: tuple[int, ...]) -> bytes:
    """Return a WVE of notes that die away. A-law is logarithmic, so the codes fall evenly."""
    length = count // len(tune)
    samples = bytearray()
    for hertz in tune:
        for at in range(length):
            sign = 0x80 if math.sin(math.tau * hertz * at / wve.RATE) > 0 else 0
            level = 104 - 64 * at // length
            samples.append((sign | level) ^ 0x55)  # A-law inverts every other bit.
    header = {"version": 0x100F, "count": count, "silent_ticks": silent_ticks, "repeats": repeats}
    return bytes(wve.HEADER.build(header)) + samples
