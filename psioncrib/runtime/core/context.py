"""The parts of a process that every subsystem, such as the windows or the devices, may use."""

from contextlib import ExitStack

from psioncrib.machines import Machine
from psioncrib.runtime.core.clock import Clock, KeySource
from psioncrib.runtime.core.heap import Heap
from psioncrib.runtime.core.keyboard import Keyboard
from psioncrib.runtime.core.log import Log
from psioncrib.runtime.core.memory import Memory
from psioncrib.ui.program import Host


class Core:
    """A process's machine, memory, clock, keyboard and log."""

    def __init__(
        self,
        machine: Machine,
        emulated_machine: Machine,
        host: Host,
        log: Log,
        keys: KeySource | None,
    ) -> None:
        self.machine = machine
        # The machine that the program seems to be on: a Series 3 program on a 3a sees 240x80.
        self.emulated_machine = emulated_machine
        self.host = host
        self.log = log
        self.note, self.trace = log.note, log.trace
        self.err = 0  # The value of ERR.
        self.closing = ExitStack()  # Its callbacks run however the program ends.
        self.memory = Memory()
        self.heap = Heap(self.memory, machine.first_frame)
        self.clock: Clock = Clock(host, machine.slowness, lambda key: self.keyboard.press(key))
        self.keyboard = Keyboard(self.clock, machine.event_queue_length, keys)
