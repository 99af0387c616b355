"""Programs with junk in them, which their authors added to defeat decompilers."""

import random
from dataclasses import replace

import pytest

import psioncrib
from psioncrib.formats.objectfile import build_object_file, read_object_file
from psioncrib.opl.decompiler import decompile_module
from psioncrib.opl.instructions import decode
from tests.formats.support import SAMPLES
from tests.opl.support import body_of, proc, translated

# The junk replaces the first three statements of INNER, and so the only uses of some of its names.
SOURCE = """PROC main:
  GLOBAL never%,hidden$(9),shown%
  inner:
ENDP
PROC inner:
  LOCAL lost&,text$(20),n%
  {guard}
    hidden$=NUM$(lost&+lost&*(lost&+1),9) :other:(1,2.0) :text$="only here"
  {end}
  WHILE n%<2 :n%=n%+1 :last: :ENDWH
  PRINT "past",shown%
ENDP
PROC last:
  shown%=shown%+1
ENDP"""
SEEDS = 60
GUARDS = {"IF never%=1": "ENDIF", "IF 0": "ENDIF", "GOTO on::": "on::", "WHILE never%": "ENDWH"}


def protected(guard, seed):
    module = translated(SOURCE.format(guard=guard, end=GUARDS[guard]))
    main, inner, last = module.procedures
    jump = next(item for item in decode(inner).items if item.targets)
    start, end = jump.end, jump.targets[0]
    code = inner.code[:start] + random.Random(seed).randbytes(end - start) + inner.code[end:]
    return build_object_file(replace(module, procedures=(main, replace(inner, code=code), last)))


def rebuilt(data):
    return psioncrib.translate(decompile_module(read_object_file(data)).source())


@pytest.mark.parametrize("name", ["JUNK.OPO", "GUARDED.OPO"])
def test_protected_files_come_back_with_the_same_hash(name):
    data = (SAMPLES / "protected" / name).read_bytes()
    assert rebuilt(data) == data
    assert '  LPRINT "past the guard"' in decompile_module(read_object_file(data)).body.splitlines()


@pytest.mark.parametrize("guard", GUARDS)
def test_any_junk_is_kept_and_the_statements_round_it_are_decompiled(guard):
    for seed in range(SEEDS):
        data = protected(guard, seed)
        source = decompile_module(read_object_file(data)).source()
        assert '  PRINT "past",shown%' in source.splitlines(), seed
        assert psioncrib.translate(source) == data, seed


@pytest.mark.parametrize("guard", GUARDS)
def test_junk_does_not_stop_a_program_from_running(guard):
    for seed in range(SEEDS):
        assert psioncrib.run(protected(guard, seed), plain=True).text == "past 2\n", seed


def test_a_protected_program_can_be_edited():
    source = decompile_module(read_object_file(protected("IF never%=1", 0))).source()
    edited = source.replace('PRINT "past"', 'PRINT "well past"')
    assert psioncrib.run(edited, plain=True).text == "well past 2\n"


def test_junk_after_the_last_return_is_kept_too():
    module = translated(proc("CLS"))
    (procedure,) = module.procedures
    longer = replace(procedure, code=procedure.code + b"\xfe\x2b\xff")
    data = build_object_file(replace(module, procedures=(longer,)))
    assert rebuilt(data) == data


@pytest.mark.parametrize("remark", ["@bytes are cheap", "@stack up", "@calls home", "@external ()"])
def test_a_remark_that_only_looks_like_ours_is_a_remark(remark):
    assert body_of(translated(proc(f"REM {remark}\nCLS"))) == ["CLS"]
