from dataclasses import replace

import pytest

from psioncrib.formats.objectfile import read_object_file
from psioncrib.formats.procedure import Callee, Global
from psioncrib.opl.decompiler import decompile_module
from psioncrib.opl.instructions import decode
from psioncrib.opl.opcodes import OPCODES, Target
from psioncrib.opl.translator.source import decode_source
from tests.formats.support import (
    CRIBHELP,
    OBJECT_FILES,
    PROCS,
    RETURN,
    SAMPLES,
    module,
    read,
    short_name,
    string,
)
from tests.opl.programs import Writer
from tests.opl.support import body_of, differences, proc, translated


@pytest.mark.parametrize("path", OBJECT_FILES, ids=short_name)
def test_samples_come_back_whole_with_no_more_gotos(path):
    decompiled = decompile_module(read(path))
    assert not decompiled.warnings
    assert not differences(read(path))
    source = SAMPLES / "opl" / f"{path.stem}.OPL"
    gotos = source.read_bytes().count(b"GOTO") if source.exists() else 0
    assert decompiled.body.count("GOTO") <= gotos


@pytest.mark.parametrize("seed", range(60))
def test_generated_programs_come_back_whole(seed):
    target = list(Target)[seed % 3]
    program = translated(Writer(seed, target).program(), target)
    assert not differences(program)
    assert not decompile_module(program).warnings


def test_every_opcode_comes_back():
    assert len(OPCODES) == 413
    unseen = set(OPCODES)
    for seed, target in enumerate(Target):
        writer = Writer(seed, target)
        writer.result = "real"
        lines = [writer.keyword(*form, 0) for form in writer.commands + writer.functions]
        lines += [f"{place}{s}={place}{s}" for s in "%&$ " for place in ("v", "e", "A.f")]
        lines += [f"{a}{s}(1)={a}{s}(1) :INPUT e{s}" for s in ("%", "&", "$", "") for a in "ve"]
        lines += [
            f"{word} e{s},e{s}{sign}e{s}"
            for word in ("PRINT", "LPRINT", "gPRINT")
            for s in "%&$ "
            for sign in ["<", "<=", ">", ">=", "=", "<>", "+"]
            + ["-", "*", "/", "**", " AND ", " OR ", "+-", "+NOT "] * (s != "$")
        ]
        declared = "LOCAL v%,v&,v,v$(1),v%(1),v&(1),v(1),v$(1,1)\n"
        program = translated(
            proc(declared + "\n".join(lines)) + "\n" + writer.program(8, 20), target
        )
        assert not differences(program)
        unseen -= {item.opcode for each in program.procedures for item in decode(each).items}
    assert not unseen


def test_the_help_module_is_one_chain():
    words = [line.split()[0] for line in body_of(read(CRIBHELP))]
    structure = [word for word in words if word in ("IF", "ELSEIF", "ELSE", "ENDIF", "GOTO")]
    assert structure == ["IF", "ELSEIF", "ELSEIF", "ELSEIF", "ELSEIF", "ENDIF"]


@pytest.mark.parametrize(
    "source",
    [
        "x=a-(b-c)-d*(e+f)",
        "x=(-a)**b**-c",
        "x=NOT (a AND b) OR c",
        "x=(a+b %)*c-(d**2)%",
        "x%=$FFFF+-1+&1+32768+1.0+1E20",
        'x$="a ""b"""',
        'mCARD "File","Open",-%o',
        'dTEXT "","x",$400',
        "PRINT a,b;|l1::|PRINT c,|PRINT|GOTO l1::",
        "IF x&|ELSEIF y|ELSE|ENDIF",
        "IF y<>0.0|ENDIF",
        "KEYA(#ADDR(a%),b%())",
        "WHILE a%|IF b%|CLS|BREAK|ENDIF|NEXT|ENDWH",
        "DO|IF a%|CONTINUE|ENDIF|DO|UNTIL b%|UNTIL c%",
        "IF a%|CLS|ELSEIF b%|GOTO l1::|ENDIF|NEXT|l1::",
        "IF a%|CLS|ELSE|l1::|IF b%|ENDIF|ENDIF|GOTO l1::",
        "RETURN 1|",
        "RETURN|",
        "STOP|CLS",
        "LOCAL u1$(3),u2,u3%,i1%|GLOBAL g$(4),h%(2)|LOCAL u4&(3)|i1%=0",
    ],
)
def test_source_comes_back_as_it_was_written(source):
    lines = source.split("|")
    assert body_of(translated(proc("\n".join(lines)))) == lines


def test_only_one_mixture_of_spellings_may_give_the_max_stack():
    assert not differences(
        translated(proc("SECSTODATE v&,w%,a%(),#v,#0,#ADDR(a%(.5)),#ADDR(a%(v)),#v&"))
    )


def test_a_long_chain_does_not_nest():
    arms = "".join(f"ELSEIF a%={n}\nCLS\n" for n in range(1500))
    assert body_of(translated(proc(f"IF 0\n{arms}ENDIF"))).count("ENDIF") == 1


def test_an_else_is_not_made_where_it_would_nest_too_deep():
    program = translated(proc("IF a%\nGOTO l\nENDIF\n" + "DO\n" * 8 + "UNTIL 1\n" * 8 + "l::"))
    assert "GOTO l1::" in body_of(program)
    assert not differences(program)


def test_invented_names_avoid_stored_ones():
    program = translated("PROC i2%:(a)\nLOCAL b%\nb%=i1%+p1+a\nENDP")
    assert body_of(program) == ["LOCAL i3%", "i3%=i1%+p1+p2"]


def test_a_full_line_of_short_names_still_fits():
    names = "zyxwvutsrqponmlkjihg"
    line = "z=" + "+".join((names * 7)[:120]) + "+.5+%d+1E9"
    program = translated(proc(f"LOCAL {','.join(names)}\nIF 1\n{line}\nENDIF"))
    decompiled = decompile_module(program)
    assert max(map(len, decompiled.body.splitlines())) <= 255
    assert not decompiled.warnings
    assert not differences(program)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (b"\xfe", "unknown opcode FE"),
        (b"\xb5" + RETURN, "missing from the stack"),
        (b"\x4f\x01" + RETURN, "left on the stack"),
        (b"\x4f\x01\x7c\x8a" + RETURN, "cast"),
        (b"\x00\x99\x00\xb5" + RETURN, "frame"),
        (b"\xbf\x40\x00", "out of the procedure"),
        (b"\x4f\x01" + b"\x68" * 5000 + b"\xb5" + RETURN, "nested"),
        (string("x" * 255) + b"\x8b" + RETURN, "255 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_procedure_is_listed_and_the_others_are_unaffected(code, words):
    program = module(code, b"\xa2" + RETURN)
    decompiled = decompile_module(program)
    (warning,) = decompiled.warnings
    assert "P1" in warning and words in warning
    assert "REM 0000  " in decompiled.body
    assert differences(program) == []  # Its bytes are kept.


def test_a_jump_that_does_not_nest_keeps_its_meaning():
    test = b"\x57\x13\x5b"
    program = module(test + b"\x09\x00" + test + b"\x05\x00" + b"\xa2\xb0" + RETURN)
    lines = ["IF KEY", "IF KEY", "ELSE", "GOTO l1::", "ENDIF", "CLS", "ENDIF", "NEXT", "l1::"]
    assert body_of(program) == lines


def test_names_that_no_source_could_hold_are_replaced_throughout():
    caller = module(
        b"\x53\x17\x00\x82" + RETURN,
        name="\x1b",
        calls=(Callee("\x1b", 0),),
        globals=(Global("\x07", 0, 26),),
        frame_size=28,
    )
    decompiled = decompile_module(replace(caller, procedures=caller.procedures * 2))
    assert decompiled.body.split() == [
        *["PROC", "pr1:", "GLOBAL", "v2%", "pr1:", "ENDP"],
        *["PROC", "pr3:", "GLOBAL", "v2%", "pr1:", "ENDP"],
    ]
    assert len(decompiled.warnings) == 3


def test_control_characters_stay_in_files_but_never_reach_a_screen():
    program = module(string("a\x1b\r") + b"\x8b" + RETURN)
    assert 'PRINT "a\x1b"+CHR$(13);' in decompile_module(program).body
    assert 'PRINT "a"+CHR$(27)+CHR$(13);' in decompile_module(program, for_screen=True).body


@pytest.mark.parametrize("text", ["─┐", "CafÚ", "®"])
def test_code_page_850_that_could_pass_for_something_else_is_marked(text):
    data = decompile_module(translated(proc(f'PRINT "{text}"'))).for_machine("")
    assert f'PRINT "{text}"' in decode_source(data)


def test_a_long_source_name_leaves_room_for_the_target():
    line = decompile_module(replace(read(PROCS), source_name="x" * 254)).heading
    assert len(line) == 255 and line.endswith("--target s3a")


def test_a_truncated_procedure_keeps_its_first_statements():
    second = read(PROCS).procedures[1]
    cut = read_object_file(PROCS.read_bytes()[: second.code_offset + len(second.code) - 3])
    body = decompile_module(cut).body
    assert "score%=add%:(1,2)" in body
    assert "pegs%(p1%)=score%+p2%\n  REM The file ends here, 3 bytes short" in body


def test_a_small_file_cannot_ask_for_endless_declarations():
    decompiled = decompile_module(module(*[RETURN] * 500, frame_size=32018))
    assert decompiled.body.count(",u") + decompiled.body.count("LOCAL") == 12 * 4000
    assert len(decompiled.warnings) == 500 - 12
    assert "unused locals" in decompiled.warnings[0]
