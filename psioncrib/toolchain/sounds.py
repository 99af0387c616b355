"""Makes a WVE sound of a WAV file, or of any other that libsndfile reads."""

from io import BytesIO
from typing import BinaryIO

import numpy as np
import soundfile
import soxr

from psioncrib.errors import PsioncribError
from psioncrib.formats import wve
from psioncrib.formats.common import MAX_FILE_SIZE

_LONGEST_SECONDS = (MAX_FILE_SIZE - wve.HEADER.sizeof()) // wve.RATE
_BLOCK_FRAMES = 1 << 14
_FULL_SCALE = 1 << 15


def wve_from_audio(stream: BinaryIO) -> bytes:
    """Return the sound with its channels mixed, at 8,000 samples a second."""
    try:
        with soundfile.SoundFile(stream) as audio:
            if audio.frames > _LONGEST_SECONDS * audio.samplerate:
                raise PsioncribError(f"longer than the limit of {_LONGEST_SECONDS} seconds")
            levels = _mono_at_our_rate(audio)
    except soundfile.SoundFileError as error:
        raise PsioncribError("not a readable WAV file") from error
    if not levels.size:
        raise PsioncribError("the sound is empty")
    samples = np.clip(np.round(levels * _FULL_SCALE), -_FULL_SCALE + 1, _FULL_SCALE - 1)
    alaw = BytesIO()
    soundfile.write(alaw, samples.astype(np.int16), wve.RATE, subtype="ALAW", format="RAW")
    return wve.build_sound(alaw.getvalue())


def _mono_at_our_rate(audio: soundfile.SoundFile) -> np.ndarray:
    resampler = soxr.ResampleStream(audio.samplerate, wve.RATE, 1, dtype="float32")
    parts = []
    while True:
        block = np.nan_to_num(audio.read(_BLOCK_FRAMES, "float32", always_2d=True)).clip(-1, 1)
        is_last = len(block) < _BLOCK_FRAMES
        parts.append(resampler.resample_chunk(block.mean(axis=1), last=is_last))
        if is_last:
            return np.concatenate(parts)
