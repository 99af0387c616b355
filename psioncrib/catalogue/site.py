"""Builds a site in steps: copy the inputs, take each file's description, and write the pages."""

import os
import pickle
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import BinaryIO

from psioncrib.archive.member import Member
from psioncrib.catalogue.describing import SCREENSHOT, Description
from psioncrib.catalogue.entries import Content, Entry
from psioncrib.catalogue.grouping import group
from psioncrib.catalogue.in_place import OutputList, is_in_place
from psioncrib.catalogue.launching import prepare_programs
from psioncrib.catalogue.layout import absolute, readable, separate_inputs
from psioncrib.catalogue.pages import Pages
from psioncrib.catalogue.player import write_player, write_static_files
from psioncrib.catalogue.unpacking import publish
from psioncrib.formats.common import counted
from psioncrib.toolchain.decompiling import write_source
from psioncrib.toolchain.outputs import Destination, content_of, earlier_versions

_INDEX, _CATALOGUE = PurePath("index.html"), PurePath("catalogue")
_NO_JEKYLL = PurePath(".nojekyll")  # Without it, GitHub Pages drops some files and renders others.
_OUR_INDEX = (
    b'<!doctype html>\n<html lang="en">\n<meta name="generator" content="psioncrib extract">'
)
_OUR_STYLE = b"/* psioncrib extract"


class Site:
    """One run of `extract`. What the pages will show waits in `spool`, a temporary file."""

    def __init__(self, folder: Path, members: list[Member], spool: BinaryIO) -> None:
        has_site = any(map(_is_our_index, earlier_versions(folder / _INDEX)))
        separate_inputs(members, folder, has_site=has_site)
        self._folder = folder
        self._members = members
        self._destination = Destination(str(folder), members, force=False, in_folder=True)
        # These names are taken first, so that no file of the archive can have them.
        self.index = self._destination.reserve(_INDEX, _is_our_index)
        self._catalogue = self._destination.reserve(
            _CATALOGUE, lambda path: _is_our_catalogue(path) or _is_empty_folder(path)
        )
        # These come first, so that the next run knows the folder even if this one is stopped.
        write_static_files(self._catalogue)
        self._destination.write_numbered(_NO_JEKYLL, b"")
        in_place = is_in_place(folder, members)
        self._outputs = OutputList(self._catalogue, members) if in_place else None
        self._stems = Counter(_stem(member.output_path) for member in members)
        self._entries: dict[str, Entry] = {}  # The key is a member's label.
        # For each name, such as CD.ZIP, this numbers the command's arguments that end in it.
        self._arguments: dict[str, dict[Path, int]] = {}
        self._spool = spool
        self._spooled_at: dict[str, int] = {}  # This has the offset of each page's content.

    def publish(self, member: Member) -> None:
        """Copy one input into the site."""
        is_published = publish(member, self._destination)
        if is_published and self._outputs:
            self._outputs.add(self._folder / member.output_path, member.label)
        outer = member.chain[0]
        argument = absolute(outer.root or outer.label)
        same_name = self._arguments.setdefault(argument.name, {})
        names = (argument.name, *(name for each in member.chain for name in each.names))
        entry = Entry(readable("/".join(names)), member.output_path, is_published)
        entry.same_name_index = same_name.setdefault(argument, len(same_name))
        self._entries[member.label] = entry

    def copies(self) -> list[tuple[Member, Entry]]:
        """Return each published file as a member of its own, to be described, with its entry."""
        copies = {}
        for member in self._members:
            entry = self._entries[member.label]
            copy = Member(
                member.label,
                member.output_path.with_name(entry.name or member.output_path.name),
                self._folder / member.output_path,
                root=member.root,
                names=member.names,
                found_by_search=member.found_by_search,
                private=member.private,
                refusal=member.refusal,
                damage=member.damage,
                container_kind=member.container_kind,
            )
            copies[member.label] = copy
        prepare_programs(self._members, copies, self._entries, self._catalogue)
        return [(copy, self._entries[label]) for label, copy in copies.items()]

    def add(self, copy: Member, described: Description) -> None:
        """Record one file's description, and write what was made of it."""
        entry, conversion = described.entry, described.conversion
        self._entries[copy.label] = entry
        # A message may name the output folder, which the pages must not show.
        entry.problems = [each.replace(f"{self._folder}{os.sep}", "") for each in entry.problems]
        self._spooled_at[entry.page] = self._spool.seek(0, os.SEEK_END)
        pickle.dump(described.content, self._spool)
        # If inputs share a stem, their outputs keep the whole name, as in GAME.OPA.png. GAME.png
        # could be from GAME.OPA or GAME.PIC, and GAME.opl would pass for the author's GAME.OPL.
        place = entry.place
        base = place.name if self._stems[_stem(place)] > 1 else place.stem
        icons: list[Path] = []
        if conversion.source:
            wish = place.with_name(f"{base}.opl")
            source, *icons = write_source(self._destination, wish, conversion.source, place)
            entry.made.append(source.relative_to(self._folder))
        for ending, data in conversion.files.items():
            path = self._destination.write_numbered(place.with_name(base + ending), data)
            entry.made.append(path.relative_to(self._folder))
            if ending == conversion.thumbnail:
                entry.thumbnail = entry.made[-1]
            elif ending == SCREENSHOT:
                entry.screenshot = entry.made[-1]
        if self._outputs:
            for path in [*icons, *(self._folder / made for made in entry.made)]:
                self._outputs.add(path, copy.label)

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


def without_earlier_output(
    members: list[Member], folder: Path, named: Sequence[str]
) -> list[Member]:
    """Drop an earlier site from the inputs, or each `extract .` would take in the one before."""
    site = absolute(folder)
    ours = [path for path in earlier_versions(site / _CATALOGUE) if _is_our_catalogue(path)]
    if not ours:
        return members
    if is_in_place(folder, members):
        for catalogue in ours:
            members = OutputList(catalogue, members).inputs_to_keep()
    if any(absolute(name).is_relative_to(site) for name in named):
        ours += [site / _NO_JEKYLL, *filter(_is_our_index, earlier_versions(site / _INDEX))]
    else:
        ours = [site]
    return [each for each in members if not any(map(absolute(each.label).is_relative_to, ours))]


def title_for(arguments: Sequence[str]) -> str:
    names = ", ".join(readable(absolute(argument).name) for argument in arguments[:3])
    return f"{names} and more" if len(arguments) > 3 else names


def _is_our_index(path: Path) -> bool:
    return content_of(path).startswith(_OUR_INDEX)


def _is_our_catalogue(path: Path) -> bool:
    return not path.is_symlink() and content_of(path / "style.css").startswith(_OUR_STYLE)


def _is_empty_folder(path: Path) -> bool:
    return not path.is_symlink() and path.is_dir() and not any(path.iterdir())


def _stem(place: PurePath) -> str:
    return str(place.parent / place.stem).casefold()
