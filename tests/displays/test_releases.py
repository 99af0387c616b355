"""The sequences are those of kitty's keyboard protocol and of win32-input-mode, as specified."""

import pytest

from psioncrib.displays.terminal.input.decoder import Decoder
from psioncrib.displays.terminal.input.port import Signal
from psioncrib.keys import Code, Key, Modifier

SHIFT = Key(Code.FOREIGN, Modifier.SHIFT)


def keys(names):
    """A minus sign marks a release."""
    found = [(name.removeprefix("-"), name[0] != "-") for name in names.split()]
    return [(SHIFT if n == "SHIFT" else Key.named(n))._replace(down=down) for n, down in found]


@pytest.mark.parametrize(
    ("sequences", "names"),
    [
        ("97;;97u 97;1:2;97u 97;1:3u", "a a -a"),
        ("D 1;1:2D 32;;32u 32;1:3u 1;1:3D", "left left space -space -left"),
        ("57441;2u 49:33;2;33u 57441;1:3u 49;1:3u", "SHIFT shift+! -SHIFT -shift+!"),
        ("120;3u 120;3:3u 13u 13;1:3u 27u 27;1:3u", "psion+x -psion+x enter -enter esc -esc"),
        ("13~ 13;1:3~ 1;3C 1;1:3C", "f3 -f3 end -end"),
        ("57400;129;49u 57400;129:3u 57358;65u 57358;65:3u", "1 -1"),
        ("97u 97;1:3u A O", "a -a up -up"),
        ("65;30;97;1;0;1_ 65;30;97;0;0;1_", "a -a"),
        ("37;75;0;1;256;1_ 37;75;0;0;256;1_", "left -left"),
        ("16;42;0;1;16;1_ 65;30;65;1;16;1_ 16;42;0;0;0;1_ 65;30;97;0;0;1_", "SHIFT A -SHIFT -A"),
        ("88;45;120;1;2;1_ 65;30;1;1;8;1_ 81;16;64;1;9;1_", "psion+x ctrl+a @"),
        ("9999999u 99999;1;99999;1_", ""),
    ],
)
def test_keys_go_down_and_come_up(sequences, names):
    text = "".join(f"\x1b[{each}" for each in sequences.split())
    assert Decoder().feed(text) == keys(names)


@pytest.mark.parametrize("text", ["\x1b[99;5u", "\x1b[67;46;3;1;8;1_"])
def test_ctrl_c_still_interrupts(text):
    assert Decoder().feed(text) == [Signal.INTERRUPT]
