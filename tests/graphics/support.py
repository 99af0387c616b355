"""Builds fonts, collections and ROM images, without the code that reads them."""

import random
import struct
from binascii import crc_hqx

from tests.formats.support import native, pic


def noise(seed, height, widths):
    """Glyphs of random dots, each with one full row so that its cell shows."""
    bits = random.Random(seed).getrandbits
    return {
        code: (
            width,
            [
                bits(width) & bits(width) | (y == code % height) * (2**width - 1)
                for y in range(height)
            ],
        )
        for code, width in widths.items()
    }


def fon(name, glyphs, descent=1, widest=8, *, fast=False):
    height = len(next(iter(glyphs.values()))[1])
    first, last = min(glyphs), max(glyphs)
    if fast:
        cells = [glyphs.get(code, (0, [0] * height)) for code in range(256)]
        table, x = bytes(width for width, _ in cells), 2048
        rows = [sum(own[y] << 8 * n for n, (_, own) in enumerate(cells)) for y in range(height)]
    else:
        table, x, rows = b"", 0, [0] * height
        for code in range(first, last + 2):
            table += struct.pack("<H", 2 * x + (code <= last and code not in glyphs))
            width, own = glyphs.get(code, (0, [0] * height))
            rows = [row | bits << x for row, bits in zip(rows, own, strict=True)]
            x += width
    row_size = (x + 15) // 16 * 2
    body = table + b"".join(row.to_bytes(row_size, "little") for row in rows)
    sizes = (first, last, height, descent, height - descent, 4, widest, 3)
    buffer = (height * 8, 2) if widest < 16 else (height * 12, 3)
    rest = (name.ljust(16).encode(), len(table), x, height, row_size, *buffer)
    header = struct.pack("<10H16sH4x3H2x2H2x", crc_hqx(body, 0), len(body) + 52, *sizes, *rest)
    return (b"FN1\xc5\x10\x10" if fast else b"FON\xe300") + header + body


def letters(name, width=4, height=8):
    """A font of A, B and C, all of one width."""
    return fon(name, noise(name, height, dict.fromkeys(b"ABC", width)), widest=width)


def collection(*members):
    """Each member is its style and added style, or None, and then its font."""
    table, body = b"", b""
    for number, (styles, font) in enumerate(members, 1):
        table += struct.pack("<I", 4 * (len(members) - number) + len(body))
        body += (struct.pack("<H2x2B2x", 6, *styles) if styles else bytes(2)) + font
    return b"FNM\xe1\x10\x10" + struct.pack("<4H", len(members), 4, 1, 1) + table + body


def rom(files, *, banked, size=None, version=None):
    """The files go at the bottom of the image, so that a Series 3's addresses wrap round."""
    image = bytearray(b"\xff" * (size or (1 << 20 if banked else 512 << 10)))
    start, at, entries = len(image) - 0x2C6F0, 0x10000 * banked, b""
    for name, data in [("SYS$CTRY.CFO", b"country"), *files]:
        image[at : at + len(data)] = data
        bank, place = divmod((1 << 24) - len(image) + at, 1 << 16)
        if not banked:
            bank, place = 0, ((1 << 20) - len(image) + at - start) // 16 % (1 << 16)
        entries += struct.pack("<HI14s", place, len(data) | bank << 24, name.encode())
        at += -(-len(data) // 16) * 16
    version = version or (0x322F if banked else 0x191F)
    directory = struct.pack("<H6xH", 10 + len(entries), version) + entries
    image[start : start + len(directory)] = directory
    return bytes(image)


def program(*sizes):
    """Each bitmap is filled with its own number, counting from 1."""
    return native(pic(*((*size, number) for number, size in enumerate(sizes, 1))))


def series_3_rom():
    fonts = [(f"SYS${name}.FON", letters(name)) for name in ("NORM", "BOLD", "DIGT")]
    server = program((36, 32), (66, 60), (24, 24))
    return rom([("SYS$WSRV.IMG", server), *fonts], banked=False)


def series_3a_rom(size=None):
    """Its table gives fonts 1 to 5, in an order that is not the directory's."""
    family = collection(
        ((0, 0), letters("Plain", 4)),
        ((16, 16), letters("Narrow", 3)),
        ((1, 0), letters("Heavy", 7)),
    )
    files = [
        ("FAMILY.FON", family),
        ("SYS$WSRV.IMG", program((36, 32), (9, 9), (24, 24), (24, 24), (58, 51), (58, 51))),
        ("ALONE.FON", letters("Alone") + bytes(4)),
        ("SA15SND.FON", letters("Clock", height=15)),
        ("SYS$WSRV.FSU", struct.pack("<6H", 0, 2, 1, 4, 3, 99)),
        ("RUNOPL.APP", program((48, 48), (48, 48))),
    ]
    return rom(files, banked=True, size=size)
