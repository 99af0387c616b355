"""Builds each subsystem of a process, and hands it what it needs. No subsystem imports this file.

A subsystem is built and imported when it is first used, so that a program starts quickly.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from psioncrib.runtime.codegen.environment import Keyword
from psioncrib.runtime.codegen.units import Module
from psioncrib.runtime.console.interface import Console
from psioncrib.runtime.console.plain import PlainConsole
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.core.log import Log
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.system import FileSystem
from psioncrib.runtime.loader.command_line import command_line, lay_out_memory
from psioncrib.runtime.loader.modules import Modules
from psioncrib.runtime.setup import Setup

if TYPE_CHECKING:
    from psioncrib.graphics.cells import Cells
    from psioncrib.runtime.console.drawn import DrawnConsole
    from psioncrib.runtime.devices.channels import Channels
    from psioncrib.runtime.devices.sound import Loudspeaker
    from psioncrib.runtime.files.data import DataFiles
    from psioncrib.runtime.loader.cache import Cache
    from psioncrib.runtime.loader.evaluator import Evaluator
    from psioncrib.runtime.numeric.random import Random
    from psioncrib.runtime.popups.builder import PopupBuilder
    from psioncrib.runtime.popups.help import HelpFile
    from psioncrib.runtime.popups.identity import ProgramIdentity
    from psioncrib.runtime.popups.messages import Messages
    from psioncrib.runtime.popups.presenter import Presenter
    from psioncrib.runtime.popups.status import StatusWindow, TemporaryStatus
    from psioncrib.runtime.system.environment import EnvironmentVariables
    from psioncrib.runtime.system.kernel import Kernel
    from psioncrib.runtime.system.objects import LibraryObject
    from psioncrib.runtime.system.settings import SystemSettings
    from psioncrib.runtime.windows.loader import GraphicsLoader
    from psioncrib.runtime.windows.objects import ServerObjects
    from psioncrib.runtime.windows.screen import ProgramScreen
    from psioncrib.runtime.windows.server import WindowServer
    from psioncrib.runtime.windows.sprite import Sprite


class ProcessState(Core):
    """The memory, clock and keyboard, with every subsystem. Keywords and services act on this."""

    def __init__(
        self, setup: Setup, find_keyword: Callable[[ProcessState, str], Keyword | None]
    ) -> None:
        machine, module = setup.machine, setup.module
        emulated = machine
        if machine.emulates and not module.series_3a:
            emulated = machine.emulates
        super().__init__(
            machine, emulated, setup.host, Log(setup.note, setup.trace), setup.key_source
        )
        self.setup = setup
        rom_files = setup.assets.on(machine).files if setup.assets else None
        self.files = FileSystem(
            setup.drives, machine, self.clock, self.log, rom_files, strict=setup.strict
        )
        self.closing.callback(self.files.close)
        self.keyboard.before_blocking = self.files.save_all
        self.keyboard.on_psion_menu = lambda: self.temporary_status.show()
        self.dir_matches: deque[FileName] = deque()  # The names that DIR$ has yet to give.
        self.objects: dict[int, LibraryObject] = {}  # The objects that NEWOBJH made, by handle
        first = Module(setup.path, module)
        self.modules = Modules(
            self,
            self.files,
            first,
            partial(find_keyword, self),
            lambda: self.data_files,
            setup.tracer,
        )
        self.command_line = command_line(first, machine, self.files, setup.document)
        lay_out_memory(self, self.command_line, is_app=bool(module.app))

    # With a `teletype`, as under `run --plain`, there is no screen. Only these three know that.

    @cached_property
    def console(self) -> Console:
        teletype = self.setup.teletype
        return PlainConsole(self, teletype) if teletype else self.drawn_console

    @cached_property
    def presenter(self) -> Presenter:
        if self.setup.teletype:
            from psioncrib.runtime.popups.plain import PlainPresenter

            return PlainPresenter(self.console, self.keyboard)
        from psioncrib.runtime.popups.on_screen import ScreenPresenter

        return ScreenPresenter(self.server, self.messages, self.identity)

    @cached_property
    def screen(self) -> ProgramScreen:
        from psioncrib.runtime.windows.screen import ProgramScreen

        return ProgramScreen(self, self._screen_cells, _screen_text, live=not self.setup.teletype)

    @cached_property
    def server(self) -> WindowServer:
        from psioncrib.graphics.assets import SystemAssets
        from psioncrib.runtime.windows.server import WindowServer

        # A Series 3 program on a 3a has the 3a's fonts, but its own default.
        assets = self.setup.assets or SystemAssets(self.machine)
        return WindowServer(self, assets.on(self.machine, self.emulated_machine.font), self.screen)

    @cached_property
    def channels(self) -> Channels:
        from psioncrib.runtime.console.channel import ConsoleChannel
        from psioncrib.runtime.devices.channels import Channels

        console = ConsoleChannel(self, lambda: self.console, lambda: self.drawn_console)
        return Channels(
            self, self.files, console, self.loudspeaker, lambda text: self.messages.inform(text)
        )

    @cached_property
    def data_files(self) -> DataFiles:
        from psioncrib.runtime.files.data import DataFiles

        return DataFiles(self.files, self.memory, self.heap)

    @cached_property
    def cache(self) -> Cache:
        from psioncrib.runtime.loader.cache import Cache

        return Cache(self, self.modules)

    @cached_property
    def evaluator(self) -> Evaluator:
        from psioncrib.runtime.loader.evaluator import Evaluator

        return Evaluator(self, self.modules)

    @cached_property
    def loudspeaker(self) -> Loudspeaker:
        from psioncrib.runtime.devices.sound import Loudspeaker

        return Loudspeaker(self, self.files, self.setup.speaker)

    @cached_property
    def environment(self) -> EnvironmentVariables:
        from psioncrib.runtime.system.environment import EnvironmentVariables

        return EnvironmentVariables(self.files)

    @cached_property
    def loader(self) -> GraphicsLoader:
        from psioncrib.runtime.windows.loader import GraphicsLoader

        return GraphicsLoader(self.server, self.files)

    @cached_property
    def sprite(self) -> Sprite:
        from psioncrib.runtime.windows.sprite import Sprite

        return Sprite(self.server)

    @cached_property
    def drawn_console(self) -> DrawnConsole:
        from psioncrib.runtime.console.drawn import DrawnConsole

        return DrawnConsole(self.server, self.loudspeaker.beep)

    @cached_property
    def identity(self) -> ProgramIdentity:
        from psioncrib.runtime.popups.identity import ProgramIdentity

        return ProgramIdentity(self.memory, self.setup.module, self.server.assets)

    @cached_property
    def popup_builder(self) -> PopupBuilder:
        from psioncrib.runtime.popups.builder import PopupBuilder

        return PopupBuilder()

    @cached_property
    def messages(self) -> Messages:
        from psioncrib.runtime.popups.messages import Messages

        return Messages(self.server, lambda text: self.presenter.echo_message(text))

    @cached_property
    def status_window(self) -> StatusWindow:
        from psioncrib.runtime.popups.status import StatusWindow

        return StatusWindow(
            self.server, self.identity, "".join(sorted({"A", "B"} & set(self.setup.drives.volumes)))
        )

    @cached_property
    def temporary_status(self) -> TemporaryStatus:
        from psioncrib.runtime.popups.status import TemporaryStatus

        return TemporaryStatus(self.server, self.status_window)

    @cached_property
    def help_file(self) -> HelpFile:
        from psioncrib.runtime.popups.help import HelpFile

        return HelpFile(self, self.files, self.presenter)

    @cached_property
    def random(self) -> Random:
        from psioncrib.runtime.numeric.random import Random

        return Random(self.machine.random_seed)

    @cached_property
    def settings(self) -> SystemSettings:
        from psioncrib.runtime.system.settings import SystemSettings

        return SystemSettings(self.machine.system)

    @cached_property
    def kernel(self) -> Kernel:
        from psioncrib.runtime.system.kernel import Kernel

        app = self.setup.module.app
        return Kernel(app.name if app else None, self.machine.system)

    @cached_property
    def server_objects(self) -> ServerObjects:
        from psioncrib.runtime.windows.objects import ServerObjects

        return ServerObjects(self.server)

    def _screen_cells(self, screen: ProgramScreen, blocks: str) -> Cells:
        from psioncrib.runtime.textmode.layout import as_cells

        # There is no console to lay out unless the program has used it.
        return as_cells(screen, vars(self).get("drawn_console"), blocks)


def _screen_text(screen: ProgramScreen) -> str:
    from psioncrib.runtime.textmode.transcript import transcribe

    return transcribe(screen)
