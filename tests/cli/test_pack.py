"""`pack`. The ROMs, mtools and fefstool have read such packs; here our own readers do."""

import os
import random
import re
import shutil
import subprocess
from datetime import datetime

import pytest

from tests.archive.support import files

TREE = {
    "APP/GAME.OPA": random.Random(1).randbytes(70_001),
    "APP/GAME/DEEP/EMPTY": b"",
    "ÕNE.TXT": b"one",
    **{f"OPD/F{number}.ODB": bytes([number]) * number for number in range(40)},
}


@pytest.fixture
def disk(here):
    for name, data in TREE.items():
        path = here / "disk" / name.lower()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    (here / "disk/none").mkdir()
    return here / "disk"


@pytest.mark.parametrize("size", ["128K", "2M", "8M"])
@pytest.mark.parametrize("kind", ["ram", "flash"])
def test_a_pack_holds_the_folder(run, here, disk, kind, size):
    os.utime(disk / "app/game.opa", (datetime(1994, 6, 1, 10, 30, 4).timestamp(),) * 2)
    assert run("pack", disk, "-o", "P.BIN", "--kind", kind, "--size", size).exit_code == 0
    image = (here / "P.BIN").read_bytes()
    found = files(image)
    assert len(image) == {"128K": 1 << 17, "2M": 1 << 21, "8M": 1 << 23}[size]
    assert {path: file.read() for path, file in found.items()} == TREE
    assert found["APP/GAME.OPA"].entry.modified == datetime(1994, 6, 1, 10, 30, 4)
    assert not any(file.damage for file in found.values())


@pytest.mark.skipif(not shutil.which("mtype"), reason="needs mtools")
@pytest.mark.parametrize("size", ["1M", "4M"])
def test_mtools_reads_a_ram_pack(run, disk, size):
    run("pack", disk, "-o", "P.BIN", "--size", size)
    for name in ("APP/GAME.OPA", "OPD/F39.ODB"):
        assert subprocess.check_output(["mtype", "-i", "P.BIN", f"::{name}"]) == TREE[name]


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("long name.text", 1, "cannot use this name"),
        ("BIG", 1 << 20, "too much for a pack of 1M: add --size 2M"),
        ("BIG", 9 << 20, "too much for the largest"),
    ],
)
def test_what_does_not_fit_is_refused(run, here, disk, name, size, cause):
    (disk / name).write_bytes(bytes(size))
    result = run("pack", disk, "-o", "P.BIN")
    assert result.exit_code == 1 and re.fullmatch(f"psioncrib: .*{cause}.*\n", result.stderr)
    assert not (here / "P.BIN").exists()


def test_a_pack_never_holds_itself_or_hidden_files_and_is_replaced_only_by_force(run, disk):
    (disk / ".secret").write_text("mine")
    for _ in range(2):
        result = run("pack", disk, "-o", disk / "P.BIN")
        assert result.exit_code == 0 and ".secret" in result.stderr
    assert files((disk / "P.BIN").read_bytes()).keys() == TREE.keys()
    (disk / "NEW").write_text("new")
    assert "add --force" in run("pack", disk, "-o", disk / "P.BIN").stderr
    assert run("pack", disk, "-o", disk / "P.BIN", "--force").exit_code == 0
    assert "not a pack" in run("pack", disk, "-o", disk / "NEW", "--force").stderr
    assert (disk / "NEW").read_text() == "new"
