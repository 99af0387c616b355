"""The handheld's screen (the LCD) and its case, in a desktop window that can be resized."""

import time
from collections import deque

import pygame

from psioncrib.displays.desktop.keyboard import key_of
from psioncrib.displays.key_pairing import KeyPairing
from psioncrib.displays.monitor import (
    Click,
    Hints,
    InputEvent,
    Leave,
    Redraw,
    Showable,
    key_of_hint,
)
from psioncrib.graphics.fonts import FontSet, Style
from psioncrib.graphics.palette import CASE, LETTERING, PALETTES, RGB
from psioncrib.graphics.picture import Picture
from psioncrib.keys import Key
from psioncrib.machines import S3A, Machine

_SIZE = 960, 320  # The LCD starts at this size, which is a whole multiple of each machine's.
# In pixels: the case's side, top and foot, and the blank border of the LCD
_SIDE, _TOP, _FOOT, _MARGIN = 24, 44, 48, 8
_POLL = 0.01  # Seconds between looks for events. SDL's own wait would look ten times as often.
_REPEAT = 400, 60  # Milliseconds before a held key repeats, and between its repeats.
_CTRL_C = Key.named("ctrl+c")


class DesktopWindow:
    """A pygame window that shows frames, and reads the keyboard and mouse."""

    name = "window"
    identity = ""
    too_small = False
    tells_releases = True

    def __init__(self, machine: Machine, title: str) -> None:
        size = _SIZE[0] + 2 * _SIDE, _SIZE[1] + _TOP + _FOOT
        pygame.display.set_caption(title)
        pygame.display.set_mode(size, pygame.RESIZABLE)
        pygame.key.set_repeat(*_REPEAT)
        self._machine = machine
        self._glass = pygame.Rect(0, 0, *machine.size)
        self._buttons: list[tuple[pygame.Rect, str]] = []
        self._pairing = KeyPairing()
        self._waiting: deque[InputEvent] = deque()

    def set_display(self, name: str) -> str | None:
        return None if name == self.name else "Start without --display window"

    def set_machine(self, machine: Machine) -> str | None:
        self._machine = machine
        return None

    def post(self, event: InputEvent) -> None:
        self._waiting.append(event)

    def show(self, drawable: Showable, *, palette: str, hints: Hints = ()) -> None:
        window, picture = pygame.display.get_surface(), drawable.picture()
        assert window
        width, height = window.get_size()
        room = width - 2 * _SIDE, height - _TOP - _FOOT
        scale = max(min(room[0] // picture.width, room[1] // picture.height), 1)
        self._glass = glass = pygame.Rect(0, 0, picture.width * scale, picture.height * scale)
        glass.center = width // 2, _TOP + room[1] // 2
        window.fill(CASE)
        paper = glass.inflate(2 * _MARGIN, 2 * _MARGIN)
        pygame.draw.rect(window, PALETTES[palette].paper, paper, border_radius=_MARGIN // 2)
        window.blit(
            pygame.transform.scale(_surface(picture, *PALETTES[palette]), glass.size), glass
        )
        model = _words(self._machine.title)
        window.blit(_words("P S I O N", Style.BOLD), (glass.x, paper.y - 24))
        window.blit(model, (glass.right - model.get_width(), paper.y - 24))
        self._draw_hints(window, hints, paper.bottom + 13)
        pygame.display.flip()

    def read(self, timeout: float | None = None) -> InputEvent | None:
        deadline = None if timeout is None else time.monotonic() + timeout
        while True:
            for event in pygame.event.get():
                self._waiting += self._input_events(event)
            if self._waiting:
                return self._waiting.popleft()
            left = _POLL if deadline is None else deadline - time.monotonic()
            if left <= 0:
                return None
            time.sleep(min(left, _POLL))

    def _input_events(self, event: pygame.event.Event) -> list[InputEvent]:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            keys = self._pairing.report(event.key, key_of(event), down=event.type == pygame.KEYDOWN)
            return [Leave()] if _CTRL_C in keys else [*keys]
        if event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            return [Redraw()]
        if event.type == pygame.QUIT:
            return [Leave()]
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return []
        (x, y), glass = event.pos, self._glass
        if glass.collidepoint(x, y):
            scale = glass.width // self._machine.width
            return [Click((x - glass.x) // scale, (y - glass.y) // scale)]
        for area, name in self._buttons:
            if area.collidepoint(x, y) and (key := key_of_hint(name)):
                return [key, key.released()]
        return []

    def _draw_hints(self, window: pygame.Surface, hints: Hints, y: int) -> None:
        parts = [(_words(f" {key} ", Style.INVERSE), _words(f" {use}     ")) for key, use in hints]
        x = (window.get_width() - sum(each.get_width() for pair in parts for each in pair)) // 2
        self._buttons = []
        for (name, _), (key, use) in zip(hints, parts, strict=True):
            place = window.blit(key, (x, y)).union(window.blit(use, (x + key.get_width(), y)))
            self._buttons.append((place, name))
            x += key.get_width() + use.get_width()


def _surface(picture: Picture, *shades: RGB) -> pygame.Surface:
    surface = pygame.image.frombytes(b"".join(picture.inks()), picture.size, "P")
    surface.set_palette(shades)
    return surface


def _words(text: str, style: int = 0) -> pygame.Surface:
    return _surface(Picture(FontSet(S3A).font().render(text, style)), CASE, CASE, LETTERING)
