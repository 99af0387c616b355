"""The debugger and the screenshot key, in a terminal."""

from tests.cli.support import PSIONCRIB
from tests.displays.pty_driver import Pty

TALLY = 'PROC a:\n LOCAL n%\n DO\n  PRINT "Tally",n%\n  n%=n%+1\n UNTIL GET=%q\nENDP'
F6 = "\x1b[17~"


def test_f4_breaks_in_and_continue_goes_back_to_the_screen(tmp_path):
    (tmp_path / "TALLY.OPL").write_text(TALLY)
    with Pty([*PSIONCRIB, "debug", tmp_path / "TALLY.OPL"]) as pty:
        pty.wait_for("(opl)")
        pty.send("c\r")
        pty.wait_for("F4  debug")
        pty.press("x")
        pty.wait_for("Tally 1")
        pty.press("f4")
        pty.wait_for("-> UNTIL GET=%q")
        assert not pty.modes() - {2004}  # readline may ask for bracketed paste.
        pty.send("p n%*1111\r")
        pty.wait_for("2222")
        since = len(pty.raw)
        pty.send("c\r")
        pty.wait_update(since)
        pty.press("x")
        pty.wait_for("Tally 2")
        pty.press("q")
        assert pty.wait_exit() == 0 and pty.restored()


def test_f6_takes_a_screenshot_that_the_program_does_not_see(tmp_path):
    (tmp_path / "TALLY.OPL").write_text(TALLY)
    flags = "--screenshot", tmp_path / "s.png", "--record", tmp_path / "film.gif"
    with Pty([*PSIONCRIB, "run", tmp_path / "TALLY.OPL", *flags]) as pty:
        pty.wait_for("Tally 0")
        pty.send(F6)
        pty.wait_for("s-1.png")
        pty.press("q")
        assert pty.wait_exit() == 0
    assert (tmp_path / "s-1.png").read_bytes() == (tmp_path / "s.png").read_bytes()
    assert (tmp_path / "film.gif").read_bytes().startswith(b"GIF89a")
