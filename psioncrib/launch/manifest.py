"""Lists a package (a program and its files) as JSON, so that a web page can download it."""

from collections.abc import Callable
from typing import Any

from psioncrib.archive.member import Member
from psioncrib.archive.packages import Package


def manifest_of(package: Package) -> dict[str, Any]:
    """Pair each file's path in the package with the path of its copy in the site."""
    files = [
        (names, member.output_path.as_posix())
        for names, member in package.files.items()
        if not member.refusal
    ]
    return {"home": package.home, "files": files}


def package_from_manifest(
    manifest: dict[str, Any], member: Callable[[str, str], Member]
) -> Package:
    """Return the package. `member` makes a file from its name and its path in the site."""
    files = {tuple(names): member(names[-1], place) for names, place in manifest["files"]}
    return Package(files, tuple(manifest["home"]))
