"""Large containers: a CD image of zips, at a tenth of its size and in full, and bombs."""

import io
import random
import tempfile
import zipfile
from pathlib import Path

from pycdlib import PyCdlib

from benchmarks.files import SAMPLES, growth
from benchmarks.measure import PSIONCRIB, Figure, cost
from psioncrib.fixture import help_module_path

FILLING = 500_000  # With this much that does not compress, 1,200 packages make 600 MB.


def figures():
    with tempfile.TemporaryDirectory() as name:
        yield from bombs(Path(name))
        costs = []
        for packages in (120, 1200):
            yield from cd_image(Path(name), packages, costs)
        yield from growth("extract, ten times the packages", *costs)


def cd_image(scratch, packages, costs):
    image, alone = scratch / f"{packages}.iso", scratch / "77.ZIP"
    write_image(image, packages)
    alone.write_bytes(package(77))
    size = f"{image.stat().st_size / 1e6:.0f} MB"
    for command, *flags in (["dump"], ["run", "--keys", "wait:1"]):
        inside = cost(*PSIONCRIB, command, image / "GAMES0/77.ZIP", *flags, runs=9)
        outside = cost(*PSIONCRIB, command, alone, *flags, runs=9)
        name = f"{command}, one zip in {size} against alone"
        yield Figure(f"{name}: time", inside.seconds / outside.seconds, "times", at_most=2)
        yield Figure(f"{name}: memory", inside.megabytes / outside.megabytes, "times", at_most=2)
    costs.append(cost(*PSIONCRIB, "extract", image, "-o", scratch / str(packages), runs=1))
    yield Figure(f"extract, {size} of zips, with screenshots", costs[-1].seconds, "s")
    yield Figure(f"extract, {size} of zips: memory", costs[-1].megabytes, "MB", at_most=300)


def write_image(path, packages):
    """Write a CD with Joliet names, which has a hundred packages in each folder."""
    image = PyCdlib()
    image.new(joliet=3)
    for number in range(packages):
        folder = f"/GAMES{number // 100}"
        if number % 100 == 0:
            image.add_directory(folder, joliet_path=folder)
        data, name = package(number), f"{folder}/{number}.ZIP"
        image.add_fp(io.BytesIO(data), len(data), f"{name};1", joliet_path=name)
    image.write(str(path))


def bombs(scratch):
    nested, many = (
        zipped({"ZEROS": bytes(10 << 20)}),
        zipped(dict.fromkeys(map(str, range(999)), b"")),
    )
    for _ in range(4):
        nested = zipped(dict.fromkeys("0123456789", nested))
    for name, bomb in [
        ("100 GB in nested zips", nested),
        ("a million empty files", zipped(dict.fromkeys(map(str, range(999)), many))),
    ]:
        (scratch / "bomb.zip").write_bytes(bomb)
        refusal = cost(*PSIONCRIB, "dump", scratch / "bomb.zip", status=1)
        yield Figure(f"dump, refusing {name}", refusal.seconds, "s", at_most=1)
        yield Figure(f"dump, refusing {name}: memory", refusal.megabytes, "MB", at_most=100)


def package(number):
    """Return a zip of an application, with a picture, a sound, a data file and help."""
    names = ("FRAMES.PIC", "TONE.WVE", "DATA3A.DBF", "HELP.RSC")
    files = {name: (SAMPLES.parent / "archives" / name).read_bytes() for name in names}
    files |= {"GAME.OPA": help_module_path().read_bytes(), "README": f"{number}" * 999}
    return zipped(files | {"LEVELS.DAT": random.Random(number).randbytes(FILLING)})


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()
