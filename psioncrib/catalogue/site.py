"""Builds a site in steps: copy the inputs, take each file's description, and write the pages."""

import hashlib
import json
import os
import pickle
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import BinaryIO

from psioncrib.archive.member import Member
from psioncrib.archive.packages import Package, Packages
from psioncrib.catalogue.describing import SCREENSHOT, Description
from psioncrib.catalogue.entries import Content, Entry
from psioncrib.catalogue.grouping import group
from psioncrib.catalogue.pages import Pages
from psioncrib.catalogue.player import write_player, write_static_files
from psioncrib.catalogue.unpacking import publish, separate_containers
from psioncrib.formats.common import counted
from psioncrib.launch.manifest import manifest_of
from psioncrib.toolchain.decompiling import write_source
from psioncrib.toolchain.outputs import Destination, content_of, write_output

_INDEX, _CATALOGUE = PurePath("index.html"), PurePath("catalogue")
_OUR_INDEX = (
    b'<!doctype html>\n<html lang="en">\n<meta name="generator" content="psioncrib extract">'
)
_OUR_STYLE = b"/* psioncrib extract"


class Site:
    """One run of `extract`. What the pages will show waits in `spool`, a temporary file."""

    def __init__(self, folder: Path, members: list[Member], spool: BinaryIO) -> None:
        separate_containers(members, folder, has_catalogue=_is_our_index(folder / _INDEX))
        self._folder = folder
        self._members = members
        self._destination = Destination(str(folder), members, force=False, in_folder=True)
        # These names are taken first, so that no file of the archive can have them.
        self.index = self._destination.reserve(_INDEX, _is_our_index)
        self._catalogue = self._destination.reserve(_CATALOGUE, _is_our_catalogue)
        self._stems = Counter(_stem(member.output_path) for member in members)
        self._entries: dict[str, Entry] = {}  # The key is a member's label.
        self._spool = spool
        self._spooled_at: dict[str, int] = {}  # This has the offset of each page's content.

    def publish(self, member: Member) -> None:
        """Copy one input into the site."""
        is_published = publish(member, self._destination)
        entry = Entry(_public_name(member), member.output_path, is_published)
        self._entries[member.label] = entry

    def copies(self) -> list[tuple[Member, Entry]]:
        """Return each published file as a member of its own, to be described, with its entry."""
        write_static_files(self._catalogue)
        copies = []
        for member in self._members:
            entry = self._entries[member.label]
            copy = Member(
                member.label,
                member.output_path.with_name(entry.name or member.output_path.name),
                self._folder / member.output_path,
                root=member.root,
                names=member.names,
                in_folder=member.in_folder,
                private=member.private,
                refusal=member.refusal,
                damage=member.damage,
                container_kind=member.container_kind,
            )
            copies.append((copy, entry))
        self._write_manifests([copy for copy, _ in copies])
        return copies

    def add(self, copy: Member, described: Description) -> None:
        """Record one file's description, and write what was made of it."""
        entry, conversion = described.entry, described.conversion
        self._entries[copy.label] = entry
        # A message may name the output folder, which the pages must not show.
        entry.problems = [each.replace(f"{self._folder}{os.sep}", "") for each in entry.problems]
        self._spooled_at[entry.page] = self._spool.seek(0, os.SEEK_END)
        pickle.dump(described.content, self._spool)
        # GAME.opl would be taken for the author's own GAME.OPL, and GAME.png could be of either.
        place = entry.place
        base = place.name if self._stems[_stem(place)] > 1 else place.stem
        if conversion.source:
            wish = place.with_name(f"{base}.opl")
            source, *_ = write_source(self._destination, wish, conversion.source, place)
            entry.made.append(source.relative_to(self._folder))
        for ending, data in conversion.files.items():
            path = self._destination.write_numbered(place.with_name(base + ending), data)
            entry.made.append(path.relative_to(self._folder))
            if ending == conversion.thumbnail:
                entry.thumbnail = entry.made[-1]
            elif ending == SCREENSHOT:
                entry.screenshot = entry.made[-1]

    def write_pages(self, title: str, pyodide: Path | None) -> None:
        entries = [self._entries[member.label] for member in self._members]
        has_programs = any(entry.can_start for entry in entries)
        player = write_player(self._catalogue, pyodide) if has_programs else {}
        pages = Pages(self.index, self._catalogue, title, self._content_of)
        pages.write(group(self._members, entries, title), player)

    def census(self) -> str:
        kinds = Counter(entry.kind for entry in self._entries.values())
        return ", ".join(counted(number, kind) for kind, number in kinds.most_common())

    def _content_of(self, entry: Entry) -> Content:
        if entry.page not in self._spooled_at:
            return Content()
        self._spool.seek(self._spooled_at[entry.page])
        content: Content = pickle.load(self._spool)
        return content

    def _write_manifests(self, copies: list[Member]) -> None:
        """List the files that each program may read, once for all the programs that share them."""
        packages = Packages(self._members)
        on_disk = Packages([])  # This ranks a copy without opening its container again.
        written: dict[tuple[int, tuple[str, ...]], tuple[Package, PurePath]] = {}
        for member, copy in zip(self._members, copies, strict=True):
            if member.private or not on_disk.is_built(copy):
                continue
            package = packages.package_of(member)
            key = id(package.files), package.home
            if key not in written:
                data = json.dumps(manifest_of(package)).encode()
                path = (
                    self._catalogue / "manifests" / f"{hashlib.sha256(data).hexdigest()[:16]}.json"
                )
                written[key] = package, write_output(path, data).relative_to(self._folder)
            self._entries[member.label].manifest = written[key][1]


def without_earlier_output(
    members: list[Member], folder: Path, named: Sequence[str]
) -> list[Member]:
    """Drop an earlier site from the inputs, or each `extract .` would take in the one before."""
    site = _absolute(folder)
    if not _is_our_index(folder / _INDEX):
        return members
    if not any(_absolute(name).is_relative_to(site) for name in named):
        return [each for each in members if not _absolute(each.label).is_relative_to(site)]
    ours = site / _INDEX, site / _CATALOGUE
    return [each for each in members if not any(map(_absolute(each.label).is_relative_to, ours))]


def title_for(arguments: Sequence[str]) -> str:
    names = ", ".join(_absolute(argument).name for argument in arguments[:3])
    return f"{names} and more" if len(arguments) > 3 else names


def _is_our_index(path: Path) -> bool:
    return content_of(path).startswith(_OUR_INDEX)


def _is_our_catalogue(path: Path) -> bool:
    return not path.is_symlink() and content_of(path / "style.css").startswith(_OUR_STYLE)


def _public_name(member: Member) -> str:
    """Return a member's label from the last part of the argument, with no local path before it."""
    outer = member.chain[0]
    argument = _absolute(outer.root or outer.label)
    return "/".join((argument.name, *(name for each in member.chain for name in each.names)))


def _absolute(path: Path | str) -> Path:
    """Return a path without `..`, and without following links, as `resolve` would."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _stem(place: PurePath) -> str:
    return str(place.parent / place.stem).casefold()
