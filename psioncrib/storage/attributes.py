"""Tells links and hidden files from ordinary ones, on every system."""

import os
import stat


def is_link(status: os.stat_result) -> bool:
    """Return whether `lstat` found a symbolic link, or a Windows junction."""
    reparse_point = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_REPARSE_POINT
    return stat.S_ISLNK(status.st_mode) or (stat.S_ISDIR(status.st_mode) and bool(reparse_point))


def is_hidden(name: str, status: os.stat_result) -> bool:
    """Return whether the name starts with a dot, or Windows or macOS marks the file hidden."""
    on_windows = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    on_macos = getattr(status, "st_flags", 0) & stat.UF_HIDDEN
    return name.startswith(".") or bool(on_windows or on_macos)
