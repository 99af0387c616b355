"""Writes a built program, without replacing one that it did not come from.

A decompiled source may build a byte-for-byte copy of the original program. The copy may be
replaced and the original may not, so a marker file (a "mark") in psioncrib's data folder records
that `translate` made the copy.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from psioncrib.errors import PsioncribError
from psioncrib.formats.common import FormatError, counted
from psioncrib.formats.objectfile import read_object_file
from psioncrib.storage.home import home_folder
from psioncrib.toolchain.building import Build
from psioncrib.toolchain.outputs import check_replaceable, content_of, write_output

_MARK = b'{"format": "psioncrib rebuilt file", "version": 1}\n'


def write_build(path: Path, build: Build, *, named: bool, force: bool) -> None:
    """Write the object file. Unless the user `named` it, only an earlier build is replaced."""
    ours = not os.path.lexists(path) or _remove_mark(path)
    if named:
        check_replaceable(path, build.data, force=force)
    elif not ours and (reason := _why_not_a_build(path, build)):
        raise PsioncribError(f"{path}: {reason}; name it with -o to replace it")
    write_output(path, build.data)
    if ours and build.is_original:
        with suppress(OSError):  # Without the mark, -o is needed to replace the file.
            mark = _mark_of(path)
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.write_bytes(_MARK)


def _remove_mark(path: Path) -> bool:
    """Remove the mark, and return whether `translate` had made this file."""
    try:
        _mark_of(path).unlink()
    except OSError:
        return False
    return True


def _mark_of(path: Path) -> Path:
    """Return the path of a file's mark. It depends on the file's time, so a copy has no mark."""
    status = path.stat()
    identity = os.fsencode(path.resolve()) + f" {status.st_size} {status.st_mtime_ns}".encode()
    return home_folder() / "rebuilt" / hashlib.sha256(identity).hexdigest()[:32]


def _why_not_a_build(path: Path, built: Build) -> str | None:
    """Return why the file may be more than an earlier build of this source, or None.

    The program that a source was decompiled from often lies beside it, under this very name.
    """
    module = built.module
    if (content := content_of(path)) == built.data:
        return None
    try:
        other = read_object_file(content)
    except FormatError:
        return "not a program that could have been made from this source"
    # `module.source_name` is not used here. For a decompiled source it may be the original's source
    # name, which another version of the original program would have too.
    if other.source_name != built.own_name:
        return f"made from another source, {other.source_name}"
    if other.damage:
        return other.damage[0]
    if not other.zero_after_name:
        return "made by another translator"
    if other.appended not in (b"", module.appended):
        return f"has {counted(len(other.appended), 'byte')} appended, which would be lost"
    return None
