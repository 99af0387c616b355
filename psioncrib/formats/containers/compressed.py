"""Files that gzip, bzip2 or xz has compressed."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Iterator
from typing import BinaryIO

from psioncrib.formats.common import CHUNK_SIZE, DamagedError


def decompress(stream: BinaryIO) -> Iterator[bytes]:
    """Yield as much as can be decompressed. Then raise `DamagedError`, if that was not all."""
    stream.seek(0)
    opener = {b"\x1f": gzip.open, b"B": bz2.open, b"\xfd": lzma.open}[stream.read(1)]
    stream.seek(0)
    try:
        with opener(stream) as content:  # type: ignore[operator]
            while chunk := content.read1(CHUNK_SIZE):
                yield chunk
    except EOFError as error:
        raise DamagedError("the compressed data is cut short") from error
    except (OSError, zlib.error, lzma.LZMAError) as error:
        raise DamagedError("the compressed data is damaged") from error
