"""Every program of a site reads its own files, however the inputs are named and repeated."""

import io
import os
import shlex
import sys
import zipfile
from pathlib import Path

import pytest

from psioncrib.catalogue.site import Site
from tests.archive.support import zipped
from tests.catalogue.support import Page, all_pages, all_words, app, page_of
from tests.cli.support import written
from tests.formats.support import CRIBHELP

READER = app(
    r"""LOCAL h%,t$(9) :IOOPEN(h%,"\DAT\LEVEL.DAT",$400)
    POKEB ADDR(t$),IOREAD(h%,ADDR(t$)+1,9) :PRINT t$"""
)


def make(folder, files):
    for name, data in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def game(name):
    return {f"{name}.OPA": READER, "LEVEL.DAT": name.encode()}


@pytest.fixture
def printed(run, here, monkeypatch):
    """Return what each program prints, when it is run by the line on its page."""

    def printed():
        with monkeypatch.context() as patch:
            patch.chdir(here / "out")
            lines = {}
            for path in Path("catalogue/files").glob("*-opa-*.html"):
                words = Page(path).words
                command = words[words.index("psioncrib run") : words.index(" in this site's")]
                result = run(*shlex.split(command)[1:], "--plain")
                lines[path.name.partition("-opa")[0].upper()] = result.stdout.strip()
            return lines

    return printed


@pytest.mark.parametrize(
    "runs",
    [
        ["a/G", "b/G"],
        ["ONE.ZIP", "b/G"],
        ["a/G b/G"],
        ["a/G/ONE.OPA a/G/LEVEL.DAT b/G/TWO.OPA b/G/LEVEL.DAT"],
        ["a/G/ONE.OPA a/G/LEVEL.DAT", "b/G/TWO.OPA b/G/LEVEL.DAT"],
        ["beside"],
        ["a/G a/G/ONE.OPA b/G ./b/G"],
        ["CD.ZIP/A CD.ZIP/B.ZIP"],
    ],
)
def test_each_program_reads_its_own_data(run, here, printed, runs):
    make("a/G", game("ONE"))
    make("b/G", game("TWO"))
    make("beside/ONE_ZIP", game("TWO"))
    disc = {f"A/{name}": data for name, data in game("ONE").items()}
    make(".", dict.fromkeys(["ONE.ZIP", "beside/ONE.ZIP"], zipped(game("ONE"))))
    make(".", {"CD.ZIP": zipped(disc | {"B.ZIP": zipped(game("TWO"))})})
    listings = []
    for arguments in runs * 2:
        assert run("extract", *arguments.split(), "-o", "out", "--no-run").exit_code == 0
        listings.append(written(here / "out"))
    assert printed() == {"ONE": "ONE", "TWO": "TWO"}
    assert listings[-1] == listings[len(runs) - 1]
    assert sum(name.endswith(".DAT") for name in listings[-1]) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid these names")
@pytest.mark.parametrize("other", ["game", os.fsdecode(b"caf\x82")], ids=["case", "cp850"])
def test_folder_names_that_only_linux_allows(run, here, printed, other):
    make("cd/GAME", game("ONE"))
    make(f"cd/{other}", game("TWO"))
    run("extract", "cd", "-o", "out", "--no-run")
    assert printed() == {"ONE": "ONE", "TWO": "TWO"}
    assert {"game-2/LEVEL.DAT", "café/LEVEL.DAT"} & set(written(here / "out"))


def test_a_folder_that_has_grown_stays_and_one_that_has_changed_keeps_its_pages(run, here, printed):
    make("cd/G", game("ONE"))
    run("extract", "cd", "-o", "out", "--no-run")
    make("cd", {"NEW.TXT": b"new"})
    run("extract", "cd", "-o", "out", "--no-run")
    assert (here / "out/NEW.TXT").exists() and not (here / "out/cd").exists()
    make("cd/G", {"LEVEL.DAT": b"edited"})
    run("extract", "cd", "-o", "out", "--no-run")
    assert printed() == {"ONE": "edited"} and (here / "out/G/LEVEL.DAT").read_text() == "ONE"
    assert page_of(here / "out", "files/one-opa")


def test_the_command_finds_files_in_another_folder_of_the_package(run, printed):
    make("cd/GAME", {"APP/ONE.OPA": READER, "DAT/LEVEL.DAT": b"found"})
    make("cd/OTHER", game("TWO"))
    run("extract", "cd", "-o", "out", "--no-run")
    assert printed() == {"ONE": "found", "TWO": "TWO"}


def test_containers_with_one_name_have_a_page_each(run, here):
    make(".", {"a/G.ZIP": zipped(game("ONE")), "b/G.ZIP": zipped(game("TWO"))})
    run("extract", "a/G.ZIP", "b/G.ZIP", "-o", "out", "--no-run")
    pages = [Page(path).words for path in (here / "out/catalogue/packages").iterdir()]
    assert sorted(("ONE.OPA" in page, "TWO.OPA" in page) for page in pages) == [(0, 1), (1, 0)]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_files_with_one_path_in_a_zip_are_both_listed(run, here):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("README.TXT", "first")
        archive.writestr("README.TXT", "second")
    make(".", {"CD.ZIP": stream.getvalue()})
    run("extract", "CD.ZIP", "-o", "out")
    assert "first" in page_of(here / "out", "files/readme-txt").words
    assert "second" in page_of(here / "out", "files/readme-2-txt").words


def test_a_file_that_is_stored_as_text_does_not_make_a_second_run_start_again(extract, here):
    for _ in range(2):
        extract({"PAGE": b"<html>", "_headers": b"/*", "web.config": b"x"})
    names = [".nojekyll", "CD.ZIP", "PAGE.txt", "_headers.txt", "catalogue", "index.html"]
    assert sorted(path.name for path in (here / "out").iterdir()) == [*names, "web_config.txt"]


def test_a_run_that_was_stopped_is_finished_by_the_next(run, here, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    make(".", game("ONE"))
    (here / "extracted/catalogue").mkdir(parents=True)  # A full disk leaves this much.
    with monkeypatch.context() as patch:
        patch.setattr(Site, "copies", stop)
        assert run("extract", ".").exit_code == 1
    assert "1 text file, 1 OPL application" in run("extract", ".", "--no-run").stderr
    assert [path.name for path in (here / "extracted").iterdir() if path.is_dir()] == ["catalogue"]


def test_a_folder_that_is_its_own_site_gains_nothing_from_a_second_run(run, here):
    games = zipped(game("ONE") | {"INNER.ZIP": zipped(game("TWO"))})
    make("cd", {"HELP.OPA": CRIBHELP.read_bytes(), "GAMES.ZIP": games, "A.HTM": b"<html>"})
    first = run("extract", "cd", "-o", "cd")
    files = written(here / "cd")
    assert {"HELP.opl", "HELP.PIC", "A_HTM.txt", "GAMES_ZIP/INNER_ZIP/TWO.OPA"} <= set(files)
    assert run("extract", "cd", "-o", "cd").stderr == first.stderr
    (here / "cd").rename(here / "moved")
    run("extract", "moved", "-o", here / "moved")
    outside_catalogue = {name for name in files if not name.startswith("catalogue/")}
    now = {name for name in written(here / "moved") if not name.startswith("catalogue/")}
    assert now == outside_catalogue


def test_an_output_becomes_an_input_once_it_is_edited_or_its_original_has_gone(run, here):
    make(".", {"HELP.OPA": CRIBHELP.read_bytes(), "GAMES.ZIP": zipped(game("ONE"))})
    run("extract", ".", "-o", ".", "--no-run")
    (here / "HELP.txt").write_text("my own notes")
    (here / "GAMES.ZIP").unlink()
    run("extract", ".", "-o", ".", "--no-run")
    assert "my own notes" in page_of(here, "files/help-txt").words
    assert "ONE.OPA" in Page(here / "index.html").words
    assert not list((here / "catalogue/files").glob("help-pic-*"))


def test_a_path_that_is_not_in_its_container_is_listed_with_no_local_path(run, here):
    make(".", {"ONE.OPA": READER, "CD.ZIP": zipped(game("TWO"))})
    result = run("extract", "ONE.OPA", here / "CD.ZIP/TYPO", "-o", "out", "--no-run")
    assert result.exit_code == 1 and "no such file in CD.ZIP" in all_words(here / "out")
    assert not any(here.parent.name in page.text for page in all_pages(here / "out"))
