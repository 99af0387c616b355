"""The one loudspeaker, which BEEP, SND: and sound files share."""

from collections.abc import Sequence
from contextlib import suppress

from psioncrib.formats import wve
from psioncrib.formats.common import FormatError
from psioncrib.machines import Feature
from psioncrib.runtime.core.clock import TICK
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.devices.channel import Channel, Delay, Finish
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.files.system import FileSystem
from psioncrib.runtime.sound import Note, Speaker

_VOLUMES = (1.0, 1.0, 0.6, 0.35, 0.2, 0.2)  # The machine's volume 0 is the loudest.
_ALL_OFF, _BEEPS, _DEVICE = 0x8000, 2, 4  # These are bits of the system's sound flags.
_MAX_SAMPLES = 600 * wve.RATE  # A speaker is given at most this many samples.
_SET, _GET, _ALARM, _DIAL = 7, 8, 9, 10  # I/O functions of SND:
_KEYPAD = b"123A456B789C*0#D"
_ROWS, _COLUMNS = (697, 770, 852, 941), (1209, 1336, 1477, 1633)  # The keypad's tones, in hertz
_RING = [Note(1300, 1 / 16), Note(1000, 1 / 16)] * 8 + [Note(0, 0.5)]


class Loudspeaker:
    """Applies the sound flags and the machine's timing, and passes sounds to the host's speaker."""

    def __init__(self, core: Core, files: FileSystem, speaker: Speaker | None) -> None:
        self._core = core
        self._files = files
        self._speaker = speaker
        self._beep_ends = 0.0
        self._file = Delay(core)
        self.flags = core.machine.system.sound_flags
        self.device_open = False
        core.closing.callback(self.silence)

    def beep(self, ticks: int, pitch: int) -> None:
        """Start a beep after any earlier one. With negative `ticks`, drop it rather than wait."""
        clock = self._core.clock
        if (busy := self._beep_ends - clock.now()) > 0:
            if ticks < 0:
                return
            clock.sleep(busy)
        self._beep_ends = clock.now() + clock.until_tick(abs(ticks) + 1)
        self.play([[Note(512_000 / ((pitch & 0xFFFF) + 1), abs(ticks) * TICK)]], 2, _BEEPS)

    def ring(self) -> None:
        self.play([_RING], 2)

    def play(self, voices: Sequence[Sequence[Note]], volume: int, flag: int = _DEVICE) -> None:
        if self._speaker and self._allowed(flag):
            self._speaker.play_notes(voices, _VOLUMES[min(volume, 5)])

    def play_file(self, name: bytes, ticks: int, volume: int, finish: Finish) -> None:
        """Play a WVE file. Non-zero `ticks` cuts it to that length, and negative also pads it."""
        if self._file.pending or self.device_open:
            raise OplError(Err.IN_USE)
        try:
            sound = wve.read_sound(self._read(name))
        except FormatError as error:
            raise OplError(Err.WRONG_FILE_TYPE) from error
        once = sound.samples + wve.SILENCE * round(sound.silent_ticks * TICK * wve.RATE)
        seconds = len(once) * max(sound.repeats, 1) / wve.RATE
        if ticks:
            seconds = -ticks * TICK if ticks < 0 else min(seconds, ticks * TICK)
        self._file.begin(seconds, finish)
        if self._speaker and once and self._allowed(_DEVICE):
            count = min(round(seconds * wve.RATE), _MAX_SAMPLES)
            samples = once * min(max(sound.repeats, 1), count // len(once) + 1)
            self._speaker.play_samples(samples[:count], _VOLUMES[min(volume, 5)])

    def cancel_file(self) -> None:
        if self._file.pending:
            self._file.cancel()
            self.silence()

    def silence(self) -> None:
        if self._speaker:
            self._speaker.stop()

    def _allowed(self, flag: int) -> bool:
        return self.flags & (_ALL_OFF | flag) == flag

    def _read(self, name: bytes) -> bytes:
        files = self._files
        if not name.startswith(b"*"):
            return files.read(files.parse(name, ".WVE"))
        for drive in (b"M", b"A", b"B"):
            with suppress(OplError):
                return files.read(files.parse(drive + b":\\WVE\\" + name[1:], ".WVE"))
        return files.read(files.parse(b"ROM::" + name[1:], ".WVE"))


class SoundDevice(Channel):
    """The device SND:, which plays tunes, an alarm and dialling tones."""

    title = "SND:"

    def __init__(self, core: Core, loudspeaker: Loudspeaker) -> None:
        super().__init__(core)
        self._loudspeaker = loudspeaker
        if self._loudspeaker.device_open:
            raise OplError(Err.IN_USE)
        self._loudspeaker.device_open = True
        self._tempo, self._volume = core.machine.system.tempo, core.machine.system.volume
        # On a handheld a beat lasts this many seconds until the program sets a tempo. It then
        # lasts longer, even if that tempo is the default one.
        self._beat = 1 / 64
        self._delays = Delay(core), Delay(core)
        # A voice waits here until the other starts.
        self._waiting: dict[int, tuple[list[Note], Finish]] = {}

    def start(self, function: int, first: int, second: int, finish: Finish) -> None:
        if function in (1, 2) and Feature.DIGITAL_SOUND in self.core.machine.features:
            words = self.memory.words(first, 2 * min(max(self.memory.word(second), 0), 0x3FFF))
            pairs = zip(words[::2], words[1::2], strict=True)
            notes = [Note(max(hertz, 0), max(beats, 0) * self._beat) for hertz, beats in pairs]
            self._queue(function - 1, notes, finish)
        elif function in (_ALARM, _DIAL):
            voices = self._dialling(first, second) if function == _DIAL else [_RING * 3, []]
            self._queue(0, voices[0], finish)
            self._queue(1, voices[1], lambda _: None)
        else:
            super().start(function, first, second, finish)

    def perform(self, function: int, first: int, second: int) -> None:
        if function == _SET:
            tempo, self._volume = self.memory.read(first, 2)
            self._tempo = min(max(tempo, 2), 240)
            self._beat = 7.68 / self._tempo
        elif function == _GET:
            self.memory.write(first, bytes([self._tempo, self._volume]))
        else:
            super().perform(function, first, second)

    def cancel(self) -> None:
        self._waiting.clear()
        if any(delay.pending for delay in self._delays):
            self._loudspeaker.silence()
        for delay in self._delays:
            delay.cancel()

    def close(self) -> None:
        self.cancel()
        self._loudspeaker.device_open = False

    def _queue(self, voice: int, notes: list[Note], finish: Finish) -> None:
        if self._delays[voice].pending:
            raise PanicError("a voice of SND: was started while it was still playing")
        self._delays[voice].begin(None, finish)
        self._waiting[voice] = notes, finish
        if len(self._waiting) == len(self._delays):
            voices, self._waiting = sorted(self._waiting.items()), {}
            for number, (tune, done) in voices:
                self._delays[number].begin(sum(note.seconds for note in tune), done)
            self._loudspeaker.play([tune for _, (tune, _) in voices], self._volume)

    def _dialling(self, number: int, times: int) -> list[list[Note]]:
        tone, gap = (ticks * TICK for ticks in self.memory.read(times, 2))
        voices: list[list[Note]] = [[], []]
        for digit in self.memory.c_string(number).upper().replace(b"E", b"*").replace(b"F", b"#"):
            row, column = divmod(_KEYPAD.find(digit), 4)
            for voice, hertz in zip(voices, (_ROWS[row], _COLUMNS[column]), strict=True):
                if row >= 0:
                    voice += [Note(hertz, tone), Note(0, gap)]
                elif digit in b", ":
                    voice.append(Note(0, self.memory.number("uint", times + 2) * TICK))
        return voices
