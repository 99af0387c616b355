"""Runs a program from a script of keys, on drives in memory. The run writes nothing to disk."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from psioncrib.graphics.picture import Picture
from psioncrib.host.script import Action, Script, ScriptHost
from psioncrib.launch.messages import send_message
from psioncrib.launch.program import Program
from psioncrib.runtime.failure import Failure
from psioncrib.runtime.files.drives import MemoryVolume, Volume

START = datetime(1994, 6, 1, 10)  # The time on the machine's clock, unless another is given.


class CapturedOutput:
    """Takes the place of standard output in a run with no screen, and keeps what is printed."""

    echoes = False  # Whether typed input is already shown, as it is by a terminal.

    def __init__(self) -> None:
        self._parts: list[str] = []

    def write(self, text: str) -> None:
        self._parts.append(text)

    @property
    def text(self) -> str:
        return "".join(self._parts)


def memory_drives(letters: str) -> dict[str, MemoryVolume]:
    """Return an empty drive, with an OPD folder, for each letter."""
    volumes = {letter: MemoryVolume() for letter in letters}
    for volume in volumes.values():
        volume.make_folder(("OPD",))
    return volumes


class ScriptedRun:
    """A program that takes its keys from a script. Call `run`, and then read the results."""

    def __init__(
        self,
        program: Program,
        volumes: Mapping[str, Volume],
        script: Script,
        start: datetime = START,
        **options: Any,
    ) -> None:
        """`options` are passed on to the runtime's `Setup`."""
        self.shots: list[Picture] = []
        self._program = program
        self.host = ScriptHost(script, start, on_action=self._act)
        self.process = program.process(program.drives(dict(volumes)), self.host, **options)

    def run(self) -> Failure | None:
        failure = self.process.run()
        self.host.take_remaining_shots()
        return failure

    def _act(self, action: Action) -> None:
        if action.verb == "shot":
            self.shots.append(self.process.picture())
        else:
            send_message(action, self._program, self.process)
