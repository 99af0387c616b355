"""."""

from psioncrib.runtime.keyboard import BACKGROUND, FOREGROUND
from psioncrib.runtime.process import Process
from psioncrib.runtime.services import Registers, service


@service(0x198D)
def go_to_front_or_back(process: Process, r: Registers) -> None:
    process.keyboard.post(BACKGROUND if r.bx else FOREGROUND)
