"""Files that hold files: archives, CDs, installers, ROMs, packs, and other images.

Each reader is imported when its kind of container is met.
"""

from typing import BinaryIO

from psioncrib.formats.common import FormatError
from psioncrib.formats.container_kinds import Kind
from psioncrib.formats.containers.listing import Container, InnerFile, UnpackBudget, one_extent
from psioncrib.formats.identify import READERS, document_kind

_CARVED = (
    "no directory was found, so its programs, pictures, fonts and sounds were found by their"
    " headers; any other files were not recovered"
)


def list_container(kind: Kind, stream: BinaryIO, budget: UnpackBudget) -> Container | None:
    """List a container's files without unpacking them, or return None if it has none after all.

    Raises FormatError if nothing can be read, or if a limit is passed.
    """
    stream.seek(0)
    if kind is Kind.ZIP:
        from psioncrib.formats.containers.pkzip import read_zip

        return read_zip(stream, budget)
    if kind is Kind.CD:
        from psioncrib.formats.containers.iso import read_iso

        return read_iso(stream, budget)
    if kind is Kind.TAR:
        from psioncrib.formats.containers.tar import read_tar

        return read_tar(stream, budget)
    if kind is Kind.INSTALLER:
        from psioncrib.formats.containers.sis import read_sis

        return read_sis(stream, budget)
    from psioncrib.formats.containers.fat import read_fat
    from psioncrib.formats.containers.flash import read_flash

    data = stream.read()
    return read_fat(data, budget) or read_flash(data, budget) or _read_image(data, budget)


def _read_image(data: bytes, budget: UnpackBudget) -> Container | None:
    """List a ROM by its directory, and any other image by searching it for signatures."""
    from psioncrib.formats.containers.carving import carve
    from psioncrib.formats.rom import is_rom, read_rom

    warning = _CARVED
    if is_rom(data):
        try:
            rom = read_rom(data)
        except FormatError as error:
            warning = f"{error}; {_CARVED}"
        else:
            budget.take(sum(len(file.data) for file in rom.files), len(rom.files))
            listed = [
                InnerFile(
                    (name,), one_extent(offset, len(content), len(data)), len(content), offset
                )
                for name, offset, content in rom.files
            ]
            members = (*listed, *carve(data, budget, listed))
            return Container("ROM image", members, damage=rom.damage)
    found = carve(data, budget)
    # If the data starts as a Series 3 file, it is an image only if that file was found whole at
    # offset 0 and others follow. Otherwise what was found is just a part of that file.
    if (data.startswith(tuple(READERS)) or document_kind(data)) and (
        not found[1:] or found[0].offset
    ):
        return None
    return Container(Kind.IMAGE, tuple(found), warnings=(warning,)) if found else None
