"""Turns a procedure into one Python function.

instructions -> blocks of statements (blocks, operators) -> loops and ifs (flow) -> a function

A program cannot inject Python: nothing from its file enters the generated source but integers. Its
names, strings and reals are passed as data, in the function's globals, and there are no builtins.
"""

from functools import partial
from typing import cast

from psioncrib.formats.procedure import Procedure
from psioncrib.opl.instructions import decode
from psioncrib.runtime.codegen.blocks import BlockCoder
from psioncrib.runtime.codegen.environment import Environment
from psioncrib.runtime.codegen.flow import lay_out
from psioncrib.runtime.codegen.frames import FrameCoder, frame_cell
from psioncrib.runtime.codegen.units import UNIT, CompiledProcedure, Function, Module
from psioncrib.runtime.codegen.values import ExposedError, Namespace
from psioncrib.runtime.errors import Err, OplError


def compile_procedure(
    environment: Environment, module: Module, procedure: Procedure
) -> CompiledProcedure:
    """Compile a procedure, or raise "No system memory" if its frame cannot fit in the heap."""
    # This check also limits the work of compiling.
    if frame_cell(environment, procedure) > environment.core.heap.room():
        raise OplError(Err.NO_MEMORY, detail=f"{procedure.name}: does not fit in the heap")
    decoded = decode(procedure)
    # In a private frame, variables are Python locals and not in OPL's memory. That is tried first,
    # and given up if the code turns out to take a variable's address.
    private = not (procedure.globals and procedure.calls) and environment.tracer is None
    while True:
        names = Namespace(environment)
        frame = FrameCoder(environment, procedure, names, private=private)
        coder = BlockCoder(environment, procedure, names, frame)
        try:
            blocks = coder.blocks(decoded)
            break
        except ExposedError:
            private = False
    lines = frame.function(lay_out(blocks))
    text = "\n".join(" " * line.indent + line.text for line in lines)
    exec(compile(text, "<OPL>", "exec"), names.values)
    function = cast("Function", names.values["procedure"])
    offsets = [line.offset for line in lines]
    wrong_returns = coder.wrong_returns if coder.has_wrong_return else None
    unit = CompiledProcedure(
        module, procedure, function, names.values, coder.calls.sites, wrong_returns, offsets
    )
    names.values[UNIT] = unit
    for name in unit.sites:
        names.values[name] = partial(environment.link, unit, name)
    return unit
