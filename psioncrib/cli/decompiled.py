"""Writes a decompiled source, with its icon beside it."""

import re
from pathlib import Path, PurePath

from psioncrib.cli.destination import Destination, content_of
from psioncrib.opl.decompiler import Decompilation
from psioncrib.opl.remarks import is_decompiled

_PSION_STEM = 8


def icon_name(place: PurePath) -> PurePath:
    """A name that a Series 3 could have, since the ICON line has to hold it."""
    stem = re.sub("[^A-Za-z0-9_-]", "", place.stem)[:_PSION_STEM] or "ICON"
    return place.with_name(f"{stem}.PIC")


def write_source(
    destination: Destination,
    place: PurePath,
    source: Decompilation,
    icon_like: PurePath | None = None,
) -> list[Path]:
    """The source's path, and then any icon's."""

    def is_earlier_icon(path: Path) -> bool:
        line = f'ICON "{path.name}"'.encode()
        earlier = map(content_of, destination.existing_like(place))
        return any(is_decompiled(each) and line in each for each in earlier)

    icons = []
    if source.icon_file:
        wish, icon = icon_name(icon_like or place), source.icon_file
        icons = [destination.write_like(wish, icon, is_earlier_icon, max_stem=_PSION_STEM)]
    data = source.for_machine(icons[0].name if icons else "")
    if destination.name:
        return [destination.write_named(data), *icons]
    return [destination.write_like(place, data, lambda old: is_decompiled(content_of(old))), *icons]
