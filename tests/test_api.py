import pytest

import psioncrib
from psioncrib import PsioncribError
from tests.formats.support import CRIBHELP, RETURN, SAMPLES, program, read

SOURCE = 'APP a\nICON "i"\nENDA\nPROC a:\nENDP'
GOOD = {
    "read_object_file": {"data": CRIBHELP.read_bytes()},
    "find_dialogs": {"module": read(CRIBHELP)},
    "decompile": {"module": read(CRIBHELP), "icon_name": "I.PIC", "warn": print},
    "translate": {"source": SOURCE, "target": "s3", "source_name": "", "icon": b"PIC\xdc"},
    "parse_cards": {"text": "5H"},
    "score_hand": {"hand": "5H 5D 5C JS", "starter": "5S", "rules": "standard"},
}


@pytest.mark.parametrize(("name", "argument"), [(n, a) for n in GOOD for a in GOOD[n]])
def test_every_bad_argument_raises_our_error(name, argument):
    function = getattr(psioncrib, name)
    function(**GOOD[name])
    for bad in (7, [7], (5, 1), CRIBHELP, "好\n" * 200):
        with pytest.raises(PsioncribError):
            function(**GOOD[name] | {argument: bad})


def test_a_bad_choice_lists_the_good_ones_and_is_still_a_value_error():
    with pytest.raises(ValueError, match="target must be one of s3, s3a, workabout, not 's5'"):
        psioncrib.translate(SOURCE, target="s5")


def test_cards_may_be_given_by_name():
    *hand, starter = psioncrib.parse_cards("5H 5D 5C JS 5S")
    found = psioncrib.score_hand(hand, starter)
    assert sum(each.points for each in found) == 29
    assert psioncrib.score_hand(["5H", "5d", hand[2], "J♠"], "5S") == found


def test_warnings_can_be_seen():
    told = []
    module = psioncrib.read_object_file(program(b"\xfe", RETURN))
    psioncrib.decompile(module, warn=told.append)
    psioncrib.translate("PROC a:\nx=ALLOC(2)\nENDP", target="s3", warn=told.append)
    assert told[0] == "procedure P1 is only listed: unknown opcode FE at 0000"
    assert len(told) == 2 and told[1].startswith("line 2, column 3: taken for an external")


def test_a_round_trip_keeps_the_target_and_what_is_appended():
    module = psioncrib.read_object_file((SAMPLES / "opl/s3/FLOW.OPO").read_bytes() + b"scores")
    again = psioncrib.read_object_file(psioncrib.translate(psioncrib.decompile(module)))
    assert (again.translator_version, again.appended) == (0x110F, b"scores")
