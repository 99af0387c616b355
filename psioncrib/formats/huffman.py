"""The fixed Huffman code of compressed resource (.RSC) files, which hold a program's texts."""

from functools import cache

# Each item is a byte in hex and its code's length in bits. Items are in code order, so the codes
# can be computed from the lengths.
_LEAVES = """
    74:5 0D:9 0B:9 44:8 05:8 43:8 75:7 25:8 54:8 69:5 2B:11 B6:13 AD:13 92:13 87:13 6A:13 5D:13
    AE:12 8A:12 59:12 56:12 4A:12 FA:11 26:11 1E:12 FD:12 6B:8 66:7 67:7 1F:9 1A:10 80:11 32:11
    22:8 64:6 02:7 79:7 61:5 62:8 03:8 30:9 1D:10 42:10 50:8 41:8 13:10 E1:12 E0:12 90:12 7B:12
    4F:9 04:7 6E:5 6F:5 1B:7 06:8 0F:9 3D:10 35:10 01:6 65:4 76:8 4E:8 3A:8 0C:8 68:7 2A:10
    23:10 11:9 45:8 73:5 20:4 72:5 0A:8 07:8 4C:9 3B:11 24:11 33:10 40:9 2C:9 6D:6 2D:8 10:9
    FE:9 55:9 21:9 0E:9 48:10 39:10 36:10 31:10 2F:9 4D:8 29:9 57:9 46:8 28:9 FB:14 F9:14 F8:14
    F7:14 F6:14 F5:14 F4:14 F3:14 F2:14 F1:14 EF:14 EE:14 ED:14 EC:14 EB:14 EA:14 E9:14 E8:14
    E7:14 E6:14 E5:14 E4:14 E3:14 E2:14 DF:14 DE:14 DD:14 DC:14 DB:14 DA:14 D9:14 D8:14 09:8
    D7:14 D6:14 D5:14 D4:14 D3:14 D2:14 D1:14 CF:14 CE:14 CD:14 CC:14 CB:14 CA:14 C9:14 C7:14
    C6:14 C5:14 C4:14 C3:14 C2:14 C1:14 C0:14 BF:14 BE:14 BD:14 BC:14 BB:14 BA:14 B9:14 B7:14
    B3:14 B0:14 AF:14 AC:14 AB:14 AA:14 A9:14 A8:14 A7:14 A6:14 A5:14 A4:14 A3:14 A2:14 A1:14
    9F:14 9E:14 9D:14 9C:14 9B:14 9A:14 99:14 97:14 96:14 95:14 94:14 91:14 8F:14 8E:14 8D:14
    89:14 85:14 84:14 83:14 81:14 7F:14 7E:14 7D:14 7C:14 60:14 5F:14 5E:14 B1:13 93:13 8C:13
    8B:13 5A:13 38:13 D0:12 C8:12 B2:12 A0:12 98:12 88:12 86:12 82:12 71:12 3E:12 3C:12 53:7
    FF:7 77:7 5B:10 F0:11 37:12 B8:12 B4:10 47:10 34:10 1C:10 B5:9 63:6 6C:5 70:6 52:8 78:8 18:8
    5C:11 58:11 51:11 27:11 4B:10 3F:10 17:9 16:9 14:8 08:8 49:8 15:7 FC:10 7A:10 2E:9 19:9 12:9
    00:2
"""


def expand(packed: bytes, size: int) -> bytes:
    """Decode `size` bytes, or fewer if the bits run out. Each byte's lowest bit comes first."""
    codes, code, found = _codes(), 1, bytearray()
    for byte in packed:
        for bit in range(8):
            code = code << 1 | byte >> bit & 1
            if code in codes:
                found.append(codes[code])
                code = 1
        if len(found) >= size:
            break
    return bytes(found[:size])


@cache
def _codes() -> dict[int, int]:
    """Return the byte for each code. A code has a 1 bit before it, to keep its length."""
    codes, used, whole = {}, 0, 1 << 16
    for leaf in _LEAVES.split():
        byte, length = leaf.split(":")
        share = whole >> int(length)
        codes[(whole + used) // share] = int(byte, 16)
        used += share
    return codes
