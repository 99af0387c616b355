"""The program as the kernel knows it: its name, its extra segments and its mailbox."""

from psioncrib.runtime.characters import UPPER, encode
from psioncrib.runtime.errors import PanicError

OWN_ID = 0x1A4C
PARAGRAPH = 16  # A paragraph is this many bytes.


class KernelProcess:
    """The one process's name, its named segments of memory, and its pending wait for a message."""

    def __init__(self, app_name: str | None, free_paragraphs: int) -> None:
        self.name = encode("SYS$PRGO" if app_name is None else app_name[:8])
        # A segment's handle is its index plus 1.
        self.segments: list[tuple[bytes, bytearray] | None] = []
        self.message_status: int | None = None
        self._free = free_paragraphs

    @property
    def full_name(self) -> bytes:
        return self.name.translate(UPPER) + b".$11"

    @property
    def free(self) -> int:
        return self._free - sum(len(each[1]) for each in self.segments if each) // PARAGRAPH

    def segment(self, handle: int) -> bytearray:
        if not (0 < handle <= len(self.segments) and (found := self.segments[handle - 1])):
            raise PanicError(f"${handle:04X} is not the handle of a segment")
        return found[1]

    def find_segment(self, name: bytes) -> int:
        named = (n for n, each in enumerate(self.segments, 1) if each and each[0] == name)
        return next(named, 0)
