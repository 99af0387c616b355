"""Makes one glyph from another: refitted to a cell, thickened, turned or accented."""

from collections.abc import Sequence
from itertools import groupby

from psioncrib.graphics.plane import Plane

# Strain measures how much repeating a column distorts a glyph: 1.0 is doubling a one-pixel line.
# Above this, the glyph gets a wider margin instead.
_MOST_STRAIN = 1.0


def to_width(glyph: Plane, width: int, *, stretch: bool = True) -> Plane:
    """Return a glyph fitted to `width`. The last column, which is the gap, stays as it is."""
    if glyph.width == width:
        return glyph
    rows = [row[:-1] for row in glyph.art()]
    rows = _resized(rows, width - 1, _MOST_STRAIN if stretch else 0.0)
    fitted = Plane(width, glyph.height)
    fitted.copy(Plane.from_art(rows), (width - 1 - len(rows[0])) // 2, 0)
    return fitted


def to_zones(glyph: Plane, zones: Sequence[int], wanted: Sequence[int]) -> Plane:
    """Return a glyph in which each band of rows in `zones` is as high as in `wanted`."""
    rows: list[str] = []
    art = glyph.art()
    for have, want in zip(zones, wanted, strict=True):
        band, art = art[:have] or ["." * glyph.width], art[have:]
        rows += _transposed(_resized(_transposed(band), want))
    return Plane.from_art(rows)


def thickened(glyph: Plane) -> Plane:
    """Return a bold glyph, as gSTYLE makes it, except that a gap of one pixel stays open."""
    rows = (row | row << 1 & ~(row >> 1) for row in glyph.rows)
    return Plane(glyph.width + 1, glyph.height, rows)


def mirrored(glyph: Plane) -> Plane:
    """Return a glyph's mirror image, with its gap still on the right."""
    gap = 0 if any(row >> glyph.width - 1 for row in glyph.rows) else 1
    return Plane.from_art([row[: glyph.width - gap][::-1] + "." * gap for row in glyph.art()])


def upside_down(glyph: Plane) -> Plane:
    """Return a glyph turned upside down within the rows that have ink."""
    inked = [y for y, row in enumerate(glyph.rows) if row]
    rows, top, bottom = list(glyph.rows), inked[0], inked[-1] + 1
    rows[top:bottom] = rows[top:bottom][::-1]
    return Plane(glyph.width, glyph.height, rows)


def with_accent(glyph: Plane, accent: Plane) -> Plane:
    if accent.width >= glyph.width:
        accent = to_width(Plane(accent.width + 1, accent.height, accent.rows), glyph.width)
    joined = glyph.part(glyph.bounds)
    joined.copy(accent, max(glyph.width - 1 - accent.width, 0) // 2, 0)
    return joined


def _transposed(rows: Sequence[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]


def _resized(rows: list[str], width: int, most_strain: float = float("inf")) -> list[str]:
    """Repeat or drop one column at a time, where that changes the picture least."""
    while (have := len(rows[0])) != width:
        grow = have < width
        strains = [sum(each) for each in zip(*(_strains(row, grow) for row in rows), strict=True)]
        x = min(range(have), key=lambda x: (round(strains[x], 6), abs(2 * x + 1 - have)))
        if grow and strains[x] > most_strain:
            break
        rows = [row[: x + 1] + row[x:] if grow else row[:x] + row[x + 1 :] for row in rows]
    return rows


def _strains(row: str, grow: bool) -> list[float]:
    """Return the harm of resizing each pixel's run of like pixels. Short runs suffer most."""
    runs = [(mark, len(list(run))) for mark, run in groupby(row)]
    strains = []
    for number, (mark, length) in enumerate(runs):
        is_margin = mark == "." and number in (0, len(runs) - 1)
        weight = 1 if mark == "#" else 0.02 if is_margin else 0.2
        strains += [weight / (length if grow or is_margin else length - 0.8) ** 2] * length
    return strains
