import pytest

from psioncrib.displays.monitor import Click
from psioncrib.displays.terminal.abilities import Abilities
from psioncrib.displays.terminal.input.decoder import Decoder, Press, Reply
from psioncrib.displays.terminal.layout import NoDisplayError, WindowSize, choose
from psioncrib.keys import Key
from psioncrib.machines import S3, S3A
from tests.displays.pty_driver import KEYS, LIMIT, PIXEL_MOUSE, TERMINALS


def abilities_of(terminal, **variables):
    abilities = Abilities.from_environment({"TERM": "xterm-256color", **variables})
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
    layout = choose("auto", lcd, WindowSize(*size, (8, 17)), abilities_of(terminal))
    assert (layout.display, layout.scale) == (display, scale)


def test_blocks_need_unicode():
    window = WindowSize(240, 40, unicode=False)
    assert choose("auto", S3, window, abilities_of("vte")).display == "text"
    with pytest.raises(NoDisplayError, match="UTF-8"):
        choose("half", S3, window, abilities_of("vte"))


def test_a_click_finds_its_pixel():
    layout = choose("half", S3, WindowSize(250, 51), Abilities())
    assert layout.click(layout.glass.x + 7, layout.glass.y + 3) == Click(7, 7)
    assert layout.click(0, 0) is None


def test_keys_are_the_same_however_they_are_split():
    # Esc comes just before an arrow, since with a plain key after it the two would be Alt.
    names = ["esc", *(name for name in KEYS if not name.startswith(("ctrl", "esc"))), "é"]
    text = "".join(KEYS.get(name, name) for name in names) + "\x1b[<0;5;9M\x1b[<0;5;9m\x1b[?1;2c"
    expected = [*map(Key.named, names), Press(4, 8), Reply("[?1;2c")]
    for size in range(1, 8):
        decoder = Decoder()
        parts = (text[at : at + size] for at in range(0, len(text), size))
        assert [token for part in parts for token in decoder.feed(part)] == expected


def test_a_lone_escape_is_a_key_once_nothing_follows():
    decoder = Decoder()
    assert (decoder.feed("\x1b"), decoder.give_up()) == ([], [Key.named("esc")])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("\x1bx", "psion+x"),
        ("\x1bX", "shift+psion+x"),
        ("\x1bP", "shift+psion+p"),
        ("\x01", "ctrl+a"),
        ("\x1b\r", "psion+enter"),
        ("\x1b\x7f", "psion+backspace"),
        ("\x1b\t", "psion+tab"),
        ("\x1b\x01", "ctrl+psion+a"),
        ("\x1b[1;2A", "shift+up"),
        ("\x1b[1;3D", "psion+left"),
        ("\x1b[1;5P", "ctrl+help"),
        ("\x1b[5;2~", "shift+pageup"),
    ],
)
def test_modifiers_are_kept(text, name):
    decoder = Decoder()
    assert decoder.feed(text) + decoder.give_up() == [Key.named(name)]


@pytest.mark.parametrize(
    "text",
    ["\x1b[<0;-57;198m", "\x1b[<0;5;-3m", "\x1b[<32;-1;-1M", "\x1b[<0;1234567;2m", "\x1b[<0;57"],
)
def test_no_mouse_report_passes_for_keys(text):
    for size in range(1, 8):
        decoder, whole = Decoder(), text + KEYS["up"]
        parts = (whole[at : at + size] for at in range(0, len(whole), size))
        tokens = [token for part in parts for token in decoder.feed(part)]
        assert [token for token in tokens if not isinstance(token, Reply)] == [Key.named("up")]


@pytest.mark.parametrize("variables", [{"TERM": "alacritty"}, {"ALACRITTY_WINDOW_ID": "1"}])
@pytest.mark.parametrize(("library", "sextants"), [(2100, False), (2300, True), (2500, True)])
def test_alacritty_is_known_by_the_version_of_its_library(variables, library, sextants):
    abilities = abilities_of("plain", **variables)
    assert "\x1b[>c" in abilities.queries()
    abilities.learn(f"[>0;{library};1c")
    assert abilities.trusts("sextants") == sextants


def test_the_pixel_mouse_is_left_alone_where_it_goes_wrong():
    assert PIXEL_MOUSE in abilities_of("silent").queries()
    assert "$p" not in abilities_of("silent", TERM_PROGRAM="Apple_Terminal").queries()
    abilities = abilities_of("xterm-sixel")
    assert abilities.pixel_mouse and LIMIT in abilities.queries_after_resize()
    abilities.learn("P>|iTerm2 3.5.0")  # As over ssh, where no variable names it
    assert not abilities.pixel_mouse
