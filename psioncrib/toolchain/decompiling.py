"""Writes a decompiled source, with its icon beside it."""

import re
from pathlib import Path, PurePath

from psioncrib.formats.common import ENCODING, recode
from psioncrib.opl.decompiler import Decompilation
from psioncrib.printable import printable
from psioncrib.toolchain.outputs import Destination, check_replaceable

_PSION_STEM = 8


def icon_name(place: PurePath) -> PurePath:
    """Return a name for the icon that a Series 3 could have, since the ICON line holds it."""
    stem = re.sub("[^A-Za-z0-9_-]", "", place.stem)[:_PSION_STEM] or "ICON"
    return place.with_name(f"{stem}.PIC")


def write_source(
    destination: Destination,
    place: PurePath,
    source: Decompilation,
    icon_like: PurePath | None = None,
) -> list[Path]:
    """Write the source and any icon, and return their paths in that order.

    A source may have been edited, so it is replaced only if it is named and --force is given.
    """
    icon = icon_name(icon_like or place)
    if destination.name:  # Check first, so that a refusal leaves no stray icon.
        data = source.for_machine(icon.name if source.icon_file else "")
        check_replaceable(destination.folder / destination.name, data, force=destination.force)
    icons = []
    if source.icon_file:
        icons.append(destination.write_like(icon, source.icon_file, max_stem=_PSION_STEM))
    data = source.for_machine(icons[0].name if icons else "")
    if destination.name:
        return [destination.write_named(data), *icons]
    return [destination.write_like(place, data), *icons]


def shown_source(source: str, encoding: str) -> str:
    """Return decompiled source as it reads in an encoding, with any new controls spelled out."""
    if encoding == ENCODING:
        return source
    return re.sub(r"[^\0-\x7f]+", lambda run: printable(run[0]), recode(source, encoding))
