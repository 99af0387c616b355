import os
from datetime import datetime

import pytest

from psioncrib.formats.dbf import read_data_file
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files import drives, system
from psioncrib.runtime.files.drives import walk
from psioncrib.runtime.files.folder import FolderVolume
from tests.runtime.support import printed, run_opl


@pytest.fixture
def folder(tmp_path):
    """Drive B, beside a file that is not on it."""
    (tmp_path / "SECRET.TXT").write_text("secret")
    (tmp_path / "b").mkdir()
    return tmp_path / "b"


def on(folder, source, keys="wait:600"):
    declarations = 'LOCAL h%,s$(255) :SETPATH "B:\\"\n'
    return printed(declarations + source, keys, volumes={"B": FolderVolume(folder)})


def everything(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_files_are_found_in_any_letter_case_and_keep_their_names(folder):
    (folder / "Data").mkdir()
    (folder / "Data/café.txt").write_text("old")
    (folder / "a long name.txt").write_text("")
    source = r'PRINT DIR$("\"),DIR$(""),DIR$("\dATA\") :LOPEN "\DATA\CAFÉ.TXT" :LPRINT "new";'
    assert on(folder, source) == r"LOC::B:\DATA  LOC::B:\DATA\CAFÉ.TXT"
    assert everything(folder) == ["Data", "Data/café.txt", "a long name.txt"]
    assert (folder / "Data/café.txt").read_text() == "new"


@pytest.mark.parametrize("name", [r"..\SECRET.TXT", r"\..\SECRET.TXT", "../SECRET.TXT", "..", "."])
def test_dots_lead_nowhere(folder, name):
    source = f'PRINT IOOPEN(h%,"{name}",0),IOOPEN(h%,"{name}",$102) :TRAP MKDIR "{name}" :PRINT ERR'
    assert on(folder, source) == "-38 -38\n-38"
    assert everything(folder.parent) == ["SECRET.TXT", "b"]


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("/A/B", "%2FA%2FB"),
        ("con", "%43ON"),
        ("NUL.TXT", "%4EUL.TXT"),
        ("COM1.X", "%43OM1.X"),
        ("A<|>\x1b", "A%3C%7C%3E%1B"),
        ("%2F", "%252F"),
        ("5%", "5%"),
        ("CONE", "CONE"),
    ],
)
def test_a_name_that_some_system_would_misread_is_spelt_out(folder, name, stored):
    on(folder, f'LOPEN "{name}"')
    assert everything(folder) == [stored]
    assert [place for place, _ in walk(FolderVolume(folder))] == [(name.upper(),)]


@pytest.mark.skipif(os.name == "nt", reason="links need privileges there")
def test_links_and_pipes_are_neither_seen_nor_written_through(folder):
    (folder / "FILE.TXT").symlink_to("../SECRET.TXT")
    (folder / "NEW.TXT").symlink_to("../MADE.TXT")
    (folder / "UP").symlink_to("..")
    os.mkfifo(folder / "PIPE")
    source = r"""PRINT DIR$("*.*");IOOPEN(h%,"FILE.TXT",0),IOOPEN(h%,"\UP\SECRET.TXT",0),
        PRINT IOOPEN(h%,"PIPE",0),IOOPEN(h%,"FILE.TXT",$102),IOOPEN(h%,"NEW.TXT",$102),
        TRAP MKDIR "\UP\X" :PRINT ERR,
        LOPEN "X.TXT" :LCLOSE :TRAP RENAME "X.TXT","NEW.TXT" :PRINT ERR,
        TRAP DELETE "FILE.TXT" :PRINT ERR"""
    assert on(folder, source) == "-33 -42 -33 -39 -39 -39 -39 -33"
    assert sorted(os.listdir(folder.parent)) == ["SECRET.TXT", "b"]  # noqa: PTH208
    assert (folder.parent / "SECRET.TXT").read_text() == "secret"


def test_a_drive_fills_up_and_deleting_makes_room(folder):
    source = """LOCAL n& :n&=5000000
        PRINT IOOPEN(h%,"A",$102),IOW(h%,11,n&,#0),IOCLOSE(h%),
        PRINT IOOPEN(h%,"B",$102),IOW(h%,11,n&,#0),
        DELETE "A." :PRINT IOW(h%,11,n&,#0) :CREATE "C",A,n% :PRINT SPACE"""
    volumes = {"M": FolderVolume(folder)}
    room = drives.CAPACITY - 5_000_000 - 3 * drives.OVERHEAD - 25
    assert printed("LOCAL h%\n" + source, volumes=volumes) == f"0 0 0 0 -37 0\n{room}"
    assert printed('OPEN "C",A,n% :PRINT SPACE', volumes=volumes) == str(room)


def test_empty_files_fill_a_drive_too(monkeypatch):
    monkeypatch.setattr(system, "CAPACITY", 20 * drives.OVERHEAD)
    source = "LOCAL i%\nDO :i%=i%+1 :TRAP LOPEN NUM$(i%,5) :IF ERR :BREAK :ENDIF :LCLOSE :UNTIL 0"
    assert printed(source + "\nPRINT i%,ERR") == "20 -37"


def test_every_state_of_a_data_file_on_disk_is_whole(folder):
    seen = []

    class Watched(FolderVolume):
        def write(self, place, data):
            super().write(place, data)
            file = read_data_file((folder / "X.ODB").read_bytes())
            seen.append((len(file.records), file.damage))

    source = r'CREATE "B:\X",A,s$ :DO :A.s$="x" :APPEND :APPEND :PAUSE 60 :UNTIL 0'
    run_opl(source, "wait:6.5", volumes={"B": Watched(folder)})
    assert seen == [(0, ()), (2, ()), (4, ()), (6, ())]
    assert everything(folder) == ["X.ODB"]


def test_a_file_that_cannot_be_saved_is_reported(folder):
    class Failing(FolderVolume):
        def write(self, place, data):
            if data:
                self.root = folder.parent / "SECRET.TXT"
            super().write(place, data)

    run = run_opl(r'LOPEN "B:\X" :LPRINT 1 :PAUSE 99', volumes={"B": Failing(folder)})
    (note,) = run.notes
    assert note.startswith(r"LOC::B:\X was not saved: ")


def test_records_of_other_kinds_survive():
    head = b"OPLDatabaseFile\0\x0f\x10\x18\0\x0f\x10ab\x01\x20\x03"
    files = {"D.DBF": head + b"\x02\x30hi" + b"\x02\x10\x01x" + b"\x01\x00z" + b"\x02\x10\x01y"}
    run = run_opl(r'OPEN "A:\D.DBF",A,s$ :UPDATE :PRINT COUNT', files=files)
    assert run.printed == "2\n"
    assert run.files["D.DBF"] == head + b"\x02\x30hi\x02\x10\x01y\x02\x10\x01x"


def test_a_truncated_data_file_is_not_opened_and_so_not_lost():
    data = b"OPLDatabaseFile\0\x0f\x11\x16\0\x0f\x11\x01\x20\x03\x09\x10\x01x"
    run = run_opl(r'OPEN "A:\D",A,s$', files={"D.ODB": data})
    assert (run.failure.code, run.files["D.ODB"]) == (-35, data)


def test_a_folder_is_listed_no_more_often_for_more_files(tmp_path, monkeypatch):
    listings, real = [], FolderVolume._list
    monkeypatch.setattr(FolderVolume, "_list", lambda *given: listings.append(1) or real(*given))
    counts = []
    for files in (3, 30):
        (tmp_path / str(files)).mkdir()
        source = f"""DO :h%=h%+1 :CREATE NUM$(h%,3),A,a% :CLOSE :UNTIL h%={files}
          s$=DIR$("*.*") :WHILE EXIST(s$) :DELETE s$ :h%=h%-1 :s$=DIR$("") :ENDWH :PRINT h%"""
        assert on(tmp_path / str(files), source) == "0"
        counts.append(len(listings))
        listings.clear()
    assert counts[0] == counts[1] > 0


def test_what_others_change_in_a_folder_is_seen(folder):
    volume = FolderVolume(folder)
    assert volume.entry(("NEW.TXT",)) is None
    (folder / "new.txt").write_text("abc")
    os.utime(folder, (1, 1))  # The disk's clock may not have moved since the listing.
    assert volume.entry(("NEW.TXT",)).size == 3


@pytest.mark.parametrize(
    "action", ['DELETE "X."', 'RENAME "X.","Y."', 'LOPEN "X"', 'COPY "Z.","X."']
)
def test_a_file_that_another_run_has_locked_is_not_changed(folder, action):
    for name in "XZ":
        (folder / name).write_text(name)
    other, ours = (FolderVolume(folder, folder.parent / "locks") for _ in range(2))
    assert other.lock(("X",))
    assert run_opl(f'SETPATH "B:\\" :{action}', volumes={"B": ours}).failure.code == -40
    assert (folder / "X").read_text() == "X"
    other.unlock(("X",))
    assert run_opl(f'SETPATH "B:\\" :{action}', volumes={"B": ours}).failure is None
    assert not everything(folder.parent / "locks")


def test_a_date_that_a_program_sets_is_kept(folder):
    on(folder, 'LOPEN "X" :LCLOSE :s$="X"+CHR$(0) :CALL($1387,ADDR(s$)+1,0,0,0,$3000)')
    assert datetime.fromtimestamp((folder / "X").stat().st_mtime) == datetime(
        1995, 7, 9, 16, 12, 48
    )


def test_a_save_that_fails_once_is_made_good_and_takes_no_room():
    class FailsOnce(drives.MemoryVolume):
        failed = False

        def write(self, place, data):
            if data and not self.failed:
                self.failed = True
                raise OplError(Err.WRITE_FAILED)
            super().write(place, data)

    run = run_opl('LOPEN "X" :LPRINT 1 :PAUSE 40 :LCLOSE', volumes={"M": (volume := FailsOnce())})
    assert volume.files == {("OPD", "X"): b"1\r\n"} and not run.process.files.unsaved
    source = 'TRAP CREATE "X",A,a% :CREATE "Y",A,a% :PRINT SPACE'
    assert printed(source, volumes={"M": FailsOnce()}) == printed('CREATE "Y",A,a% :PRINT SPACE')


def test_a_new_file_takes_the_first_free_place_in_its_folder(folder):
    for name in "BCD":
        (folder / name).touch()
    source = """DELETE "C." :LOPEN "Z" :LCLOSE :LOPEN "A" :LCLOSE
      s$=DIR$("*.*") :WHILE s$<>"" :PRINT RIGHT$(s$,1); :s$=DIR$("") :ENDWH"""
    assert on(folder, source) == "BZDA"


def test_a_refused_save_is_told_in_words():
    class Refusing(drives.MemoryVolume):
        def write(self, place, data):
            if data:
                raise OplError(Err.ACCESS_DENIED)
            super().write(place, data)

    run = run_opl(r'LOPEN "B:\X" :LPRINT 1 :PAUSE 99', volumes={"B": Refusing()})
    assert run.notes == [r"LOC::B:\X was not saved: Access denied"]
