"""Copies into a site what its pages need: the style sheet, the scripts and the player's Python."""

import hashlib
import inspect
import io
import zipfile
from importlib import metadata
from pathlib import Path

import construct

import psioncrib
from psioncrib.errors import PsioncribError
from psioncrib.toolchain.outputs import write_output

PYODIDE_VERSION = "314.0.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_STATIC = Path(__file__).with_name("static")
_LEFT_OUT = ("api", "catalogue", "cli", "cribbage", "fixtures", "game")  # The player uses none.


def check_pyodide(folder: Path) -> None:
    for name in PYODIDE_FILES:
        if not (folder / name).is_file():
            major = PYODIDE_VERSION.partition(".")[0]
            raise PsioncribError(f"{folder}: not a copy of Pyodide {major}, as it has no {name}")


def write_static_files(catalogue: Path) -> None:
    """Copy the scripts and, before them, the style sheet, which marks the folder as ours."""
    for path in (_STATIC / "style.css", *_STATIC.glob("*.js")):
        write_output(catalogue / path.name, path.read_bytes())


def write_player(catalogue: Path, pyodide: Path | None) -> dict[str, str]:
    """Write the player's Python. Return its address and Pyodide's, as seen from the worker."""
    bundle = _python_bundle()
    write_output(catalogue / "psioncrib.zip", bundle)
    if pyodide:
        for name in PYODIDE_FILES:
            write_output(catalogue / "pyodide" / name, (pyodide / name).read_bytes())
    return {
        # The query makes browsers fetch a new version, and not use the one that they have cached.
        "bundle": f"psioncrib.zip?{hashlib.sha256(bundle).hexdigest()[:10]}",
        "pyodide": "pyodide/" if pyodide else PYODIDE_CDN,
    }


def _python_bundle() -> bytes:
    """Return a zip of our runtime and of construct, its one dependency, with their licences."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as bundle:

        def add(name: str, data: bytes) -> None:
            bundle.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

        for package in (psioncrib, construct):
            top = Path(inspect.getfile(package)).parent
            for path in sorted(top.rglob("*")):
                inside = path.relative_to(top)
                if path.suffix in (".py", ".txt") and inside.parts[0] not in _LEFT_OUT:
                    add(f"{top.name}/{inside.as_posix()}", path.read_bytes())
            # A package that is run from its source, with no install, has no list of files.
            for installed in metadata.distributions(name=top.name):
                for file in installed.files or ():
                    if file.name == "LICENSE" and f"{top.name}/LICENSE" not in bundle.namelist():
                        add(f"{top.name}/LICENSE", file.read_binary())
    return stream.getvalue()
