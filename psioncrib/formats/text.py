"""Text files: sources, read-mes and the like."""

import re
from math import inf

from psioncrib.formats.common import ENCODING

_ENCODINGS = ["utf_8", "utf_16", "utf_32"]
_CONTROL_CHARACTERS = re.compile(r"[\0-\x08\x0e-\x1f]")


def encoding_of(data: bytes, otherwise: str = ENCODING) -> str:
    """Return the Unicode encoding that the bytes are in, or else `otherwise`."""
    if otherwise.startswith("utf"):  # The user has said which kind of Unicode it is.
        return otherwise
    from charset_normalizer import from_bytes  # Running a built program does not need this.

    # Strings in source can hold pictures and machine code, so no text is too odd to be accepted.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    return min((reading.encoding for reading in readings), key=_ENCODINGS.index, default=otherwise)


def as_text(data: bytes, encoding: str | None = None) -> str | None:
    """Return a file's text with LF line ends, or None if it is not text.

    `encoding` applies if the file is not Unicode.
    Text has no zeros before its end, and under one control character in fifty.
    """
    data = data.rstrip(b"\x1a")
    text = data.decode(encoding_of(data, encoding or ENCODING), "replace").strip("\ufeff\0\x1a")
    if not text or "\0" in text or 50 * len(_CONTROL_CHARACTERS.findall(text)) > len(text):
        return None
    return re.sub(r"\r+\n?", "\n", text)
