"""The sequences are those of kitty's keyboard protocol and of win32-input-mode, as specified."""

import pytest

from psioncrib.displays.terminal.input.decoder import Decoder, Press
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
        # On a Cyrillic layout, the key in the place of X types U+0447.
        ("1095::120;3u 1095::120;3:3u", "psion+x -psion+x"),
        ("1095:1063:120;4u", "shift+psion+x"),
        ("88;45;1095;1;2;1_ 219;26;1093;1;2;1_", "psion+x psion+["),
        ("1095::120;;1095u 88;45;1095;1;0;1_", ""),
        # On a French one, the key in the place of Q types a, and keeps that meaning.
        ("97::113;3u", "psion+a"),
        ("61:43;4u 61:43;3u", "shift+psion++ psion+="),
        # Bit 8 is Super in kitty's protocol, where Meta is bit 32. In xterm it is Meta.
        ("120;9u 120;9:3u 1;9D 120;33u", "psion+x"),
        ("1;9D", "home"),
    ],
)
def test_keys_go_down_and_come_up(sequences, names):
    text = "".join(f"\x1b[{each}" for each in sequences.split())
    assert Decoder().feed(text) == keys(names)


@pytest.mark.parametrize("text", ["99;5u", "1089::99;5u", "67;46;3;1;8;1_", "67;46;1089;1;8;1_"])
def test_ctrl_c_interrupts_on_any_layout(text):
    assert Decoder().feed(f"\x1b[{text}") == [Signal.INTERRUPT]


def wrapped(text, *, with_releases):
    states = (1, 0) if with_releases else (1,)
    return "".join(f"\x1b[0;0;{ord(char)};{down};0;1_" for char in text for down in states)


@pytest.mark.parametrize("with_releases", [False, True])
@pytest.mark.parametrize("chunk_size", [1, 7, 1000])
def test_win32_input_mode_can_wrap_a_mouse_report_or_a_paste(with_releases, chunk_size):
    text = wrapped("\x1b[<0;12;5M\x1b[<0;12;5mé", with_releases=with_releases)
    decoder = Decoder()
    chunks = [text[at : at + chunk_size] for at in range(0, len(text), chunk_size)]
    tokens = [token for chunk in chunks for token in decoder.feed(chunk)]
    assert tokens == [Press(11, 4), *keys("é -é")]


def test_a_wrapped_escape_by_itself_is_a_key():
    decoder = Decoder()
    assert decoder.feed(wrapped("\x1b", with_releases=True)) == []
    assert decoder.timeout is not None
    assert decoder.give_up() == keys("esc -esc")
