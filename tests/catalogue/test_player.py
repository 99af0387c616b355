"""The site's scripts, in headless Chromium. The player runs Pyodide from npm's package."""

import time
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

import psioncrib
from psioncrib.catalogue.player import PYODIDE_CDN
from psioncrib.cli import main
from tests.archive.support import zipped
from tests.catalogue.browser import (
    PYODIDE,
    chromium,
    page_path,
    play,
    screen,
    served,
    what_is_missing,
)
from tests.catalogue.support import sample
from tests.formats.support import CRIBHELP
from tests.runtime.support import translated

pytestmark = pytest.mark.skipif(bool(what_is_missing()), reason=what_is_missing())

SKUNK = Path(__file__).parents[2] / "examples/SKUNK.OPL"
# It shows a record from its package and all those on drive M, adds one, and never ends.
NOTES = r"""PROC notes:
  OPENR "\DAT\SCORES",B,n$ :PRINT B.n$ :CLOSE
  TRAP CREATE "A:\LOST",C,k% :PRINT ERR
  IF EXIST("KEPT") :OPEN "KEPT",A,k% :ELSE :CREATE "KEPT",A,k% :ENDIF
  WHILE NOT EOF :PRINT A.k% :NEXT :ENDWH
  A.k%=GET :APPEND :CLOSE
  BEEP 2,300
  DO :UNTIL 0
ENDP"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("player")
    files = {
        "HELP/CRIBHELP.OPA": CRIBHELP.read_bytes(),
        "SKUNK/SKUNK.OPA": psioncrib.translate(SKUNK.read_bytes()),
        "NOTES/NOTES.OPO": translated(NOTES, "s3"),
        "NOTES/odd name#/SCORES.ODB": sample("SCORES.ODB"),
    }
    (folder / "CD.ZIP").write_bytes(zipped(files))
    for name, flags in [("cdn", []), ("local", ["--pyodide", str(PYODIDE)])]:
        words = ["extract", str(folder / "CD.ZIP"), "-o", str(folder / name), "--keys", "", *flags]
        assert CliRunner().invoke(main, words).exit_code == 0
    return folder


@pytest.fixture(scope="module")
def address(site):
    with served(site) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, site, address):
    """Opens a file's page. A request for any other server is refused, and no script may fail."""
    contexts, errors = [], []

    def visit(name, version="local", script="", **options):
        contexts.append(context := browser.new_context(**options))
        context.route(
            lambda url: not url.startswith((address, "file:")), lambda route: route.abort()
        )
        context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.goto(f"{address}{version}/{page_path(site / version, name) if name else ''}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def screenshot(run, site, tmp_path):
    def screenshot(program, *flags):
        run("run", site / "CD.ZIP" / program, "--screenshot", tmp_path / "s.png", *flags)
        return Image.open(tmp_path / "s.png").convert("L").tobytes()

    return screenshot


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_cribhelps_rules_with_pyodide_served_in_place_of_its_cdn(visit, screenshot):
    page = visit("cribhelp", "cdn")
    page.click(".play")
    page.wait_for_selector(".status.bad")
    assert "Check your connection" in page.inner_text(".status")

    def serve(route):
        path = PYODIDE / route.request.url.removeprefix(PYODIDE_CDN)
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    page.context.route(f"{PYODIDE_CDN}*", serve)
    play(page)
    index, rules = (
        screenshot("CRIBHELP.OPA", "--keys", keys) for keys in ("wait:2", "enter,wait:2")
    )
    wait_until(lambda: screen(page) == index)
    page.keyboard.press("Enter")
    wait_until(lambda: screen(page) == rules)
    assert index != rules and page.locator("canvas").bounding_box()["width"] == 960


def skunks_left_edge(page):
    """The skunk's legs are the only black in this row, since cards vanish above it."""
    return screen(page)[150 * 480 : 151 * 480].find(0)


def test_a_held_key_in_skunk_on_a_phone_without_jspi(visit):
    phone = {"viewport": {"width": 390, "height": 800}, "device_scale_factor": 3, "has_touch": True}
    page = visit("skunk", script="delete WebAssembly.Suspending", **phone)
    play(page)
    assert page.evaluate("crossOriginIsolated")
    assert page.locator("canvas").bounding_box()["width"] * 3 == 2 * 480
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.tap("[data-key=Enter]")
    wait_until(lambda: 200 < skunks_left_edge(page) < 260)
    page.keyboard.down("ArrowLeft")  # This sends one press, and no repeats.
    wait_until(lambda: 0 <= skunks_left_edge(page) < 60)
    page.keyboard.up("ArrowLeft")
    page.hover("[data-key=ArrowRight]")
    page.mouse.down()
    wait_until(lambda: skunks_left_edge(page) > 400)


def test_a_record_is_found_again_after_a_reload(visit, screenshot, tmp_path):
    count_tones = """const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function () { self.tones = 1; start.call(this); };"""
    page = visit("notes", script=count_tones)
    play(page)
    page.click("[data-latch=Alt]")
    page.keyboard.press("a")
    page.wait_for_function("() => self.tones")
    with page.expect_download() as download:
        page.click(".drive")
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "m")

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    other_tab.click(".play")
    other_tab.wait_for_selector("text=running in another tab")
    other_tab.close()

    page.click(".play")  # The program is in its endless loop, and this must stop it.
    page.wait_for_selector("text=The program has ended")
    page.reload()
    play(page)
    assert (
        (tmp_path / "m/OPD/KEPT.ODB")
        .read_bytes()
        .endswith((0x200 + ord("a")).to_bytes(2, "little"))
    )
    for machine in ("s3", "s3a"):
        if machine != "s3":
            page.select_option("select", machine)
        flags = "--keys", "wait:1", "--drive", f"M={tmp_path / 'm'}", "--machine", machine
        expected = screenshot("NOTES.OPO", *flags)
        wait_until(lambda expected=expected: screen(page) == expected)


def test_from_a_file_search_works_and_the_player_says_what_to_do(visit, site):
    page = visit("")
    page.goto((site / "cdn/index.html").as_uri())
    page.fill("[name=q]", "notes")
    page.wait_for_selector("#results >> text=2 files")
    page.select_option("[name=machine]", "Series 3")
    page.wait_for_selector("#results >> text=1 file")
    page.click("#results a")
    page.click(".play")
    page.wait_for_selector("text=python -m http.server")


def test_an_old_browser_is_told_so(visit):
    page = visit("notes", script="delete self.WebAssembly")
    page.click(".play")
    page.wait_for_selector("text=too old")
