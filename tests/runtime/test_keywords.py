import inspect

import pytest

from psioncrib.opl.opcodes import OPCODES, Target
from psioncrib.runtime.codegen import operators
from psioncrib.runtime.codegen.blocks import CODERS
from psioncrib.runtime.keywords import find_keyword
from tests.runtime.support import run_opl

KEYWORDS = [
    opcode
    for opcode in OPCODES
    if opcode.family not in {*CODERS, *operators.FAMILIES} and Target.S3A in opcode.targets
]


@pytest.fixture(scope="module")
def process():
    return run_opl("REM", plain=False).process


@pytest.mark.parametrize("opcode", KEYWORDS, ids=lambda opcode: opcode.name)
def test_every_opcode_has_a_function_that_takes_each_of_its_forms(process, opcode):
    keyword = find_keyword(process, opcode.name)
    extra = (keyword.receiver is not None) + sum(
        kind in ("file", "fields") for kind in opcode.operands
    )
    for kinds in opcode.forms.values():
        arguments = [None] * (extra + len(kinds))
        inspect.signature(keyword.function).bind(*arguments, **dict.fromkeys(keyword.extras))
    assert set(keyword.extras) <= {"frame", "trapped"}
    if keyword.receiver is not None:
        first = next(iter(inspect.signature(keyword.function).parameters.values()))
        # A method has no annotation, and the console is a protocol.
        if first.name == "self":
            assert keyword.function.__name__ in dir(keyword.receiver)
        elif first.name != "console":
            assert isinstance(keyword.receiver, first.annotation)
