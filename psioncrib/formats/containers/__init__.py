"""Files that hold files: zips, ROMs, packs, and any other image of memory or of a disk."""

from psioncrib.formats.common import FormatError
from psioncrib.formats.containers.listing import Container, InnerFile, UnpackBudget, one_extent
from psioncrib.formats.identify import READERS, is_zip, may_hold_files, rare_kind


def read_container(data: bytes, budget: UnpackBudget) -> Container | None:
    """List a container's files without unpacking them, or return None for any other file.

    Raises FormatError if nothing can be read, or if a limit is passed.
    """
    if not may_hold_files(data):
        return None
    if is_zip(data):
        from psioncrib.formats.containers.pkzip import read_zip

        return read_zip(data, budget)
    from psioncrib.formats.containers.fat import read_fat
    from psioncrib.formats.containers.flash import read_flash

    return read_fat(data, budget) or read_flash(data, budget) or _read_image(data, budget)


def _read_image(data: bytes, budget: UnpackBudget) -> Container | None:
    """List a ROM by its directory, and any other image by searching it for signatures."""
    from psioncrib.formats.containers.carving import carve
    from psioncrib.formats.rom import is_rom, read_rom

    warnings: tuple[str, ...] = ()
    if is_rom(data):
        try:
            rom = read_rom(data)
        except FormatError as error:
            warnings = (f"its files have no names, since it is {error}",)
        else:
            budget.take(sum(len(file.data) for file in rom.files), len(rom.files))
            listed = [
                InnerFile((file.name,), one_extent(file.offset, len(file.data), data), file.offset)
                for file in rom.files
            ]
            members = (*listed, *carve(data, budget, listed))
            return Container("ROM image", members, damage=rom.damage)
    found = carve(data, budget)
    # What is found in a damaged file is part of it, and one that stands alone is no image.
    if (data.startswith(tuple(READERS)) or rare_kind(data)) and (not found[1:] or found[0].offset):
        return None
    return Container("image", tuple(found), warnings=warnings) if found else None
