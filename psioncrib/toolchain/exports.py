"""Converts sounds and data files to WAV and CSV."""

import csv
import io
import re
import wave
from collections.abc import Sequence

from psioncrib.formats import wve
from psioncrib.formats.datasheet import Datasheet, Field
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


def as_csv(sheet: Datasheet) -> bytes:
    """Return a CSV file, with a first row of labels if the data file has any."""
    text = io.StringIO()
    rows: Sequence[Sequence[Field]] = [sheet.headings, *sheet.rows] if sheet.labels else sheet.rows
    csv.writer(text).writerows([*map(_inert, row)] for row in rows)
    # Without a byte-order mark, Excel takes UTF-8 for a code page.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _inert(value: Field) -> Field:
    """Return a value that a spreadsheet will not take for a formula."""
    if not isinstance(value, str):
        return value
    return _FORMULA.sub("'", "\n".join(map(printable, value.split("\n"))))
