"""Sample files, and small ones made by hand without the code under test."""

import struct
from binascii import crc_hqx
from dataclasses import replace
from pathlib import Path

from psioncrib.fixture import help_module_path
from psioncrib.formats.objectfile import (
    AppRecord,
    ObjectFile,
    build_object_file,
    embed_app,
    read_object_file,
)
from psioncrib.formats.pairs import best_icon
from psioncrib.formats.procedure import Procedure
from psioncrib.graphics.picture import Picture
from psioncrib.machines import S3A

SAMPLES = Path(__file__).parents[1] / "samples"
CRIBHELP = help_module_path()
OBJECT_FILES = [CRIBHELP, *sorted(SAMPLES.glob("opl/s3*/*"))]
# Those that are small enough to break in every possible place.
SMALL_FILES = [path for path in OBJECT_FILES[1:] if not path.name.startswith("RAND")]
PROCS = SAMPLES / "opl/s3a/PROCS.OPO"
DIALOGS = SAMPLES / "opl/s3a/DIALOGS.OPO"
FLOW = SAMPLES / "opl/s3a/FLOW.OPO"
TINYAPP = SAMPLES / "opl/s3/TINYAPP.OPA"
NOICON = SAMPLES / "opl/s3/NOICON.OPA"
RETURN = b"\x76"


def short_name(path):
    return f"{path.parent.name}/{path.name}"


def read(path):
    return read_object_file(path.read_bytes())


def patched(data, offset, layout, *values):
    new = struct.pack("<" + layout, *values)
    return data[:offset] + new + data[offset + len(new) :]


def second_header(data):
    return struct.unpack_from("<H", data, 18)[0]


def table_offset(data):
    return struct.unpack_from("<I", data, second_header(data) + 8)[0]


def module(*codes, **fields):
    """A module of the procedures P1, P2 and so on. `fields` go to each."""
    return ObjectFile(
        source_name="TEST.OPL",
        translator_version=S3A.version,
        runtime_version=S3A.version,
        procedures=tuple(
            Procedure(**{"name": f"P{number}", "code": code} | fields)
            for number, code in enumerate(codes, 1)
        ),
    )


def program(*codes, **fields):
    return build_object_file(module(*codes, **fields))


def application(icon_file, name="test.ODB"):
    embedded = embed_app(AppRecord(name, "\\OPD\\", 0), icon_file)
    return build_object_file(replace(module(RETURN), embedded=embedded))


def string(text):
    """The Q-code that pushes `text`."""
    return b"\x2b" + bytes([len(text)]) + text.encode("cp850")


def pic(*bitmaps):
    """Each bitmap is a width, a height, and the byte that fills it."""
    pixels = [bytes([fill]) * (-(-width // 16) * 2 * height) for width, height, fill in bitmaps]
    data = b"PIC\xdc00" + struct.pack("<H", len(bitmaps))
    for index, (width, height, _) in enumerate(bitmaps):
        distance = 12 * (len(bitmaps) - index - 1) + sum(map(len, pixels[:index]))
        own = pixels[index]
        data += struct.pack("<4HI", crc_hqx(own, 0), width, height, len(own), distance)
    return data + b"".join(pixels)


# Rows of the two glyphs that `font` holds. It lacks the B between them.
GLYPHS = {"A": ["##.", "#..", "..."], "C": ["#.#..", ".###.", "#...."]}


def font(*, fast=False):
    def bits(art):
        return int(art[::-1].replace("#", "1").replace(".", "0"), 2)

    pairs = list(zip(GLYPHS["A"], GLYPHS["C"], strict=True))
    if fast:
        signature, row_size = b"FN1\xc5\x10\x10", 256
        table = bytes(65) + bytes([3, 0, 5]) + bytes(188)
        strip = b"".join(bytes(65) + bytes([bits(a), 0, bits(c)]) + bytes(188) for a, c in pairs)
    else:
        signature, row_size = b"FON\xe300", 2
        table = struct.pack("<4H", 0, 3 * 2 + 1, 3 * 2, 8 * 2)
        strip = b"".join(struct.pack("<H", bits(a + c)) for a, c in pairs)
    body = table + strip
    words = (crc_hqx(body, 0), len(body) + 52, 65, 67, 3, 1, 2, 4, 5, 0b110)
    rest = struct.pack("<16sH8xH8x", b"Tiny".ljust(16), len(table), row_size)
    return signature + struct.pack("<10H", *words) + rest + body


def native(*embedded):
    """A native program with 32 bytes of code and 16 of data."""
    slots, offset = b"", 64
    for file in embedded:
        slots += struct.pack("<2H", offset, len(file))
        offset += len(file)
    header = b"ImageFileType**\0" + struct.pack("<3H8xH8x", 0x200F, offset, 2, 16) + slots
    return header.ljust(64, b"\0") + b"".join(embedded) + b"\x90" * 48


def icon_of(file):
    return Picture.from_bitmaps(*best_icon(file.bitmaps))
