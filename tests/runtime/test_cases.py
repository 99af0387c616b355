"""Programs in `cases/`, against what the real ROMs did with them under an emulator.

A case is NAME.OPL, with its machines and keys in REM lines. NAME/ holds more of drive A.
MACHINE/NAME/ holds what was in A:\\OPD at the end, and a picture for each `shot` that has none
of Psion's lettering.
"""

import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from psioncrib.graphics.png import to_image
from tests.runtime.support import run_opl, translated

CASES = Path(__file__).parent / "cases"


def header(source, name, default=""):
    return ",".join(re.findall(rf"(?m)^REM {name}: *(.*?)\s*$", source)) or default


def read(path):
    return path.read_bytes().decode("cp850")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def play(name, machine, keys):
    """The machine gave a program 4 seconds before its keys, 3 for a picture, and 2 at the end."""
    source = read(CASES / f"{name}.OPL")
    files = {}
    for path, data in contents(CASES / name).items():
        if path.endswith(".OPL"):
            module = data.decode("cp850")
            path, data = f"{path[:-1]}O", translated(module, header(module, "target", machine))
        files[path] = data
    script = ",".join(["wait:4", *(key.replace("shot", "wait:3") for key in keys), "wait:2"])
    program = translated(source, header(source, "target", machine))
    return run_opl(program, script, machine, name=name, files=files, plain=False)


def wrong_pixels(png, run):
    """The box around them. Red marks what was blinking."""
    red, green, _ = Image.open(BytesIO(png)).convert("RGB").split()
    ours = to_image(run.host.screen.picture())
    assert ours.size == red.size
    ours.paste(green, ImageChops.difference(red, green))
    return ImageChops.difference(ours, green).getbbox()


@pytest.mark.parametrize(
    ("name", "machine"),
    [
        (path.stem, machine)
        for path in sorted(CASES.glob("*.OPL"))
        for machine in header(read(path), "machines", "s3 s3a").split()
    ],
)
def test_it_writes_and_draws_what_the_machine_did(name, machine):
    source = read(CASES / f"{name}.OPL")
    keys = header(source, "keys").split(",")
    recorded = contents(CASES / machine / name)
    assert recorded
    shots = [at for at, key in enumerate(keys) if key == "shot"]
    for number, at in enumerate(shots, 1):
        if png := recorded.pop(f"{number}.png", None):
            assert not wrong_pixels(png, play(name, machine, keys[:at])), f"picture {number}"
    run = play(name, machine, keys) if recorded else None
    for path, wanted in recorded.items():
        assert run.files[f"OPD/{path}"].split(b"\r\n") == wanted.split(b"\r\n"), run.failure
