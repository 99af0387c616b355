"""Finds the file that an ICON line names."""

import re
from pathlib import Path

from psioncrib.errors import PsioncribError, os_reason
from psioncrib.formats.common import MAX_FILE_SIZE

_PNG = b"\x89PNG"


def find_icon(name: str, folder: Path) -> Path:
    """Only `folder` and those inside it are searched."""
    # What comes before the last colon is a Psion's filing system and drive: LOC::M:
    parts = [part for part in re.split(r"[\\/]", name.rpartition(":")[2]) if part.strip(".")]
    *folders, file = parts or [""]
    names = [file] if "." in file else [f"{file}.PIC", f"{file}.PNG"]
    for way in (folders, []):
        for each in names:
            if (path := _find(folder, [*way, each])) and path.is_file():
                return path
    raise PsioncribError(f"there is no {' or '.join(names)} beside the source")


def _find(path: Path, parts: list[str]) -> Path | None:
    """Ignores letter case, but prefers an exact match."""
    for part in parts:
        try:
            alike = sorted(each for each in path.iterdir() if each.name.lower() == part.lower())
        except OSError:
            return None
        if not alike:
            return None
        path = next((each for each in alike if each.name == part), alike[0])
    return path


def load_icon(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_SIZE)
    except OSError as error:
        raise PsioncribError(f"{path.name}: {os_reason(error)}") from error
    if path.suffix.lower() == ".png" and not data.startswith(_PNG):
        raise PsioncribError(f"{path.name}: not a readable PNG file")
    return data


def as_pic(icon: bytes, *, grey: bool) -> bytes:
    """A PNG is made into a PIC, and anything else is left as it is."""
    if not icon.startswith(_PNG):
        return icon
    from psioncrib.formats.png import pic_from_png  # Pillow is slow to import.

    return pic_from_png(icon, grey=grey)
