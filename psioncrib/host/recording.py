"""Films a program's screen as an animated GIF, whichever host it runs on."""

from datetime import datetime
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops

from psioncrib.graphics.palette import PALETTES
from psioncrib.graphics.picture import Picture
from psioncrib.keys import Key
from psioncrib.machines import Machine
from psioncrib.storage.atomic import write_atomically
from psioncrib.ui.program import Display, Host, Screen

_FRAME_SECONDS = 0.05
_LAST_FRAME_SECONDS = 1.5  # The film rests on its last frame before it starts again.
_LONGEST_FRAME = 0xFFFF  # GIF counts a frame's time in 16 bits of hundredths of a second.
_HEIGHT = 320  # Every machine's screen is enlarged to this many pixels.
_COLOURS = b"".join(palette.levels for palette in PALETTES.values())


class Film:
    """A GIF that is encoded as it grows. A frame holds only the part that has changed."""

    def __init__(self) -> None:
        self._encoded: list[bytes] = []
        self._shown: Image.Image | None = None  # This is what the frames so far leave on view.
        self._latest: Image.Image | None = None  # This frame waits until its length is known.
        self._latest_at = 0

    def add(self, picture: Picture, palette: str, seconds: float) -> None:
        """Show a picture from this time on."""
        first_colour = 3 * list(PALETTES).index(palette)
        image = Image.frombytes("L", picture.size, b"".join(picture.inks()))
        image = image.point(lambda ink: first_colour + ink)
        size = _HEIGHT * picture.width // picture.height, _HEIGHT
        image = image.resize(self._latest.size if self._latest else size, Image.Resampling.NEAREST)
        if self._latest and image.tobytes() == self._latest.tobytes():
            return
        hundredths = round(100 * seconds)
        if hundredths - self._latest_at >= 2:  # Browsers would slow down a shorter frame.
            self._encode_latest(hundredths - self._latest_at)
            self._latest_at = hundredths
        self._latest = image

    def finish(self, seconds: float) -> bytes:
        """Return the GIF, which ends at this time."""
        length = max(round(100 * seconds) - self._latest_at, round(100 * _LAST_FRAME_SECONDS))
        self._encode_latest(length)
        return b"".join([*self._encoded, b";"])

    def _encode_latest(self, hundredths: int) -> None:
        if self._latest is None:
            return
        if self._shown is None:
            header, _ = GifImagePlugin.getheader(_coloured(self._latest), info={"loop": 0})
            self._encoded += header
            changed = (0, 0, *self._latest.size)
        else:
            changed = ImageChops.difference(self._shown, self._latest).getbbox() or (0, 0, 1, 1)
        part = _coloured(self._latest.crop(changed))
        milliseconds = 10 * min(hundredths, _LONGEST_FRAME)
        self._encoded += GifImagePlugin.getdata(part, changed[:2], duration=milliseconds)
        self._shown = self._latest


def _coloured(image: Image.Image) -> Image.Image:
    coloured = image.copy()
    coloured.putpalette(_COLOURS)
    return coloured


class RecordingHost:
    """A `Host` that passes everything on to another, and films what the program shows."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._film = Film()
        self._screen: Screen | None = None
        self._has_changed = False
        self._filmed_at = -_FRAME_SECONDS

    @property
    def display(self) -> Display | None:
        return self._host.display

    def now(self) -> float:
        return self._host.now()

    def date(self) -> datetime:
        return self._host.date()

    def show(self, screen: Screen) -> None:
        self._screen, self._has_changed = screen, True
        self._host.show(screen)

    def wait(self, timeout: float | None) -> Key | None:
        self._film_if_due(_FRAME_SECONDS if timeout is None else timeout)
        return self._host.wait(timeout)

    def spend(self, seconds: float) -> None:
        self._film_if_due(0)
        self._host.spend(seconds)

    def save(self, path: Path, machine: Machine) -> None:
        """Write the film. If the program never showed anything, it is of a blank screen."""
        if self._screen:
            self._film.add(self._screen.picture(), self._screen.palette, self.now())
        else:
            self._film.add(Picture.blank(*machine.size), "green", self.now())
        write_atomically(path, self._film.finish(self.now()))

    def _film_if_due(self, rest: float) -> None:
        """Film a changed screen, if a frame falls due before the next call in `rest` seconds."""
        if (
            self._screen
            and self._has_changed
            and self.now() + rest >= self._filmed_at + _FRAME_SECONDS
        ):
            self._has_changed, self._filmed_at = False, self.now()
            self._film.add(self._screen.picture(), self._screen.palette, self._filmed_at)
            # Clicks are looked up in whatever was drawn last, pixels or characters. Filming drew
            # pixels, so the host must draw its own kind again.
            self._host.show(self._screen)
