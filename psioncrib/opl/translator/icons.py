"""Finds the file that an ICON line names."""

import re
from pathlib import Path

from psioncrib.errors import PsioncribError, os_reason
from psioncrib.formats.common import MAX_FILE_SIZE


def read_icon(name: str, folder: Path, *, grey: bool) -> bytes:
    """A PIC as it is, or a PNG made into one. Only `folder` and those inside it are searched."""
    # What comes before the last colon is a Psion's filing system and drive: LOC::M:
    parts = [part for part in re.split(r"[\\/]", name.rpartition(":")[2]) if part.strip(".")]
    *folders, file = parts or [""]
    names = [file] if "." in file else [f"{file}.PIC", f"{file}.PNG"]
    for way in (folders, []):
        for each in names:
            if (path := _find(folder, [*way, each])) and path.is_file():
                return _read(path, grey)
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


def _read(path: Path, grey: bool) -> bytes:
    from psioncrib.formats import png  # Pillow is slow to import.

    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_SIZE)
        is_png = data.startswith(png.SIGNATURE) or path.suffix.lower() == ".png"
        return png.pic_from_png(data, grey=grey) if is_png else data
    except OSError as error:
        raise PsioncribError(f"{path.name}: {os_reason(error)}") from error
    except PsioncribError as error:
        raise PsioncribError(f"{path.name}: {error}") from error
