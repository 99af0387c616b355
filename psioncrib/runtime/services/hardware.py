"""The services for the keyboard, the screen and the batteries."""

from functools import cache

from psioncrib.keys import MODIFIER_NAMES, Key
from psioncrib.runtime.errors import Err
from psioncrib.runtime.services import Registers, fixed_answer, service
from psioncrib.runtime.state import ProcessState

_BATTERY_TYPES = range(4)
_CHORDS = {"up": "pageup", "down": "pagedown", "left": "home", "right": "end"}
_CHORDS |= {"backspace": "delete"}


@cache
def _places(matrix: str) -> dict[int, int]:
    """Map each key's code to its bit in a scan of the keyboard. `matrix` names 16 bits to a line.

    A modifier such as Shift has no code, so its flag is negated to make one that no key has.
    """
    places: dict[int, int] = {}
    for row, line in enumerate(matrix.strip().splitlines()):
        for bit, word in enumerate(line.split(), 16 * row):
            if word in MODIFIER_NAMES:
                places[-MODIFIER_NAMES[word]] = bit
            elif word != ".":
                names = [word, _CHORDS.get(word, word)] if word.isalpha() else list(word)
                places |= {Key.named(name).code: bit for name in names}
    return places


@service(0x288E)
def held_keys(process: ProcessState, r: Registers) -> None:
    process.keyboard.wait(lambda: False, 0)
    held = process.keyboard.held.values()
    names = set()
    for key in held:
        names.add(key.folded)
        names.update(-modifier for modifier in key.modifiers)
    places = _places(process.machine.key_matrix)
    bits = sum({1 << places[name] for name in names if name in places})
    process.memory.write(r.bx, bits.to_bytes(20, "little"))


@service(0x1886)
def held_modifiers(process: ProcessState, r: Registers) -> None:
    process.keyboard.wait(lambda: False, 0)
    r.ax = sum({each for key in process.keyboard.held.values() for each in key.modifiers})


@service(0x118E)
def supply_voltages(process: ProcessState, r: Registers) -> None:
    """Give the main and backup batteries' millivolts, and say that the mains are connected."""
    process.memory.set_words(r.bx, 2056, 2556, 1)


@service(0x1C8E)
def supply_limits(process: ProcessState, r: Registers) -> None:
    process.memory.set_words(r.bx, 1900, 2400, 3500, 3500)


@service(0x228E)
def supply_state(process: ProcessState, r: Registers) -> None:
    """Say that both batteries are good, and that nothing has been used."""
    process.memory.write(r.bx, b"\3\3\1\1\4".ljust(22, b"\0"))


@service(0x128E)
def change_contrast(process: ProcessState, r: Registers) -> None:
    process.note("the contrast that is set does not show")
    process.settings.contrast += 1 if r.al < 0x80 else -1


@service(0x138E)
def contrast(process: ProcessState, r: Registers) -> None:
    r.al = process.settings.contrast


@service(0x208E)
def backlight_state(process: ProcessState, r: Registers) -> None:
    """Say that the light is off, or that there is none. Neither sets the carry flag."""
    r.ax = 0 if process.machine.system.has_backlight else Err.NOT_SUPPORTED


@service(0x1E8E)
def get_backlight_time(process: ProcessState, r: Registers) -> None:
    r.ax = process.settings.backlight_ticks


@service(0x1F8E)
def set_backlight_time(process: ProcessState, r: Registers) -> None:
    if process.machine.system.has_backlight:
        process.settings.backlight_ticks = r.bx


@service(0x1F8B)
def get_battery_type(process: ProcessState, r: Registers) -> None:
    r.al = process.settings.battery_type


@service(0x208B)
def set_battery_type(process: ProcessState, r: Registers) -> None:
    if r.al in _BATTERY_TYPES:
        process.settings.battery_type = r.al


@service(0x148E)
def switch_off(process: ProcessState, r: Registers) -> None:
    process.keyboard.switch_off(None if r.cx == 0xFFFF else r.cx // 4)


fixed_answer(0x1B8E, "power supply", lambda system: system.power_supply_type, "al")
