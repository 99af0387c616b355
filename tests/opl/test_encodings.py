"""Source is Unicode, or else code page 850."""

import random

import pytest

from psioncrib.opl.translator.source import decode_source, split_lines
from psioncrib.opl.words import CHARACTERS

WORDS = ["plain", "£", "12 µs", "Café", "Größe ändern", "¿Otro año?", "┌──┐", "■", "°", "\x01\x04"]
ENCODINGS = ["cp850", "utf-8", "utf-8-sig", "utf-16", "utf-32"]


def source(word, lines=0):
    return f'PROC a:\r\nPRINT "{word}"\r\n' + "x=x+1\r\n" * lines + "ENDP"


def junk_strings(count):
    """Programs keep pictures and machine code in strings."""
    chance = random.Random(1)
    characters = CHARACTERS[35:]
    return [
        "é" + "".join(chance.choices(characters, k=chance.randint(1, 60))) for _ in range(count)
    ]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("lines", [0, 1, 500])
def test_every_source_is_read_as_it_was_written(encoding, lines):
    for word in WORDS + junk_strings(60):
        text = source(word, lines)
        assert split_lines(decode_source(text.encode(encoding))) == split_lines(text)


@pytest.mark.parametrize("encoding", ["cp850", "utf-8"])
@pytest.mark.parametrize("padding", [1, 2, 100, 101, 511, 512])
def test_zeros_that_fill_out_a_sector_change_nothing(encoding, padding):
    for word in WORDS:
        data = source(word).encode(encoding) + bytes(padding)
        assert split_lines(decode_source(data)) == split_lines(source(word))


@pytest.mark.parametrize(
    ("data", "encoding", "shown"),
    [
        (source("12 µs").encode("cp850"), None, "µs"),
        (source("12 µs").encode("cp1252"), None, "Ás"),
        (source("12 µs").encode("cp850"), "cp850", None),
        (source("12 µs").encode(), None, None),
        ("PROC a:\nREM 12 µs\nENDP".encode("cp850"), None, None),
    ],
)
def test_one_line_shows_a_word_of_code_that_was_read_as_code_page_850(data, encoding, shown):
    warnings = []
    decode_source(data, encoding, warnings.append)
    assert len(warnings) == (1 if shown else 0)
    for warning in warnings:
        assert f"line 2 has '{shown}'" in warning and "--encoding" in warning
