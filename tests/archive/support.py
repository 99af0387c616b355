"""Containers made by hand, or by Python's own zipfile."""

import io
import struct
import zipfile
from pathlib import PurePath

from psioncrib.archive.containers import Unpacker
from psioncrib.archive.member import Member
from tests.formats.support import SAMPLES

ARCHIVES = SAMPLES / "archives"
_NOWHERE = b"\xff\xff\xff"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name, (1994, 6, 1, 10, 0, 0)), data, method)
    return stream.getvalue()


def from_pack_zip(name):
    """A RAM pack that a Series 3a formatted and filled, and two files that it copied from there."""
    with zipfile.ZipFile(ARCHIVES / "PACK.ZIP") as archive:
        return archive.read(name)


def from_discs_zip(name):
    """One tree of files as genisoimage, xorriso and GNU tar wrote it, or a 32-bit Flash pack."""
    with zipfile.ZipFile(ARCHIVES / "DISCS.ZIP") as archive:
        return archive.read(name)


def flash_pack():
    """A Series 3a reads OPD\\A.TXT as "one two" and OPD\\B.TXT as "new", and finds no GONE.TXT."""
    pack = bytearray(b"\xff" * 64)
    dated = struct.pack("<2H", 10 << 11, 14 << 9 | 6 << 5 | 1)

    def put(record):
        pack.extend(record)
        return (len(pack) - len(record)).to_bytes(3, "little")

    def extent(data):
        return put(data) + struct.pack("<H", len(data))

    def piece(data):
        return put(b"\xff" + _NOWHERE * 2 + extent(data) + b"\x20" + dated)

    def entry(name, data=None, *, sibling=None, first=None, replacement=None, live=True):
        flags = 0xC2 | live | (data is not None) << 2 | (not first) << 3
        flags |= (not replacement) << 4 | (not sibling) << 5
        links = (first or _NOWHERE) + (replacement or _NOWHERE)
        rest = b"\x10" + dated if data is None else b"\x20" + dated + extent(data)
        return put((sibling or _NOWHERE) + name + bytes([flags]) + links + rest)

    last = entry(b"B       TXT", b"old", replacement=piece(b"new"))
    last = entry(b"GONE    TXT", b"gone", sibling=last, live=False)
    last = entry(b"A       TXT", b"one ", sibling=last, first=piece(b"two"))
    root = entry(b"ROOT       ", first=entry(b"OPD        ", first=last))
    header = b"\xa5\xf1\1\2\3\4\1\0\1\0\0" + root + b"TEST       " + struct.pack("<IH", 1, 512)
    pack[:48] = header + b"\xff\xffPSION 1.0 06/80"
    return bytes(pack).ljust(128 << 10, b"\xff")


def files(data):
    """Return all that is inside some bytes, by path."""
    return {file.label.removeprefix("X/"): file for file in unpacked(data)[1:]}


def unpacked(data, unpacker=None, warn=print):
    """Return the member for some bytes, and then all that is inside it."""
    return (unpacker or Unpacker(warn)).expand(Member("X", PurePath("X"), data=data), alone=True)
