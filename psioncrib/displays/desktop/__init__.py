"""A window on the desktop, with exact pixels, key releases and sound. It needs pygame-ce."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from psioncrib.errors import PsioncribError
from psioncrib.machines import Machine

if TYPE_CHECKING:
    from psioncrib.displays.desktop.window import DesktopWindow

_NO_SCREEN = ("dummy", "offscreen")  # SDL chooses one of these when there is no desktop.


@contextmanager
def open_window(machine: Machine, title: str) -> Iterator["DesktopWindow"]:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        with warnings.catch_warnings(action="ignore"):
            import pygame
    except ImportError as error:
        raise PsioncribError(
            "--display window needs pygame-ce: `pip install pygame-ce`, "
            "or `pipx inject psioncrib pygame-ce`"
        ) from error
    from psioncrib.displays.desktop.window import DesktopWindow

    try:
        try:
            pygame.display.init()
            if pygame.display.get_driver() in _NO_SCREEN and "SDL_VIDEODRIVER" not in os.environ:
                raise pygame.error("there is no desktop here")
            window = DesktopWindow(machine, title)
        except pygame.error as error:
            raise PsioncribError(f"cannot open a window: {error}") from error
        yield window
    finally:
        pygame.quit()
