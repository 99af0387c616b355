"""Pictures in three shades: which bitmaps pair up, and which of them is the icon."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from psioncrib.formats.pic import Bitmap

if TYPE_CHECKING:
    from PIL.Image import Image

WHITE, GREY, BLACK = range(3)
SERIES_3_ICON, SERIES_3A_ICON = (24, 24), (48, 48)


class Picture(NamedTuple):
    """A black plane and, on the Series 3a, a grey one. Black wins where both are set."""

    black: Bitmap
    grey: Bitmap | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self.black.size

    def masks(self) -> "tuple[Image, Image | None]":
        """The planes as Pillow images of mode "1", set where there is ink."""
        return self.black.mask(), self.grey.mask() if self.grey else None

    def shades(self) -> list[list[int]]:
        """WHITE, GREY or BLACK for each pixel, row by row."""
        greys = self.grey.rows() if self.grey else [0] * self.black.height
        return [
            [BLACK if black >> x & 1 else grey >> x & 1 for x in range(self.black.width)]
            for black, grey in zip(self.black.rows(), greys, strict=True)
        ]


def pictures(bitmaps: Sequence[Bitmap]) -> list[Picture]:
    """Every bitmap, in order, paired only where a layout says so.

    A PIC does not record its pairs. Two layouts are known: a 48x48 pair at the start or after
    a 24x24 icon, and a file of just two bitmaps of one size, as a Series 3a saves a grey window.
    """
    sizes = [bitmap.size for bitmap in bitmaps]
    found = [Picture(bitmap) for bitmap in bitmaps]
    at = 1 if sizes[:1] == [SERIES_3_ICON] else 0
    icon_pair = sizes[at : at + 2] == [SERIES_3A_ICON] * 2
    if icon_pair or (len(sizes) == 2 and sizes[0] == sizes[1] != SERIES_3_ICON):
        found[at : at + 2] = [Picture(*bitmaps[at : at + 2])]
    return found


def best_picture(bitmaps: Sequence[Bitmap]) -> Picture | None:
    """The Series 3a icon where there is one for each machine; otherwise the first picture."""
    found = pictures(bitmaps)
    if [picture.size for picture in found[:2]] == [SERIES_3_ICON, SERIES_3A_ICON]:
        return found[1]
    return found[0] if found else None
