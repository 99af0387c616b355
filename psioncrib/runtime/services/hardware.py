"""The keyboard, the screen and the batteries."""

from psioncrib.keys import Key, Modifier
from psioncrib.machines import S3A
from psioncrib.runtime.process import Process
from psioncrib.runtime.services import Registers, service

# The 3a's keyboard: a row for each word, from bit 0. After a key's name comes what Shift makes it.
_MATRIX = """
enter right tab y left down n psion
. /; -_ += 0] p *: shift
backspace k i 8) 9[ o l ctrl
. ,< help m j u 7( .
space r 4$ 5% t g b diamond
. f v c d e 3£ menu
. q a z s w x .
. 1! 2" 6^ .> up h . esc
"""
_MODIFIERS = {"shift": Modifier.SHIFT, "ctrl": Modifier.CONTROL, "psion": Modifier.PSION}
_CHORDS = {"up": "pageup", "down": "pagedown", "left": "home", "right": "end"}
_CHORDS |= {"backspace": "delete"}


def _places() -> dict[int, int]:
    """The bit of each code, and of each modifier under its negative."""
    places: dict[int, int] = {}
    for row, line in enumerate(_MATRIX.strip().splitlines()):
        for bit, word in enumerate(line.split(), 16 * row):
            if word in _MODIFIERS:
                places[-_MODIFIERS[word]] = bit
            elif word != ".":
                names = [word, _CHORDS.get(word, word)] if word.isalpha() else list(word)
                places |= {Key.named(name).code: bit for name in names}
    return places


_PLACES = _places()


@service(0x288E, since=S3A)
def held_keys(process: Process, r: Registers) -> None:
    process.keyboard.wait(lambda: False, 0)
    held = process.keyboard.held.values()
    names = {key.folded for key in held} | {-each for key in held for each in key.modifiers}
    bits = sum({1 << _PLACES[name] for name in names if name in _PLACES})
    process.memory.write(r.bx, bits.to_bytes(20, "little"))
