"""A file that is open for writing."""

from collections.abc import Callable

from psioncrib.runtime.errors import OplError
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.system import FileSystem

_SAVE_AFTER = 1.0  # Seconds


class WriteBuffer:
    """It is always written whole, so a kill leaves no half of it.

    `image` gives its content. That is saved soon after each change, and when it is closed.
    """

    def __init__(self, files: FileSystem, path: FileName, image: Callable[[], bytes]) -> None:
        self._files = files
        self._path = path
        self.image = image
        self.size = self._saved = len(image())
        self._changed = False
        self._files.drafts[path.key] = self

    def change(self, size: int) -> None:
        """Call this first, with the size that the file is about to have. Raises -37."""
        self._files.claim(self._path, size - self.size)
        self.size = size
        if not self._changed:
            self._files.clock.after(_SAVE_AFTER, self.save_or_tell)
        self._changed = True

    def save(self) -> None:
        """After a failure it is tried again when the file is closed."""
        if self._changed:
            self._files.store(self._path, self.image(), self.size - self._saved)
            self._changed, self._saved = False, self.size

    def save_or_tell(self) -> None:
        try:
            self.save()
        except OplError as error:
            self._files.log.note(f"{self._path} was not saved: {error.detail or error.code}")

    def close(self) -> None:
        del self._files.drafts[self._path.key]
        self.save()
