import pytest

from psioncrib.terminal.abilities import Abilities
from psioncrib.terminal.decoder import Decoder, Press, Reply
from psioncrib.terminal.events import Click, Key
from psioncrib.terminal.layout import NoDisplayError, Window, choose
from tests.terminal.demo import S3, S3A
from tests.terminal.pty_driver import KEYS, TERMINALS


def abilities_of(terminal):
    abilities = Abilities.from_environment({"TERM": "xterm-256color"})
    for reply in Decoder().feed("".join(TERMINALS[terminal].values())):
        abilities.learn(reply.text)
    return abilities


@pytest.mark.parametrize(
    ("terminal", "size", "lcd", "display", "scale"),
    [
        ("silent", (80, 24), S3, "text", 1),
        ("silent", (240, 40), S3, "half", 1),
        ("xterm", (130, 30), S3, "text", 1),
        ("xterm-sixel", (80, 24), S3, "sixel", 2),
        ("xterm-sixel", (80, 24), S3A, "sixel", 1),
        ("xterm-sixel", (240, 60), S3, "sixel", 4),  # Not 8: xterm stops at 1,000 pixels.
        ("foot", (240, 60), S3, "sixel", 8),
        ("kitty", (100, 30), S3, "kitty", 3),
        ("vte", (80, 24), S3, "text", 1),
        ("vte", (120, 24), S3, "octants", 1),
        ("vte", (120, 24), S3A, "text", 1),
        ("tmux", (130, 30), S3, "text", 1),
    ],
)
def test_auto(terminal, size, lcd, display, scale):
    layout = choose("auto", lcd, Window(*size, (8, 17)), abilities_of(terminal))
    assert (layout.display, layout.scale) == (display, scale)


def test_blocks_need_unicode():
    window = Window(240, 40, unicode=False)
    assert choose("auto", S3, window, abilities_of("vte")).display == "text"
    with pytest.raises(NoDisplayError, match="UTF-8"):
        choose("half", S3, window, abilities_of("vte"))


def test_a_click_finds_its_pixel():
    layout = choose("half", S3, Window(250, 51), Abilities())
    assert layout.click(layout.glass.x + 7, layout.glass.y + 3) == Click(7, 7, cells=False)
    assert layout.click(0, 0) is None


def test_keys_are_the_same_however_they_are_split():
    names = [name for name in KEYS if not name.startswith("ctrl")] + ["é"]
    text = "".join(KEYS.get(name, name) for name in names) + "\x1b[<0;5;9M\x1b[<0;5;9m\x1b[?1;2c"
    expected = [*map(Key, names), Press(4, 8), Reply("[?1;2c")]
    for size in range(1, 8):
        decoder = Decoder()
        parts = (text[at : at + size] for at in range(0, len(text), size))
        assert [token for part in parts for token in decoder.feed(part)] == expected


def test_a_lone_escape_is_a_key_once_nothing_follows():
    decoder = Decoder()
    assert (decoder.feed("\x1b"), decoder.give_up()) == ([], [Key("esc")])
