"""Gives each program of a site its list of files for the player, and its `psioncrib run` line."""

import hashlib
import json
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from psioncrib.archive.member import Member
from psioncrib.archive.packages import Package, Packages
from psioncrib.catalogue.entries import Entry
from psioncrib.launch.manifest import manifest_of
from psioncrib.toolchain.outputs import write_output


class _Published(NamedTuple):
    """What the programs of one package share."""

    package: Package  # This is kept so that the `id` of its files stays unique.
    manifest: PurePath
    startable: list[Member]  # `run FOLDER` would choose from these.


def prepare_programs(
    members: Sequence[Member],
    copies: Mapping[str, Member],
    entries: Mapping[str, Entry],
    catalogue: Path,
) -> None:
    """Set the `manifest` and `command` of each program's entry. The keys are members' labels."""
    packages = Packages(members)
    # `is_built` and `startable` read only the files that they are given, so this needs no members.
    # It is given the site's unpacked copies, so that no container is opened again.
    on_disk = Packages([])
    published: dict[tuple[int, tuple[str, ...]], _Published] = {}
    for member in members:
        copy, entry = copies[member.label], entries[member.label]
        if member.private or not on_disk.is_built(copy):
            continue
        package = packages.package_of(member)
        key = id(package.files), package.home
        container = entries.get(member.parent.label) if member.parent else None
        if key not in published:
            others = []
            if not container and _needs_its_folder(package):
                others = [copies[each.label] for each in package.files.values()]
            manifest = _write_manifest(package, catalogue)
            published[key] = _Published(package, manifest, on_disk.startable(others))
        entry.manifest = published[key].manifest
        if container and container.is_published:
            path = "/".join((container.place.as_posix(), *member.names))
        elif published[key].startable == [copy]:
            path = entry.place.parents[len(package.home)].as_posix()
        else:
            path = entry.place.as_posix()
        entry.command = _command(path)


def _needs_its_folder(package: Package) -> bool:
    """Return whether to run the program as `run FOLDER`, which finds files that are not beside it.

    That is no use if the folder has a container, whose programs `run` would offer too.
    """
    if any(member.container_kind or not member.root for member in package.files.values()):
        return False
    return any(names[:-1] != package.home for names in package.files)


def _write_manifest(package: Package, catalogue: Path) -> PurePath:
    """Write the list of a package's files, and return its path in the site."""
    data = json.dumps(manifest_of(package)).encode()
    name = PurePath("manifests", f"{hashlib.sha256(data).hexdigest()[:16]}.json")
    write_output(catalogue / name, data)
    return catalogue.name / name


def _command(path: str) -> str:
    return "psioncrib run " + shlex.quote(f"./{path}" if path.startswith("-") else path)
