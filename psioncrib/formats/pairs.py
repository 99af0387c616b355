"""Decides which bitmaps are the black and grey planes of one picture, and which is the icon."""

from collections.abc import Sequence

from psioncrib.formats.pic import Bitmap
from psioncrib.machines import S3, S3A

SMALL_ICON, LARGE_ICON = ((machine.icon_side,) * 2 for machine in (S3, S3A))


def pair_up(bitmaps: Sequence[Bitmap]) -> list[tuple[Bitmap, ...]]:
    """Group the bitmaps into pictures, each of a black plane and perhaps a grey one.

    A PIC does not record its pairs. Two layouts are known: a 48x48 pair at the start or after
    a 24x24 icon, and a file of just two bitmaps of one size, as a Series 3a saves a grey window.
    """
    sizes = [bitmap.size for bitmap in bitmaps]
    found: list[tuple[Bitmap, ...]] = [(bitmap,) for bitmap in bitmaps]
    at = 1 if sizes[:1] == [SMALL_ICON] else 0
    icon_pair = sizes[at : at + 2] == [LARGE_ICON] * 2
    two_alike = len(sizes) == 2 and sizes[0] == sizes[1]
    if icon_pair or (two_alike and sizes[0] != SMALL_ICON):
        found[at : at + 2] = [tuple(bitmaps[at : at + 2])]
    return found


def best_icon(bitmaps: Sequence[Bitmap]) -> tuple[Bitmap, ...]:
    """Return the Series 3a icon if there is one for each machine, or else the first picture."""
    found = pair_up(bitmaps)
    if [planes[0].size for planes in found[:2]] == [SMALL_ICON, LARGE_ICON]:
        return found[1]
    return found[0] if found else ()


def picture_suffixes(count: int) -> list[str]:
    """Return a file-name suffix for each of `count` pictures, such as -01 to -12."""
    return [f"-{number:0{len(str(count))}}" for number in range(1, count + 1)]
