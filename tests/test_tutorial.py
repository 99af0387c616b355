"""Follows docs/writing.md, block by block, in a copy of examples/pegs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import psioncrib

ROOT = Path(__file__).parents[1]
BLOCKS = re.findall(r"(?s)```(\w+)\n(.*?)```", (ROOT / "docs/writing.md").read_text("utf-8"))


def shell(script, folder, commands=""):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["sh", "-ec", script],
        cwd=folder,
        env=os.environ | {"PATH": path},
        input=commands,
        capture_output=True,
        text=True,
    )


def edit(diff, source):
    old, new = ("".join(re.findall(rf"(?m)^\{sign}(.*\n)", diff)) for sign in "-+")
    before, after = source.read_text().split(old)
    source.write_text(before + new + after)


@pytest.mark.skipif(not shutil.which("sh"), reason="the tutorial's commands need a POSIX shell")
def test_the_tutorial_ends_with_a_working_pack(tmp_path):
    folder = shutil.copytree(ROOT / "examples/pegs", tmp_path / "pegs")
    for kind, text in BLOCKS:
        if kind == "sh":
            result = shell(text, folder)
            assert result.returncode == 0 and "warning" not in result.stderr, result
        elif kind == "diff":
            edit(text, folder / "PEGS.OPL")
        elif kind == "python":
            with (folder / "test_pegs.py").open("a") as tests:
                tests.write(f"\n\n{text}")
        else:
            command, _, session = text.removeprefix("$ ").partition("\n")
            typed = "".join(re.findall(r"\(opl\) (.*\n)", session))
            assert shell(command, folder, typed).stdout == re.sub(r"\(opl\) .*\n", "", session)

    packed = psioncrib.run(folder / "PEGS.BIN", "wait:2", document=folder / "friday.peg")
    assert "Us 12" in packed.text and "The average is 12" in packed.text
    with Image.open(folder / "board.png") as board:
        middle = (100, 0, 384, 48)  # The pegs are to the left of this.
        shown = packed.picture.crop((48, 50, 48 + 384, 50 + 48))
        assert shown.crop(middle).tobytes() == board.crop(middle).tobytes()
