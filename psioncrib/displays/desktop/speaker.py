"""Plays a program's sounds. With no sound device it is silent, which changes no timing."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import pygame

from psioncrib.formats import wve

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

_RATE = 32_000
_LONGEST = 120  # A tune is cut off after this many seconds.
_FADE = 64  # A note fades in and out over this many samples, so that it does not click.
_LOUDNESS = 0.3


class DesktopSpeaker:
    """Plays notes and A-law samples through pygame's mixer. `volume` is from 0 to 1."""

    def play_notes(self, voices: Sequence[Sequence[tuple[float, float]]], volume: float) -> None:
        """Play voices together. A note is its hertz (0 for a rest) and its seconds."""
        if self._ready:
            self._play(mixed(voices), volume * _LOUDNESS)

    def play_samples(self, alaw: bytes, volume: float) -> None:
        if self._ready and alaw:
            import numpy as np

            levels = np.frombuffer(wve.linear(alaw), "<i2") / 32768
            times = np.arange(len(levels) * _RATE // wve.RATE) * wve.RATE / _RATE
            self._play(np.interp(times, np.arange(len(levels)), levels), volume)

    def stop(self) -> None:
        if pygame.mixer.get_init():
            pygame.mixer.stop()

    @cached_property
    def _ready(self) -> bool:
        try:
            pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
        except pygame.error:
            return False
        return True

    def _play(self, levels: "NDArray[float64]", volume: float) -> None:
        self.stop()
        if len(levels):
            pygame.mixer.Sound(buffer=(levels * volume * 32767).astype("int16").tobytes()).play()


def mixed(voices: Sequence[Sequence[tuple[float, float]]]) -> "NDArray[float64]":
    """Return the samples, from -1 to 1, of all the voices played together."""
    import numpy as np  # NumPy is slow to import, so it waits for the first sound.

    seconds = min(
        max((sum(length for _, length in voice) for voice in voices), default=0), _LONGEST
    )
    levels = np.zeros(round(seconds * _RATE))
    for voice in voices:
        start = 0.0
        for hertz, length in voice:
            part = levels[round(start * _RATE) : round((start + length) * _RATE)]
            start += length
            if 0 < hertz < _RATE / 2:
                steps = np.arange(len(part))
                fade = np.minimum(np.minimum(steps, steps[::-1]) / _FADE, 1)
                part += np.sin(steps * (2 * np.pi * hertz / _RATE)) * fade / len(voices)
    return levels
