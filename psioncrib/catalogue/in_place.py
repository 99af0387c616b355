"""Tells outputs from originals in a folder that `extract` both reads and writes.

After `extract . -o .`, the two lie side by side. Without a list of the outputs, each later run
would take them for more originals, and convert them again.
"""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from psioncrib.archive.member import Member
from psioncrib.catalogue.layout import absolute
from psioncrib.formats.common import sha256


def is_in_place(site: Path, members: Sequence[Member]) -> bool:
    """Return whether the site's folder is among the folders that were read."""
    roots = {member.root for member in members if member.root and not member.parent}
    return absolute(site) in map(absolute, roots)


class OutputList:
    """A file with a line for each output. It grows as a run goes, since a run may be stopped.

    A line has two digests: of the output's path and content, and of its original's name.
    """

    def __init__(self, catalogue: Path, inputs: list[Member]) -> None:
        self._inputs = inputs
        self._by_label = {member.label: member for member in inputs}
        self._input_paths = {absolute(member.path) for member in inputs if member.path}
        self._site = absolute(catalogue.parent)
        self._path = catalogue / "outputs.txt"
        self._originals: dict[str, str] = {}  # This maps a line's first digest to its second.
        if self._path.is_file():
            for line in self._path.read_text("ascii", "replace").splitlines():
                output, _, original = line.partition(" ")
                self._originals[output] = original

    def add(self, output: Path, label: str) -> None:
        """Record that a file in the site was unpacked or converted from the input with `label`."""
        if absolute(output) in self._input_paths:
            return  # An original that is already in the site is its own copy.
        digest, original = self._digest(output), _digest_of_original(self._by_label[label])
        if self._originals.get(digest) != original:
            self._originals[digest] = original
            with self._path.open("a", encoding="ascii") as file:
                file.write(f"{digest} {original}\n")

    def inputs_to_keep(self) -> list[Member]:
        """Drop each listed output, unless it has been edited or its original has gone."""
        members = self._inputs
        if not self._originals:
            return members
        made_from = {}
        for member in members:
            if member.path and member.root and not (member.private or member.refusal):
                with suppress(OSError, ValueError):  # It is unreadable, or outside the site.
                    made_from[member] = self._originals.get(self._digest(member.path))
        originals = [each for each in members if not made_from.get(each.chain[0])]
        present = set(map(_digest_of_original, originals))
        return [each for each in members if made_from.get(each.chain[0]) not in present]

    def _digest(self, path: Path) -> str:
        place = absolute(path).relative_to(self._site)
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256")
        digest.update(os.fsencode(place.as_posix()))
        return digest.hexdigest()


def _digest_of_original(member: Member) -> str:
    """Return a digest of the name of the file on disk that a member is, or is inside."""
    return sha256(os.fsencode(Path(member.chain[0].label).name))
