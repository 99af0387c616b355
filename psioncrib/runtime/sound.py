"""Sounds as a host is asked to play them. Their timing never depends on whether it does."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Note(NamedTuple):
    """A tone of one pitch."""

    hertz: float  # Zero is a rest.
    seconds: float


class Speaker(Protocol):
    """Plays sound for the host. A call returns at once, replacing any sound. `volume` is 0 to 1."""

    def play_notes(self, voices: Sequence[Sequence[Note]], volume: float) -> None: ...

    def play_samples(self, alaw: bytes, volume: float) -> None:
        """Play mono A-law, at 8,000 samples a second."""

    def stop(self) -> None: ...
