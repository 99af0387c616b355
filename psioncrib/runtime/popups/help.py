"""A program's resource file, as topics of help."""

from collections.abc import Sequence

from psioncrib.formats.common import FormatError
from psioncrib.formats.rsc import ResourceFile, read_resources
from psioncrib.runtime.characters import decode
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.errors import OplError, error_text
from psioncrib.runtime.files.system import FileSystem
from psioncrib.runtime.popups.presenter import Presenter
from psioncrib.ui.help import Topic


class HelpFile:
    """The resource file that a program has named for its help."""

    def __init__(self, core: Core, files: FileSystem, presenter: Presenter) -> None:
        self._files = files
        self._presenter = presenter
        self._core = core
        self._file = ResourceFile(resources=())

    def open(self, name: bytes) -> int:
        """Read the file, and return zero or the error's number."""
        files, self._file = self._files, ResourceFile(resources=())
        try:
            self._file = read_resources(files.read(files.parse(name)))
        except FormatError as error:
            self._core.note(f"{decode(name)}: {error}")
        except OplError as error:
            self._core.note(f"{decode(name)}: {error_text(error.code, self._core.machine)}")
            return error.code
        return 0

    def show(self, number: int, index: int) -> None:
        """Show page `number`, with the topics of page `index` as its Index."""
        core, topic = self._core, self._topic(number)
        if topic is None:
            core.note(f"resource {number} is no page of help")
        elif not self._presenter.help(topic, self._topic(index)):
            core.note(f"the page of help in resource {number} is too wide to show")

    def _topic(self, number: int) -> Topic | None:
        if number < 0:
            self._core.note("the system's own pages of help are not available")
        if page := self._file.help_page(number):
            return Topic(page.title, page.lines, lambda: self._topics(page.topics))
        return None

    def _topics(self, index: int) -> Sequence[Topic]:
        return [*filter(None, map(self._topic, self._file.help_index(index) or ()))]
