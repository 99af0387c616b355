"""Converts sounds, tables and lines to WAV, CSV and text files."""

import csv
import io
import re
import wave
from collections.abc import Sequence

from psioncrib.formats import wve
from psioncrib.formats.datasheet import Field
from psioncrib.printable import printable

# Where a spreadsheet could see a formula begin. One that splits at semicolons, as many in Europe
# do, sees a cell start in the middle of ours, but there a telephone number can be left alone.
_FORMULA = re.compile(
    r'\A(?=[\s"]*[-+=@])|(?<=[;\n])(?=[\s"]*(?:[=@]|[-+](?![\d ()-]*(?:[;\n]|\Z))))'
)


def as_wav(sound: wve.Wve) -> bytes:
    stream = io.BytesIO()
    with wave.open(stream, "wb") as wav:
        wav.setparams((1, 2, wve.RATE, len(sound.samples), "NONE", ""))
        wav.writeframesraw(wve.linear(sound.samples))
    return stream.getvalue()


def text_file(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def as_csv(rows: Sequence[Sequence[Field]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([*map(_inert, row)] for row in rows)
    # Without a byte-order mark, Excel takes UTF-8 for a code page.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _inert(value: Field) -> Field:
    """Return a value that a spreadsheet will not take for a formula."""
    if not isinstance(value, str):
        return value
    return _FORMULA.sub("'", "\n".join(map(printable, value.split("\n"))))
