import inspect

import pytest

from psioncrib.opl.opcodes import OPCODES, Target
from psioncrib.runtime.codegen import operators
from psioncrib.runtime.codegen.blocks import CODERS
from psioncrib.runtime.keywords import find_keyword

KEYWORDS = [
    opcode
    for opcode in OPCODES
    if opcode.family not in {*CODERS, *operators.FAMILIES} and Target.S3A in opcode.targets
]


@pytest.mark.parametrize("opcode", KEYWORDS, ids=lambda opcode: opcode.name)
def test_every_opcode_has_a_function_that_takes_each_of_its_forms(opcode):
    keyword = find_keyword(opcode.name)
    extra = bool(keyword.on) + sum(kind in ("file", "fields") for kind in opcode.operands)
    for kinds in opcode.forms.values():
        arguments = [None] * (extra + len(kinds))
        inspect.signature(keyword.function).bind(*arguments, **dict.fromkeys(keyword.wants))
    assert set(keyword.wants) <= {"frame", "trapped"}
