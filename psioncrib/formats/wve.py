"""WVE sounds: mono A-law at 8,000 samples a second."""

from dataclasses import dataclass

from construct import Const, Int16ul, Int32ul, Padding, Struct

from psioncrib.formats import signatures
from psioncrib.formats.common import FormatError, ParsedFile, Problems, build, check_tail, parse_at

SIGNATURE = signatures.SOUND
VERSION = 0x100F
RATE = 8000
SILENCE = b"\xd5"  # One silent sample.

HEADER = Struct(
    "signature" / Const(SIGNATURE),
    "version" / Int16ul,
    "count" / Int32ul,
    "silent_ticks" / Int16ul,
    "repeats" / Int16ul,
    Padding(6),
)


@dataclass(frozen=True, kw_only=True)
class Wve(ParsedFile):
    """A sound: its A-law samples, and how it repeats."""

    version: int
    samples: bytes
    silent_ticks: int  # The pause after each playing, in 32nds of a second.
    repeats: int  # How many times it plays. Zero and one both mean once.


def read_sound(data: bytes) -> Wve:
    header, start = parse_at(HEADER, data, 0)
    if header is None:
        raise FormatError(
            "a sound with no whole header" if data.startswith(SIGNATURE) else "not a sound file"
        )
    problems = Problems()
    left = len(data) - start
    swapped_count = int.from_bytes(header.count.to_bytes(4, "little"), "big")
    if header.count > left and swapped_count == left:
        problems.warnings.append("its header is big-endian, as SoX writes it")
        header.count, header.silent_ticks, header.repeats = left, 0, 1
    samples = data[start : start + header.count]
    if len(samples) < header.count:
        problems.damage.append(f"truncated: {len(samples):,} of {header.count:,} samples remain")
    check_tail(data[start + header.count :], problems)
    return Wve(
        version=header.version,
        samples=samples,
        silent_ticks=header.silent_ticks,
        repeats=header.repeats,
        **problems.fields(),
    )


def build_sound(samples: bytes) -> bytes:
    """Return a file that plays these A-law samples once."""
    header = {"version": VERSION, "count": len(samples), "silent_ticks": 0, "repeats": 0}
    return build(HEADER, header, "the sound") + samples


def linear(alaw: bytes) -> bytes:
    """Convert A-law to 16-bit little-endian samples, by ITU-T G.711."""
    levels = [_level(code ^ 0x55).to_bytes(2, "little", signed=True) for code in range(256)]
    both = bytearray(2 * len(alaw))
    for half, table in enumerate(zip(*levels, strict=True)):
        both[half::2] = alaw.translate(bytes(table))
    return bytes(both)


def _level(code: int) -> int:
    """Return the sample for an A-law code: a sign bit, 3 bits of exponent and 4 of mantissa."""
    exponent, mantissa = (code >> 4) & 7, code & 15
    size = (mantissa << 4) + 8
    if exponent:
        size = (size + 0x100) << (exponent - 1)
    return size if code & 0x80 else -size
