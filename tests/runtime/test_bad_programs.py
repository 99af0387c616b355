from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from psioncrib.formats.objectfile import build_object_file, read_object_file
from psioncrib.formats.procedure import Callee, External
from psioncrib.opl.instructions import encode
from psioncrib.opl.opcodes import BY_NAME
from tests.formats.support import SMALL_FILES
from tests.runtime.exercise import exercise_keywords, exercise_program
from tests.runtime.support import printed, run_opl, translated

PROGRAMS = [path.read_bytes() for path in SMALL_FILES]


def assembled(*steps, **fields):
    """A module whose first procedure has this code. A step is bytes, or a name and operands."""
    module = read_object_file(translated("LOCAL a%(9)"))
    steps = [(step,) if isinstance(step, str) else step for step in steps]
    code = b"".join(s if isinstance(s, bytes) else encode(BY_NAME[s[0]], *s[1:]) for s in steps)
    procedure = replace(module.procedures[0], code=code, **fields)
    return build_object_file(replace(module, procedures=(procedure,)))


@settings(max_examples=200)
@given(
    st.sampled_from(PROGRAMS),
    st.dictionaries(st.integers(40, 2000), st.integers(0, 255), max_size=4),
)
def test_changed_programs(sample, changes):
    data = bytearray(sample)
    for place, byte in changes.items():
        data[place % len(data)] = byte
    exercise_program(bytes(data))


@pytest.mark.parametrize("seed", range(30))
def test_keywords_and_services_with_awkward_arguments(seed):
    exercise_keywords(seed)


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        (["add.int"], "too few values"),
        ([("const.str", "x"), "neg.int"], "a value of the wrong type"),
        ([("const.int8", 1), "ADDR"], "a variable of the wrong type"),
        ([("load.real", 65000)], "outside the frame"),
        ([("xload.int", 18)], "not listed"),
        ([("callproc", 99)], "not listed"),
        ([("GOTO", 500)], "a jump out of the procedure"),
        ([b"\x2c"], "unknown opcode 2C"),
        ([("const.int8", 1), "drop.int"], "no RETURN"),
        ([("const.int8", 1)] * 2000, "more values than the stack holds"),
    ],
)
def test_damage_is_an_illegal_opcode_when_it_is_reached(steps, reason):
    run = run_opl(assembled(("const.str", "before"), "PRINT.str", *steps))
    assert (run.printed, run.failure.code) == ("before\n", -96)
    assert reason in run.failure.detail


def test_damage_can_be_caught():
    steps = [("ONERR", 4), b"\x2c", "ERR", "PRINT.int", "RETURN.empty.real"]
    assert printed(assembled(*steps)) == "-96"


def test_names_and_strings_never_become_python():
    text = "'\"\\\n);raise SystemExit#"
    run = run_opl(
        assembled(
            *[("const.str", text), "PRINT.str", ("callproc", 18), "RETURN.empty.real"],
            name=text,
            calls=(Callee(text + "2", 0),),
            externals=(External(text, 0),),
        )
    )
    assert run.printed == text + "\n"
    assert (run.failure.code, run.failure.name) == (-99, text + "2")


def test_a_long_chain_of_operators():
    steps = [("const.int8", 5), *["NOT.int"] * 5001, "PRINT.int", "RETURN.empty.real"]
    assert printed(assembled(*steps)) == "-6"


def test_a_procedure_too_large_for_the_heap_is_not_compiled():
    run = run_opl(assembled(b"\x64" * 60_000))
    assert (run.failure.code, run.failure.steps) == (-10, ())


@pytest.mark.parametrize(
    "source",
    [
        "DO :UNTIL 0",
        "top:: :GOTO top",
        "ONERR top :top:: :RAISE 1",
        "top:: :VECTOR 1\ntop\nENDV",
        "PROC a:\nONERR top :top:: :a:\nENDP",
        'LOCAL s$(30) :s$="eval(peek$("+NUM$(ADDR(s$),6)+"))" :ONERR top :top:: :EVAL(s$)',
        "IOWAIT",
    ],
)
def test_an_endless_program_yields_to_the_host_and_to_psion_esc(source):
    run = run_opl(source, "wait:1,psion+esc,wait:1000")
    assert run.failure is None and 1 <= run.host.now() < 1.2


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("LOCAL a(1) :POKEW ADDR(a())-2,32767 :a(32000)=1", "past the end of memory"),
        ("FREEALLOC 1234", "not the address of a heap cell"),
        ("PRINT FIX$(1,-1,9)", "negative number of places"),
    ],
)
def test_what_would_crash_the_machine_cannot_be_caught(source, words):
    failure = run_opl(source.replace(" :", " :ONERR bad :", 1) + "\nbad::").failure
    assert failure.code is None and words in failure.summary


@pytest.mark.parametrize(("flag", "code", "output"), [(0, None, "2.5\n"), (1, -110, "")])
def test_a_return_of_the_wrong_type_fails_only_if_it_runs(flag, code, output):
    source = (
        f"PROC main:\nPRINT half:({flag})\nENDP\n"
        "PROC half:(never%)\nIF never% :RETURN :ENDIF\nRETURN 2.5\nENDP"
    )
    module = read_object_file(translated(source))
    main, half = module.procedures
    assert half.code.count(b"\x76") == 1  # RETURN of a real zero; 0x74 is that of an int.
    half = replace(half, code=half.code.replace(b"\x76", b"\x74"))
    run = run_opl(build_object_file(replace(module, procedures=(main, half))))
    assert (run.failure and run.failure.code, run.printed) == (code, output)
