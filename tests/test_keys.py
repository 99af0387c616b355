import pytest

from psioncrib.keys import Key


# Codes and modifiers are those that GET and KMOD give on both machines.
@pytest.mark.parametrize(
    ("name", "code", "modifiers"),
    [
        ("a", 97, 0),
        ("A", 65, 2),
        ("shift+a", 65, 2),
        ("psion+up", 260, 8),
        ("home", 262, 8),
        ("shift+backspace", 127, 2),
        ("psion+backspace", 8, 8),
        ("menu", 290, 0),
        ("F1", 291, 0),
        ("£", 156, 0),
        ("+", 43, 0),
        ("psion++", 43, 8),
    ],
)
def test_names(name, code, modifiers):
    assert Key.named(name) == (code, modifiers, True)


@pytest.mark.parametrize("name", ["", "lfet", "alt+x", "psion+", "\x1b", "foreign"])
def test_bad_names(name):
    with pytest.raises(KeyError):
        Key.named(name)


def test_folding_keeps_to_the_code_page():
    assert [Key.typed(char).folded for char in "QqÉ?€"] == [113, 113, 130, 63, 0]
