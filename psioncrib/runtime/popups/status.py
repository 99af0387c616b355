"""The status window, which lies behind all of a program's own."""

from collections.abc import Sequence
from dataclasses import replace

from psioncrib.graphics.cells import Cells
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.machines import S3A
from psioncrib.runtime.core.clock import Alarm
from psioncrib.runtime.popups.identity import program_icon, program_name
from psioncrib.runtime.popups.messages import LASTS
from psioncrib.runtime.process import Process
from psioncrib.runtime.windows.screen import Layer
from psioncrib.runtime.windows.server import WindowServer
from psioncrib.ui.cell_canvas import CellCanvas
from psioncrib.ui.status import DOUBLED_ICON, Status, StatusKind


class StatusWindow(Layer):
    def __init__(self, process: Process) -> None:
        self._process = process
        self._server = process.part(WindowServer)
        self._alarm: Alarm | None = None
        self._when = process.clock.date()
        self._doubled = process.dialect is not process.machine
        self.kind = StatusKind.NONE
        self.modes: Sequence[str] | None = None
        self.mode = 0
        if self._doubled:
            self._server.screen.in_front.insert(0, _FullIcon(process))

    def show(self, kind: StatusKind) -> None:
        self.kind = kind
        self._server.status_width = kind.width * self._process.dialect.width // S3A.width
        self._server.screen.behind[:] = [self] * bool(kind)
        self.refresh()

    def refresh(self) -> None:
        """And again each second, for the clock and for a name that is changed in memory."""
        if self._alarm:
            self._alarm.cancel()
        self._when = self._process.clock.date()
        self._server.screen.changed()
        if self.kind:
            to_next_second = 1.001 - self._when.microsecond / 1e6
            self._alarm = self._server.screen.animate(to_next_second, self.refresh)

    def paint(self, picture: Picture) -> None:
        self.status().paint(picture, self._server.look)
        if self._doubled:
            x, y, width, height = (each // 2 for each in DOUBLED_ICON)
            picture.fill(Rect(x, y, width + 1, height), Ink.GREY)

    def write(self, cells: Cells) -> None:
        self.status().write(CellCanvas(cells=cells))

    def status(self) -> Status:
        process = self._process
        disks = "".join(letter for letter in "AB" if letter in process.setup.drives.volumes)
        name, icon = program_name(process), program_icon(process)
        return Status(self.kind, name, icon, disks, self._when, self.modes, self.mode)


class Glimpse(Layer):
    """Psion-Menu shows the status window in front of all else, for as long as a message lasts."""

    native = True

    def __init__(self, process: Process) -> None:
        self._process = process
        self._server = process.part(WindowServer)
        self._alarm: Alarm | None = None
        self._when = process.clock.date()

    def show(self) -> None:
        self._hide()
        self._when = self._process.clock.date()
        self._server.screen.in_front.append(self)
        self._alarm = self._process.clock.after(LASTS[self._process.machine], self._hide)

    def paint(self, picture: Picture) -> None:
        self._status().paint(picture, self._server.look)

    def write(self, cells: Cells) -> None:
        self._status().write(CellCanvas(cells=cells))

    def _status(self) -> Status:
        status = self._process.part(StatusWindow).status()
        return replace(status, kind=usual_kind(self._process), when=self._when)

    def _hide(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
            self._server.screen.in_front.remove(self)
        self._server.screen.changed()


def usual_kind(process: Process) -> StatusKind:
    return StatusKind.LARGE if process.dialect is S3A else StatusKind.SERIES_3


class _FullIcon(Layer):
    """The 3a does not double the icon of a Series 3 program.

    Such a program has no grey, so grey marks the part of the icon's place that is in sight.
    """

    native = True

    def __init__(self, process: Process) -> None:
        self._process = process

    def paint(self, picture: Picture) -> None:
        assert picture.grey
        around = DOUBLED_ICON.widened(1)
        in_sight = picture.grey.part(around)
        picture.grey.fill(around, Mode.CLEAR)
        icon = program_icon(self._process).part(Rect(-1, 0, around.width, around.height))
        for plane, ink in ((picture.black, icon.black), (picture.grey, icon.grey)):
            if ink:
                ink.rows = [row & mask for row, mask in zip(ink.rows, in_sight.rows, strict=True)]
                plane.copy(ink, around.x, around.y)

    def write(self, cells: Cells) -> None:
        pass
