"""The status window, which lies behind all of a program's windows."""

from collections.abc import Sequence
from dataclasses import replace

from psioncrib.graphics.cells import Cells
from psioncrib.graphics.fonts.font import Caption
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.core.clock import Alarm
from psioncrib.runtime.popups.identity import ProgramIdentity
from psioncrib.runtime.windows.screen import Layer
from psioncrib.runtime.windows.server import WindowServer
from psioncrib.ui.cell_canvas import CellCanvas
from psioncrib.ui.status import Status, StatusKind


class StatusWindow(Layer):
    """The layer that shows STATUSWIN's window, with DIAMINIT's list of modes."""

    def __init__(self, server: WindowServer, program: ProgramIdentity, disks: str) -> None:
        """`disks` has the letters of the drives that have a pack in them."""
        core = self._core = server.core
        self._server = server
        self._program = program
        self._disks = disks
        self.default_kind = StatusKind(core.emulated_machine.default_status)
        self._alarm: Alarm | None = None
        self._when = core.clock.date()
        self._doubled = server.screen.scale > 1
        self.kind = StatusKind.NONE
        self.modes: Sequence[str] | None = None
        self.mode = 0
        self._icon_layer = _FullIcon(program.icon, *core.machine.style.doubled_icon)
        if self._doubled:
            self._server.screen.in_front.insert(0, self._icon_layer)

    def show(self, kind: StatusKind) -> None:
        self.kind = kind
        self._server.status_width = self._core.emulated_machine.status_widths[kind]
        self._server.screen.behind[:] = [self] if kind else []
        self.refresh()

    def refresh(self) -> None:
        """Redraw now and each second, for the clock and for a name that is changed in memory."""
        if self._alarm:
            self._alarm.cancel()
        self._when = self._core.clock.date()
        self._server.screen.changed()
        if self.kind:
            to_next_second = 1.001 - self._when.microsecond / 1e6
            self._alarm = self._server.screen.animate(to_next_second, self.refresh)

    def paint(self, picture: Picture) -> Sequence[Caption]:
        captions = self.status().paint(picture, self._server.assets)
        if self._doubled:
            picture.fill(Rect(*(each // 2 for each in self._icon_layer.area)), Ink.GREY)
        return captions

    def write(self, cells: Cells) -> None:
        self.status().write(CellCanvas(cells=cells))

    def status(self) -> Status:
        return Status(
            self._core.machine,
            self.kind,
            self._program.name,
            self._program.icon,
            self._program.small_icon,
            self._disks,
            self._when,
            self.modes,
            self.mode,
        )


class TemporaryStatus(Layer):
    """The status window that the keys Psion and Menu bring to the front for a moment."""

    native = True

    def __init__(self, server: WindowServer, window: StatusWindow) -> None:
        core = self._core = server.core
        self._server = server
        self._window = window
        self._alarm: Alarm | None = None
        self._when = core.clock.date()

    def show(self) -> None:
        self._hide()
        self._when = self._core.clock.date()
        self._server.screen.in_front.append(self)
        self._alarm = self._core.clock.after(self._core.machine.message_seconds, self._hide)

    def paint(self, picture: Picture) -> Sequence[Caption]:
        return self._status().paint(picture, self._server.assets)

    def write(self, cells: Cells) -> None:
        self._status().write(CellCanvas(cells=cells))

    def _status(self) -> Status:
        return replace(self._window.status(), kind=self._window.default_kind, when=self._when)

    def _hide(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
            self._server.screen.in_front.remove(self)
        self._server.screen.changed()


class _FullIcon(Layer):
    """The layer that draws a Series 3 program's icon on a 3a, which does not double it.

    `StatusWindow` fills the icon's place with grey. A Series 3 program draws no grey, so whatever
    grey is left shows which part of that place its windows do not cover.
    """

    native = True

    def __init__(self, icon: Picture, x: int, y: int) -> None:
        # The area is made of whole doubled pixels, and the icon is padded to fill it.
        indent = x % 2
        self.area = Rect(x, y, *icon.size).widened(indent)
        self._icon = icon.part(Rect(-indent, 0, self.area.width, self.area.height))

    def paint(self, picture: Picture) -> Sequence[Caption]:
        assert picture.grey
        in_sight = picture.grey.part(self.area)
        picture.grey.fill(self.area, Mode.CLEAR)
        icon = self._icon.copy()
        for plane, ink in ((picture.black, icon.black), (picture.grey, icon.grey)):
            if ink:
                ink.rows = [row & mask for row, mask in zip(ink.rows, in_sight.rows, strict=True)]
                plane.copy(ink, self.area.x, self.area.y)
        return ()

    def write(self, cells: Cells) -> None:
        pass
