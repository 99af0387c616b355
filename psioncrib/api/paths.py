"""Reads the file that a `Path` argument names."""

from pathlib import Path

from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import check_size


def read_path(path: Path) -> bytes:
    try:
        data = Member(str(path), path, path).read()
        check_size(data)
    except PsioncribError as error:
        raise PsioncribError(f"{path}: {error}") from error
    return data
