"""Runs Windows Python in a console under Wine. `make test-windows` runs this file."""

import json
import os
import subprocess
from pathlib import Path

import pyte
import pytest
from PIL import Image

from tests.displays.pty_driver import ROOT, UNKNOWN_TO_PYTE, Pty

FOLDER = Path(os.environ["WINDOWS_PYTHON"]).resolve()
PSIONCRIB = ["wine", FOLDER / "python.exe", "-m", "psioncrib"]
WINE = {
    "WINEPREFIX": str(FOLDER / "wine"),
    "WINEDEBUG": "-all",
    # NumPy needs the C library that came with Python. Nothing needs Mono or Gecko.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
}


@pytest.fixture(scope="module", autouse=True)
def wine_prefix():
    subprocess.run(["wineboot", "--init"], env=os.environ | WINE, capture_output=True, check=True)


class Console(Pty):
    """Wine's console takes escape sequences for text, and breaks it into lines. This mends it."""

    def __init__(self, *words):
        super().__init__([*PSIONCRIB, *words], terminal="silent", env=WINE)
        self._picture = pyte.Screen(80, 24)
        self._picture_stream = pyte.Stream(self._picture)
        self._drawn = 0

    def text(self):
        mended = self.raw.replace(b"\r", b"").replace(b"\n", b"")
        for wines_own in (b"\x1b[?25l", b"\x1b[?25h", b"\x1b[K"):
            mended = mended.replace(wines_own, b"")
        end = mended.rfind(b"\x1b[?2026l")
        if end > self._drawn:
            self._picture_stream.feed(UNKNOWN_TO_PYTE.sub("", mended[self._drawn : end].decode()))
            self._drawn = end
        return "\n".join(self._picture.display)

    def wait_for(self, text, timeout=30):
        self.wait_until(lambda: text in self.text(), timeout)


def output_of(*words):
    finished = subprocess.run(
        [*PSIONCRIB, *words], cwd=ROOT, env=os.environ | WINE, input=b"", capture_output=True
    )
    assert finished.returncode == 0, finished.stderr
    return finished.stdout.decode().replace("\r\n", "\n")


def test_dump_is_the_same_as_here(run):
    def words(report):
        return report.replace("─", "").split()  # rich draws a rule one cell shorter on Windows.

    assert words(output_of("dump", "CRIBHELP.OPA")) == words(run("dump", "CRIBHELP.OPA").stdout)


def test_icon_is_the_same_as_here(run, tmp_path):
    output_of("icon", "CRIBHELP.OPA", "-o", tmp_path / "windows.png")
    run("icon", "CRIBHELP.OPA", "-o", tmp_path / "here.png")
    windows, here = (Image.open(tmp_path / name) for name in ("windows.png", "here.png"))
    assert windows.tobytes() == here.tobytes()


def test_arrows_and_function_keys_reach_the_game():
    with Console("play", "--seed", 3, "--speed", "instant") as console:
        console.wait_for("Throw two cards")
        console.press("f1")
        console.wait_for("Help on Cribbage")
        console.press("down", "down", "down", "down", "enter")
        console.wait_for("THE BOX")


def test_a_whole_game():
    with Console("play", "--speed", "instant") as console:
        console.wait_for("New game")
        for _ in range(400):
            console.press("z", "enter")  # Any other key shows that Enter is meant.
            console.pump(10)
            console.settle()
            if "You win" in console.text() or "Psion wins" in console.text():
                break
        console.wait_for("Series: you")
        console.press("x")
        assert console.wait_exit() == 0
    assert json.loads(output_of("stats", "--json"))["games"] == 1


def test_a_program_gets_its_keys_and_keeps_its_files(tmp_path):
    program = tmp_path / "KEYS.OPL"
    program.write_text("""PROC keys:
        IF EXIST("SEEN") :PRINT "Again" :ELSE :CREATE "SEEN",A,k% :CLOSE :PRINT "First" :ENDIF
        PRINT "Got",GET,GET
        GET
    ENDP""")
    for greeting in ("First", "Again"):
        with Console("run", program) as console:
            console.wait_for(greeting)
            console.press("a", "left")
            console.wait_for("Got 97 259")
            console.press("enter")
            assert console.wait_exit() == 0
