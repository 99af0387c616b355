"""The record of one input file, which is read only when it is needed."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, BinaryIO

from psioncrib.errors import PsioncribError, os_reason
from psioncrib.formats.common import CHUNK_SIZE, MAX_FILE_SIZE, DamagedError, with_article
from psioncrib.formats.identify import (
    HEAD_SIZE,
    PsionFile,
    WrongKindError,
    check_family,
    document_kind,
    kind,
    read_file,
)
from psioncrib.formats.objectfile import ObjectFile

if TYPE_CHECKING:
    from psioncrib.archive.streams import TemporaryFile
    from psioncrib.formats.containers.listing import InnerFile

# The key and bytes of the member that was last unpacked into memory at each depth of nesting.
# Members are read in order, so each container is unpacked once, and memory holds one per depth.
_unpacked: dict[int, tuple[bytes, bytes]] = {}


@dataclass(eq=False, slots=True)
class Member:
    """A file on disk (`path`), in a container (`parent` and `entry`) or in memory (`data`).

    A member pickles without its content, so a worker process can read it for itself.
    """

    label: str  # The name that messages use, such as CD.ZIP/GAME.OPA.
    # The relative path that its outputs are named after, always safe to write to.
    output_path: PurePath
    path: Path | None = None
    data: bytes = b""
    parent: "Member | None" = None
    entry: "InnerFile | None" = None
    root: str = ""  # The label of its container, or of the named folder that it was found in.
    names: tuple[str, ...] = ()  # Its path below `root`.
    # False for a file that the user named. True for a searched container, and for what is found in
    # a folder or container.
    found_by_search: bool = False
    from_stream: bool = False  # Whether `data` came from standard input or a pipe.
    private: bool = False  # Whether it is a link or hidden, or is inside something that is.
    refusal: str = ""  # Why it cannot be read at all.
    damage: str = ""  # What has been lost from it.
    container_kind: str = ""  # If it is a container, the kind, such as "zip archive".
    # If it is the image of a pack (a Psion memory card), the path of each folder on it.
    folders: tuple[tuple[str, ...], ...] = ()
    # Its unpacked bytes, if they are too large for memory.
    temporary_copy: "TemporaryFile | None" = None
    # A unique id, which survives pickling.
    key: bytes = field(default_factory=lambda: os.urandom(8))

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
        """The byte at which it starts, if its container is a dump of a ROM, memory card or disk."""
        return self.entry.offset if self.entry else None

    @property
    def installed_path(self) -> str:
        r"""Where its installer puts it, such as M:\APP\GAME.OPA, or else an empty string."""
        if not (self.entry and self.entry.drive):
            return ""
        return "\\".join((f"{self.entry.drive}:", *self.names))

    def read(self, limit: int = MAX_FILE_SIZE + 1) -> bytes:
        """Return the file's first `limit` bytes. The caller must add its name to any error."""
        content = BytesIO()
        for chunk in self.chunks():
            content.write(chunk[: limit - content.tell()])
            if content.tell() == limit:
                break
        return content.getvalue()

    def chunks(self) -> Iterator[bytes]:
        """Yield all its bytes, a part at a time. At the end, any `damage` has been recorded."""
        if self.refusal:
            raise PsioncribError(self.refusal)
        try:
            if self.parent and self.entry:
                with self.parent.open() as container:
                    yield from self.entry.chunks(container)
            else:
                with self.open() as stream:
                    yield from iter(partial(stream.read, CHUNK_SIZE), b"")
        except DamagedError as error:
            self.damage = self.damage or str(error)
        except OSError as error:
            raise PsioncribError(os_reason(error)) from error

    def open(self) -> BinaryIO:
        """Return a seekable stream of its bytes. A compressed member is unpacked into memory."""
        if self.temporary_copy:
            return self.temporary_copy.path.open("rb")
        if self.path:
            return self.path.open("rb")
        if not (self.parent and self.entry):
            return BytesIO(self.data)
        if self.entry.is_plain:
            from psioncrib.archive.streams import open_slice

            return open_slice(self.parent.open(), self.entry.extents[0])
        depth = len(self.chain)
        if depth not in _unpacked or _unpacked[depth][0] != self.key:
            _unpacked.pop(depth, None)
            _unpacked[depth] = self.key, self.read(self.entry.size + 1)
        return BytesIO(_unpacked[depth][1])

    def keep_on_disk(self, chunks: Iterable[bytes]) -> None:
        """Write its bytes to a temporary file, from which `open` will read them."""
        from psioncrib.archive.streams import TemporaryFile

        self.temporary_copy = TemporaryFile()
        with self.temporary_copy.path.open("wb") as file:
            file.writelines(chunks)

    def parse(
        self, *, any_kind: bool = True, encoding: str | None = None
    ) -> tuple[PsionFile, bytes]:
        """Return it as a Series 3 file whose text is in `encoding`, and its bytes.

        Without `any_kind`, only a program, picture or font is accepted.
        """
        check_family(self.read(HEAD_SIZE))  # This saves reading the rest of a foreign file.
        data = self.read()
        if not any_kind and (other := document_kind(data)):
            cause = f"{with_article(other)}, not a program or picture"
            raise WrongKindError(cause, "try `dump` or `extract`")
        return read_file(data, encoding), data


def as_module(file: PsionFile) -> ObjectFile:
    """Return the file if it is an OPL program, and otherwise raise `WrongKindError`."""
    if not isinstance(file, ObjectFile):
        raise WrongKindError(
            f"{with_article(kind(file))}, which has no Q-code", "try `dump` or `icon`"
        )
    return file
