"""Runs a program from a script of keys, on drives in memory. Nothing of it reaches the disk."""

from datetime import datetime
from typing import Any

from psioncrib.errors import PsioncribError
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.graphics.picture import Picture
from psioncrib.host.script import Script, ScriptHost
from psioncrib.machines import S3, S3A, Machine
from psioncrib.runtime.files.drives import Drives, MemoryVolume
from psioncrib.runtime.files.names import LOCAL, FileName
from psioncrib.runtime.process import Process, Setup

START = datetime(1994, 6, 1, 10)


class CapturedOutput:
    """A teletype that keeps what is printed."""

    echoes = False

    def __init__(self) -> None:
        self._parts: list[str] = []

    def write(self, text: str) -> None:
        self._parts.append(text)

    @property
    def text(self) -> str:
        return "".join(self._parts)


def machine_for(module: ObjectFile, wanted: Machine | None = None) -> Machine:
    """Raises if the program cannot be started on it."""
    if not module.procedures:
        raise PsioncribError(next(iter(module.damage), "there are no procedures"))
    if module.series_3a and wanted is S3:
        raise PsioncribError("translated for the Series 3a, so a Series 3 cannot run it")
    return wanted or (S3A if module.series_3a else S3)


def usual_path(module: ObjectFile, stem: str, drive: str = "M") -> FileName:
    """Where the machine would keep it."""
    folder, extension = ("APP", ".OPA") if module.app else ("OPO", ".OPO")
    return FileName(LOCAL, f"{drive}:", f"\\{folder}\\", stem, extension)


def memory_drives(letters: str) -> dict[str, MemoryVolume]:
    volumes = {letter: MemoryVolume() for letter in letters}
    for volume in volumes.values():
        volume.make_folder(("OPD",))
    return volumes


class ScriptedRun:
    """Ready for `process.run()`. `more` goes to its `Setup`."""

    def __init__(
        self,
        module: ObjectFile,
        path: FileName,
        drives: Drives,
        script: Script,
        machine: Machine | None = None,
        start: datetime = START,
        **more: Any,
    ) -> None:
        self.host = ScriptHost(script, start)
        self.machine = machine_for(module, machine)
        drives.placed[path] = module.original
        self.process = Process(
            Setup(
                module=module,
                path=path,
                machine=self.machine,
                host=self.host,
                drives=drives,
                **more,
            )
        )

    def picture(self) -> Picture:
        screen = self.host.screen
        return screen.picture() if screen else Picture.blank(*self.machine.size)
