"""The record of one input file, which is read only when it is needed."""

import os
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from psioncrib.errors import PsioncribError, os_reason
from psioncrib.formats.common import MAX_FILE_SIZE
from psioncrib.formats.identify import (
    HEAD_SIZE,
    MAX_ZIP_SIZE,
    PsionFile,
    WrongKindError,
    check_family,
    kind,
    rare_kind,
    read_file,
)
from psioncrib.formats.objectfile import ObjectFile

if TYPE_CHECKING:
    from psioncrib.formats.containers.listing import InnerFile

# The key and bytes of the container that was read last at each depth of nesting. Members are
# read in order, so each container is unpacked once, and only one chain of them is in memory.
_open_containers: dict[int, tuple[bytes, bytes]] = {}


@dataclass(eq=False)
class Member:
    """A file on disk (`path`), in a container (`parent` and `entry`) or in memory (`data`).

    A member pickles without its content, so a worker process can read it for itself.
    """

    label: str  # The name that messages use, such as CD.ZIP/GAME.OPA.
    place: PurePath  # Where its outputs go in an output folder. This is always safe to write.
    path: Path | None = None
    data: bytes = b""
    parent: "Member | None" = None
    entry: "InnerFile | None" = None
    root: str = ""  # The label of its container, or of the named folder that it was found in.
    names: tuple[str, ...] = ()  # Its path below `root`.
    in_folder: bool = False  # Whether a search found it, and the user did not name it.
    from_stream: bool = False  # Whether `data` came from standard input or a pipe.
    private: bool = False  # Whether it is a link or hidden, or is inside something that is.
    refusal: str = ""  # Why it cannot be read at all.
    damage: str = ""  # What has been lost from it.
    container_kind: str = ""  # What kind of container it is, such as "zip archive".
    key: bytes = field(default_factory=lambda: os.urandom(8))  # The same in every process.

    @property
    def chain(self) -> list["Member"]:
        """The containers that it is in, from the outermost, and then itself."""
        return [*self.parent.chain, self] if self.parent else [self]

    @property
    def disk_file(self) -> Path | None:
        """Its own file or that of its outermost container, or None if it is in memory."""
        return self.chain[0].path

    @property
    def offset(self) -> int | None:
        """Where it starts, if it is in an image."""
        return self.entry.offset if self.entry else None

    def read(self, limit: int = MAX_FILE_SIZE + 1) -> bytes:
        """Return its bytes, but at most `limit` of a file on disk. Errors do not name it."""
        if self.refusal:
            raise PsioncribError(self.refusal)
        if self.parent and self.entry:
            return self.entry.read(self.parent.read_container()).data
        if self.path is None:
            return self.data
        try:
            with self.path.open("rb") as stream:
                return stream.read(min(limit, os.fstat(stream.fileno()).st_size))
        except OSError as error:
            raise PsioncribError(os_reason(error)) from error

    def read_container(self) -> bytes:
        """Return all its bytes, and keep them for reading its members."""
        depth = len(self.chain)
        if depth not in _open_containers or _open_containers[depth][0] != self.key:
            _open_containers[depth] = self.key, self.read(MAX_ZIP_SIZE + 1)
        return _open_containers[depth][1]

    def parse(self, *, any_kind: bool = True) -> tuple[PsionFile, bytes]:
        """Return it as a Series 3 file, and its bytes.

        Without `any_kind`, only a program, picture or font is accepted.
        """
        if self.path:
            check_family(self.read(HEAD_SIZE))  # This saves reading the rest of a foreign file.
        data = self.read()
        if not any_kind and (other := rare_kind(data)):
            raise WrongKindError(f"a {other}, not a program or picture", "try `dump` or `extract`")
        return read_file(data), data


def as_module(file: PsionFile) -> ObjectFile:
    """Return the file if it is an OPL program, and otherwise raise `WrongKindError`."""
    if not isinstance(file, ObjectFile):
        raise WrongKindError(f"a {kind(file)}, which has no Q-code", "try `dump` or `icon`")
    return file
