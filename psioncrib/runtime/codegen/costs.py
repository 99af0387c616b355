"""What the language itself costs on a Series 3a, in microseconds. Keywords state their own."""

from psioncrib.opl.opcodes import Opcode

LOADING, LOADING_A_BYTE = 6000, 2.0  # A procedure is read from its file at each call.
CACHED_CALL = 300
_ORDINARY = 25
_BY_NAME = {
    "mul.long": 90,
    "div.long": 150,
    "add.real": 200,
    "sub.real": 200,
    "mul.real": 400,
    "div.real": 1200,
    "pow.real": 15000,
    "store.real": 100,
    "add.str": 150,
}
_BY_FAMILY = {"pct": 2000, "pow": 200}


def instruction_cost(opcode: Opcode) -> int:
    if opcode.name in _BY_NAME:
        return _BY_NAME[opcode.name]
    heavy = opcode.name.endswith((".real", ".str")) or ".real." in opcode.name
    return _BY_FAMILY.get(opcode.family, _ORDINARY * (3 if heavy else 1))
