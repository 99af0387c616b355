"""A file that is open for writing."""

from collections.abc import Callable
from contextlib import suppress

from psioncrib.runtime.errors import OplError, error_text
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.system import FileSystem

_SAVE_AFTER = 1.0  # A change is saved after this many seconds.


class WriteBuffer:
    """Saves an open file. It is always written whole, so a crash never leaves half of it.

    `image` gives its content. That is saved soon after each change, and when it is closed.
    """

    def __init__(self, files: FileSystem, path: FileName, image: Callable[[], bytes]) -> None:
        self._files = files
        self._path = path
        self.image = image
        self.size = self._saved = len(image())
        self._changed = False
        files.reserve(path)
        files.write_buffers[path.key] = self

    def change(self, size: int) -> None:
        """Announce a change, and the file's new size. This may raise "Disk full"."""
        self._files.claim(self._path, size - self.size)
        self.size = size
        if not self._changed:
            self._files.clock.after(_SAVE_AFTER, self.save_quietly)
        self._changed = True

    def save(self) -> None:
        """Write any changes. A failure is told to the user, since programs often ignore it."""
        if not self._changed:
            return
        try:
            self._files.store(self._path, self.image(), self.size - self._saved)
        except OplError as error:
            self._files.unsaved.add(self._path.key)
            cause = error.detail or error_text(error.code, self._files.machine)
            self._files.log.note(f"{self._path} was not saved: {cause}")
            raise
        self._files.unsaved.discard(self._path.key)
        self._changed, self._saved = False, self.size

    def save_quietly(self) -> None:
        """Save when the program has not asked to, and so cannot be given an error."""
        with suppress(OplError):
            self.save()

    def close(self) -> None:
        try:
            self.save()
        except OplError:
            self._finish()
            raise
        self._finish()  # If a signal interrupts the save, the buffer stays for `save_all`.

    def _finish(self) -> None:
        self._changed = False  # A timer must not write this over what another run saves.
        del self._files.write_buffers[self._path.key]
        self._files.release(self._path)
