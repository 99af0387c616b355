"""Writes a decompiled source, with its icon beside it."""

import re
from pathlib import Path, PurePath

from psioncrib.formats.common import ENCODING, recode
from psioncrib.opl.decompiler import Decompilation
from psioncrib.printable import printable
from psioncrib.toolchain.outputs import Destination, check_replaceable

_PSION_STEM = 8  # The most characters in a Psion file name, before its extension.


def icon_name(place: PurePath) -> PurePath:
    """Return the path for a source's icon. Its name is 8.3, so that an ICON line can hold it."""
    stem = re.sub("[^A-Za-z0-9_-]", "", place.stem)[:_PSION_STEM] or "ICON"
    return place.with_name(f"{stem}.PIC")


def write_source(
    destination: Destination,
    place: PurePath,
    source: Decompilation,
    icon_like: PurePath | None = None,
) -> list[Path]:
    """Write the source and any icon, and return their paths in that order.

    `place` is the source's relative path. The icon is named after it, or after `icon_like`.
    An existing source may have been edited, so only --force with an output name replaces it.
    """
    icon = icon_name(icon_like or place)
    if destination.name:  # Check first, so that a refusal leaves no stray icon.
        data = source.for_machine(icon.name if source.icon_file else "")
        check_replaceable(destination.folder / destination.name, data, force=destination.force)
    icons = []
    if source.icon_file:
        icons.append(destination.write_numbered(icon, source.icon_file, max_stem=_PSION_STEM))
    data = source.for_machine(icons[0].name if icons else "")
    if destination.name:
        return [destination.write_named(data), *icons]
    return [destination.write_numbered(place, data), *icons]


def shown_source(source: str, encoding: str) -> str:
    """Return decompiled source with its code page 850 text read again in `encoding`.

    Any character that this makes unprintable is escaped.
    """
    if encoding == ENCODING:
        return source
    return re.sub(r"[^\0-\x7f]+", lambda run: printable(run[0]), recode(source, encoding))
