"""What the language itself costs on a Series 3a, in microseconds. Keywords state their own."""

from psioncrib.opl.opcodes import Opcode

# A procedure is read from its file at each call: a fixed cost, and a cost for each byte of code.
LOADING, LOADING_A_BYTE = 4850, 5.4
CACHED_CALL = 550  # The cost of a call when CACHE holds the procedure
_ORDINARY = 24
_BY_NAME = {
    **{"mul.long": 110, "div.long": 330, "add.str": 150, "store.str": 100},
    **{"add.real": 320, "sub.real": 320, "mul.real": 1050, "div.real": 1300, "pow.real": 32_700},
    "store.real": 150,
}
_LOADS = {"real": 45, "str": 80}
_OTHERS = {"real": 100, "str": 135}  # These are the costs of comparisons and casts.
_PERCENTAGE = 2700


def instruction_cost(opcode: Opcode) -> int:
    if opcode.name in _BY_NAME or opcode.family == "pct":
        return _BY_NAME.get(opcode.name, _PERCENTAGE)
    if opcode.is_keyword or "ref" in opcode.family or opcode.family == "drop":
        return _ORDINARY
    costs = _LOADS if "load" in opcode.family or opcode.family == "const" else _OTHERS
    return max(costs.get(word, _ORDINARY) for word in opcode.name.split("."))
