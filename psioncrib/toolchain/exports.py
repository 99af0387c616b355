"""Converts sounds to WAV files, and lines to text files."""

import io
import wave
from collections.abc import Sequence

from psioncrib.formats import wve


def as_wav(sound: wve.Wve) -> bytes:
    """Return a sound as a 16-bit WAV file."""
    stream = io.BytesIO()
    with wave.open(stream, "wb") as wav:
        wav.setparams((1, 2, wve.RATE, len(sound.samples), "NONE", ""))
        wav.writeframesraw(wve.linear(sound.samples))
    return stream.getvalue()


def text_file(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
