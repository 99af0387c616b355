"""Literals are also checked against both ROM translators, by the sample REALS.OPL."""

import struct

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from psioncrib.opl.decompiler import decompile_module
from psioncrib.opl.reals import RealError, read_real, spell_real, val
from psioncrib.opl.translator.diagnostics import TranslationError
from tests.formats.support import RETURN, SAMPLES, module
from tests.opl.support import body_of, proc, translated


def test_val_answers_as_the_roms_do():
    def answer(text):
        try:
            return struct.pack("<d", val(text)).hex().upper()
        except RealError as error:
            return str(error.code)

    rows = [line.split("\t") for line in (SAMPLES / "val.tsv").read_text().splitlines()[1:]]
    assert len(rows) > 800
    assert [[answer(text.strip('"')), text] for _, text in rows] == rows


@pytest.mark.parametrize("text", ["0.3", "0.30", "1.2", "3.14159", "100.0", "1E11", "1.5E-7"])
def test_a_literal_comes_back_as_it_was_written(text):
    assert body_of(translated(proc(f"x={text}"))) == [f"x={text}"]


@given(st.from_regex(r"[0-9]{1,12}\.[0-9]{0,12}(E-?1?[0-9]{1,2})?", fullmatch=True))
def test_every_literal_can_be_spelt_again_and_no_longer(text):
    try:
        value = read_real(text)
    except RealError:
        assume(False)
    terse = spell_real(value, terse=True)
    assert read_real(spell_real(value)) == read_real(terse) == value
    assert len(terse) <= len(text)


@pytest.mark.parametrize(("text", "size"), [("1E120", "large"), ("1E-121", "small")])
def test_literals_that_the_roms_refuse(text, size):
    with pytest.raises(TranslationError, match=f"{text} is too {size}"):
        translated(proc(f"x={text}"))


@pytest.mark.parametrize(
    ("value", "words"), [(0.42857142857142855, "rounded"), (1e300, "out of range")]
)
def test_a_double_that_no_literal_gives_is_warned_of(value, words):
    assert spell_real(value) is None
    program = module(b"\x2a" + struct.pack("<d", value) + b"\x8a" + RETURN)
    (warning,) = decompile_module(program).warnings
    assert words in warning
