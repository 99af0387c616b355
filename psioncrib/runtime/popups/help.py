"""A program's resource file, as topics of help."""

from collections.abc import Sequence

from psioncrib.formats.common import FormatError
from psioncrib.formats.rsc import ResourceFile, read_resources
from psioncrib.runtime.characters import decode
from psioncrib.runtime.errors import OplError, error_text
from psioncrib.runtime.popups import plain
from psioncrib.runtime.popups.stage import perform, pixel_canvas
from psioncrib.runtime.process import Process
from psioncrib.ui.help import Help, Topic


class HelpFile:
    def __init__(self, process: Process) -> None:
        self._process = process
        self._file = ResourceFile(resources=())

    def open(self, name: bytes) -> int:
        """Returns the error, if there is one."""
        files, self._file = self._process.files, ResourceFile(resources=())
        try:
            self._file = read_resources(files.read(files.parse(name)))
        except FormatError as error:
            self._process.note(f"{decode(name)}: {error}")
        except OplError as error:
            self._process.note(f"{decode(name)}: {error_text(error.code, self._process.machine)}")
            return error.code
        return 0

    def show(self, number: int, index: int) -> None:
        """The Index lists the topics under page `index`. The machine reports no failure."""
        process, topic = self._process, self._topic(number)
        if topic is None:
            process.note(f"resource {number} is no page of help")
        elif process.setup.teletype:
            plain.read_help(process, topic)
        else:
            listing = self._topic(index)
            popup = Help(topic, listing.topics if listing else tuple)
            if popup.too_wide(pixel_canvas(process)):
                process.note(f"the page of help in resource {number} is too wide to show")
            else:
                perform(process, popup)

    def _topic(self, number: int) -> Topic | None:
        if number < 0:
            self._process.note("the system's own pages of help are not available")
        if page := self._file.help_page(number):
            return Topic(page.title, page.lines, lambda: self._topics(page.topics))
        return None

    def _topics(self, index: int) -> Sequence[Topic]:
        return [*filter(None, map(self._topic, self._file.help_index(index) or ()))]
