"""The drives, as dFILE and its list show them."""

from psioncrib.runtime.characters import encode
from psioncrib.runtime.errors import Err, OplError, error_text
from psioncrib.runtime.files.drives import Entry
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.system import FileSystem
from psioncrib.ui.fields import RefusalError

INTERNAL = "Internal"  # This is drive M's name.


def disk_names(file_system: FileSystem) -> dict[str, str]:
    """Return the name of each disk that the machine offers, by its drive, such as "A:"."""
    letters = file_system.machine.disks
    return {f"{letter}:": INTERNAL if letter == "M" else letter for letter in letters}


def entries_beside(file_system: FileSystem, path: FileName) -> dict[str, Entry] | None:
    """Return everything in the folder of `path`, or None if there is no disk."""
    try:
        # Files that came with the program are listed for a pattern such as *.ODB, but not for all.
        alike = file_system.listing(path._replace(name="*")) if path.extension else {}
        return dict(sorted((alike | file_system.listing(folder_of(path))).items()))
    except OplError as error:
        return {} if error.code == Err.NO_FOLDER else None


def is_missing(file_system: FileSystem, folder: FileName) -> bool:
    """Return whether the disk is there but has no such folder."""
    try:
        file_system.listing(folder)
    except OplError as error:
        return error.code == Err.NO_FOLDER
    return False


def folder_of(path: FileName) -> FileName:
    return path._replace(name="", extension="")


def last_name(path: FileName) -> str:
    """Return the name of the file or folder at the end of a path, or "" for a disk's root."""
    return path.drive_path[-1] if path.drive_path else ""


def in_folders(path: FileName, *folders: str) -> FileName:
    """Return the folder that `folders` lead to, from the root of the disk of `path`."""
    return folder_of(path)._replace(folder="\\".join(["", *folders, ""]))


def typed_name(file_system: FileSystem, text: str, related: FileName) -> FileName:
    """Parse a name that the user typed, or raise `RefusalError` with the machine's message."""
    try:
        return file_system.parse(encode(text), related)
    except OplError as error:
        raise RefusalError(error_text(error.code, file_system.machine)) from None
