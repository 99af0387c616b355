"""A program's resource file, as topics of help."""

from collections.abc import Sequence

from psioncrib.formats.common import FormatError
from psioncrib.formats.rsc import ResourceFile, read_resources
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.popups import plain
from psioncrib.runtime.popups.stage import perform, pixel_canvas
from psioncrib.runtime.process import Process
from psioncrib.ui.help import Help, Topic

_HINTS = (("↑↓", "move"), ("Enter", "open"), ("Esc", "back"))


class HelpFile:
    def __init__(self, process: Process) -> None:
        self._process = process
        self._file = ResourceFile(resources=())

    def open(self, name: bytes) -> None:
        path = self._process.files.parse(name, ".RSC")
        try:
            self._file = read_resources(self._process.files.read(path))
        except FormatError as error:
            raise OplError(Err.WRONG_FILE_TYPE, detail=f"{path}: {error}") from None

    def show(self, number: int, index: int) -> None:
        """The Index lists the topics that are under page `index`."""
        process, topic = self._process, self._topic(number)
        if topic is None:
            raise OplError(Err.ARGUMENTS, detail=f"resource {number} is no page of help")
        if process.setup.teletype:
            plain.read_help(process, topic)
            return
        listing = self._topic(index)
        popup = Help(topic, listing.topics if listing else tuple)
        if popup.too_wide(pixel_canvas(process)):
            raise OplError(Err.TOO_WIDE)
        perform(process, popup, _HINTS)

    def _topic(self, number: int) -> Topic | None:
        if number < 0:
            self._process.note("the system's own pages of help are not available")
        if page := self._file.help_page(number):
            return Topic(page.title, page.lines, lambda: self._topics(page.topics))
        return None

    def _topics(self, index: int) -> Sequence[Topic]:
        return [*filter(None, map(self._topic, self._file.help_index(index) or ()))]
