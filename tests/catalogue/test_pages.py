"""The site's pages, read as a browser with scripts off would read them."""

import hashlib
import json
import shlex
import zipfile

import pytest
from PIL import Image

from psioncrib.catalogue.pages import PAGE_LENGTH
from psioncrib.catalogue.player import PYODIDE_FILES
from psioncrib.cli import batch
from tests.archive.support import zipped
from tests.catalogue.support import Page, all_pages, all_words, app, page_of, sample
from tests.cli.support import written
from tests.formats.support import CRIBHELP, pic
from tests.runtime.support import translated

HOSTILE = "<script>alert(1)</script><img src=x onerror=y>"
DRAWING = app(r'gLOADBIT("\APP\ART") :gUSE 1 :gCOPY 2,0,0,9,9,0 :LOPEN "X" :DO :UNTIL 0')
ARCHIVE = {
    "A/APP/DRAW.OPA": DRAWING,
    "A/PICS/ART.PIC": pic((8, 8, 255)),
    "A/HELP.RSC": sample("HELP.RSC"),
    "A/README.TXT": "Costs £5.\r\nPress \x04 to play.\r\n".encode("cp850") + b"Word\r\n" * 70,
    "A/TONE.WVE": sample("TONE.WVE"),
    "A/DATA.DBF": sample("DATA3.DBF"),
    "B/LOST.OPA": app('PRINT "b" :gLOADBIT("ART")'),
    "C/LIB.OPO": translated("PROC f:(x)\nENDP"),
    "C/QUICK.OPO": translated("PAUSE 20"),
    "D/CUT.OPA": CRIBHELP.read_bytes()[:20],
    "BALLAST": bytes(30_000),
}


@pytest.mark.parametrize("workers", [1, 2])
def test_each_program_is_shown_running_or_says_why_not(extract, here, home, monkeypatch, workers):
    monkeypatch.setattr(batch, "cores", lambda: workers)
    assert extract(ARCHIVE, "--keys", "wait:2").exit_code == 1
    site = here / "out"
    drawing = page_of(site, "files/draw-opa")
    assert "Still running after 2 s." in drawing.words and "for the Series 3a" in drawing.words
    assert "Help, from HELP.RSC Playing Arrows move Space fires" in drawing.words
    assert hashlib.sha256(DRAWING).hexdigest() in drawing.words
    assert site / "A/APP/DRAW-screen.png" in drawing.targets()
    with Image.open(site / "A/APP/DRAW-screen.png") as image:
        assert (image.size, image.histogram()[0], image.getpixel((7, 7))) == ((480, 160), 64, 0)
    assert "Ended by itself after 1.0 s." in page_of(site, "files/quick-opo").words
    assert "its first procedure takes arguments" in page_of(site, "files/lib-opo").words
    failures = page_of(site, "lists/failures").words
    assert "2 failures" in failures and "truncated at byte 20" in failures
    assert "It needs a file that did not come with it. error -33 in LOST\\GAME" in failures
    assert 'gLOADBIT("ART")' in failures
    assert not home.exists() and not [name for name in written(here) if name.endswith("X")]


def test_a_package_page_has_all_that_came_together(extract, here):
    extract(ARCHIVE)
    package = page_of(here / "out", "packages/a-")
    for words in ("Costs £5. Press ◆ to play.", "And 12 more lines", "Arrows move", "Ann 123 4"):
        assert words in package.words
    shown = {path.name for path in package.targets()}
    assert {"DRAW-screen.png", "ART.png", "TONE.wav", "DRAW.OPA", "CD.ZIP"} <= shown
    assert "audio" in dict(package.tags) and "LOST" not in package.words


def test_every_file_can_be_reached_by_links_alone_and_no_link_is_dead(extract, here):
    many = {f"MANY/{number} é#%.TXT": b"text" for number in range(2 * PAGE_LENGTH)}
    extract(ARCHIVE | many | {"N.ZIP": sample("NESTED.ZIP")}, "--no-run")
    site = (here / "out").resolve()
    reached, pending = {site / "index.html"}, [site / "index.html"]
    while pending:
        for target in set(Page(pending.pop()).targets()) - reached:
            assert target.is_file() and target.is_relative_to(site), target
            reached.add(target)
            if target.suffix == ".html":
                pending.append(target)
    assert {site / name for name in [*ARCHIVE, *many, "N.ZIP", "CD.ZIP"]} <= reached
    assert set(site.rglob("*.html")) <= reached


def test_a_count_leads_to_that_many_files(extract, here):
    extract(ARCHIVE)
    assert "OPL application 2" in Page(here / "out/index.html").words
    for name, count in [("kind-opl-application", 2), ("result-runs", 1), ("machine-series-3a", 4)]:
        page = page_of(here / "out", f"lists/{name}-1")
        assert len([path for path in page.targets() if path.parent.name == "files"]) == count


def test_loose_files_are_copied_and_listed(run, here):
    files = {"NOTES.TXT": b"Hello", "SUB/X.DAT": bytes(5 << 20), "SUB/P.OPO": translated("CLS")}
    for name, data in files.items():
        (here / "cd" / name).parent.mkdir(parents=True, exist_ok=True)
        (here / "cd" / name).write_bytes(data)
    assert run("extract", "cd", "-o", "out").exit_code == 0
    for name, data in files.items():
        assert (here / "out" / name).read_bytes() == data
        assert hashlib.sha256(data).hexdigest() in all_words(here / "out")


def test_the_command_on_a_page_runs_its_program_with_its_files(extract, run, here, monkeypatch):
    reader = app(r'OPENR "\DAT\SCORES",A,n$ :PRINT A.n$')
    inner = zipped({"APP/GAME.OPA": reader, "OTHER/SCORES.ODB": sample("SCORES.ODB")})
    extract({"it's here/ONE.ZIP": inner})
    words = page_of(here / "out", "files/game-opa").words
    command = words[words.index("psioncrib run") : words.index(" in this site's folder")]
    monkeypatch.chdir(here / "out")
    assert run(*shlex.split(command)[1:], "--plain").stdout == "Ann\n"


def test_help_comes_before_other_dialogs(extract, here):
    program = app("""LOCAL n%
        dINIT "Score" :dTEXT "",NUM$(n%,3) :dTEXT "",HEX$(n%) :DIALOG
        dINIT "How to play" :dTEXT "","Press "+CHR$(4)+" to begin, and then wait for all of"
        dTEXT "","the cards." :dTEXT "","Good luck!" :DIALOG""")
    extract({"GAME.OPA": program}, "--no-run")
    text = page_of(here / "out", "files/game-opa").text
    assert "Press ◆ to begin, and then wait for all of the cards.\nGood luck!" in text
    assert text.index("How to play") < text.index("Other dialogs") < text.index("{NUM$(")


@pytest.mark.parametrize(
    ("encoding", "flags"),
    [("utf-8", []), ("utf-8", ["--encoding", "cp1251"]), ("cp1251", ["--encoding", "cp1251"])],
)
def test_text_has_the_right_characters(extract, here, encoding, flags):
    extract({"A.TXT": "Файл".encode(encoding), "P.OPO": translated('PRINT "£é"')}, *flags)
    assert "Файл" in page_of(here / "out", "files/a-txt").words
    if not flags:
        assert 'PRINT "£é"' in page_of(here / "out", "files/p-opo").words


def test_text_from_files_stays_text_and_no_name_chooses_a_place(extract, here):
    program = app(f'dINIT "{HOSTILE}" :dTEXT "","\x1b[2J" :@("{HOSTILE[:8]}"):')
    files = {f"../\"'{HOSTILE}.OPA": program, "a": b"1", "A": b"2", "a/b": HOSTILE.encode()}
    assert extract(files).exit_code == 0
    for page in all_pages(here / "out"):
        scripts = [attributes.get("src", "") for tag, attributes in page.tags if tag == "script"]
        assert all(script.endswith(("/search.js", "/player.js")) for script in scripts)
        assert not page.values("onerror") and "\x1b" not in page.text
        for request in page.values("data-request"):
            assert json.loads(request)["name"].endswith(".OPA")
    assert HOSTILE in all_words(here / "out")
    assert {name.split("/")[1] for name in written(here.parent)} == {"CD.ZIP", "out"}
    assert [(here / "out" / name).read_bytes() for name in ("a-2", "A-3")] == [b"1", b"2"]


def test_no_file_of_the_archive_can_be_a_page_or_script_of_the_site(extract, here):
    names = ["index.html", "X/INDEX.HTM", "a.svg", "b.php.dat", "c.xml", "catalogue/player.js"]
    files = dict.fromkeys(names, b"theirs") | {"NOTYPE": b"<html><script>"}
    extract(files | {"catalogue/psioncrib.zip": b"theirs", "P.OPO": translated("CLS")})
    site = here / "out"
    theirs = [path for path in site.rglob("*.*") if path.read_bytes() in files.values()]
    assert sorted(path.name for path in theirs) == [
        *["INDEX_HTM.txt", "NOTYPE.txt", "a_svg.txt", "b_php_dat.txt", "c_xml.txt"],
        *["index_html.txt", "player_js.txt", "psioncrib.zip"],
    ]
    assert site / "catalogue-2/search.js" in Page(site / "index.html").targets()
    assert zipfile.is_zipfile(site / "catalogue-2/psioncrib.zip")


def test_a_local_pyodide_is_copied_and_a_wrong_folder_is_refused(extract, here):
    (here / "py").mkdir()
    result = extract({"P.OPO": translated("CLS")}, "--pyodide", "py")
    assert result.exit_code == 1 and "has no pyodide.mjs" in result.stderr
    assert not (here / "out").exists()
    for name in PYODIDE_FILES:
        (here / "py" / name).write_text(name)
    assert extract({"P.OPO": translated("CLS")}, "--pyodide", "py").exit_code == 0
    assert written(here / "out/catalogue/pyodide") == sorted(PYODIDE_FILES)
    assert page_of(here / "out", "files/p-opo").values("data-pyodide") == ["pyodide/"]


def test_a_programs_needs_are_on_its_page_and_with_its_failure(extract, here):
    large = translated('SCREEN 91,25 :LOPEN "TTY:A"', "s3")
    extract({"MC.OPO": large, "DIAL.OPO": translated('GET :LOPEN "PAR:A"')})
    page, failures = page_of(here / "out", "files/mc-opo"), page_of(here / "out", "lists/failures")
    assert "TTY:, the serial port (in MAIN)" in page.words
    assert "TTY:, the serial port (in MAIN)" in failures.words
    assert "for the Psion with a larger screen" in page.words
    assert "PAR:, the parallel port" in page_of(here / "out", "files/dial-opo").words
    assert "PAR:" not in failures.words


def test_the_slots_are_empty_as_in_run_so_that_a_program_saves_on_m(extract, here):
    extract({"GAME.OPA": app(r'CREATE "A:\SCORES",A,n%')})
    assert "error -62" in page_of(here / "out", "lists/failures").words


def test_the_read_me_is_the_outermost_and_may_be_a_word_file(extract, here):
    letter = sample("../documents/LETTER.WRD")
    extract({"A/README.TXT": b"Inner", "GAME.OPA": app("GET"), "README.WRD": letter})
    words = page_of(here / "out", "packages/cd-zip").words
    assert "Dear Sir" in words and "Inner" not in words
