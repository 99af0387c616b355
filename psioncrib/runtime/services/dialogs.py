"""The methods that SEND can call on the dialog being built, whose handle is PEEKW($36)."""

from psioncrib.runtime.characters import c_text, decode
from psioncrib.runtime.core.memory import DIALOG_POINTER
from psioncrib.runtime.errors import PanicError
from psioncrib.runtime.popups.builder import PendingDialog
from psioncrib.runtime.services import call_method, method, refuse
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.system.arrays import Array
from psioncrib.ui.fields import Choice, TextLine

_SET_SELECTION, _SET_ARRAY, _KEEP_ARRAY = 1, 2, 4  # These are the flags for a choice list.
_SET_TEXT = 8  # This is a flag for a text line.
_SET_EXTENSION = b"\1"  # A file name that starts with this sets only the default extension.


@method(DIALOG_POINTER, 10)
def set_line(process: ProcessState, index: int = 0, settings_at: int = 0, *_: int) -> int:
    """Change a line of the dialog. `index` counts from zero, and a title counts as a line."""
    from psioncrib.runtime.popups.file_fields import FileLine

    draft = process.popup_builder.draft
    if not isinstance(draft, PendingDialog):
        raise PanicError("no dialog is being built")
    if index == 0 and draft.title:
        draft.title = _new_text(process, settings_at, draft.title)
        return 0
    place = index - 1 if draft.title else index
    if not 0 <= place < len(draft.fields):
        raise PanicError(f"the dialog has no line {index}")
    line = draft.fields[place]
    if type(line) is Choice:
        _set_choices(process, draft, line, settings_at)
    elif isinstance(line, TextLine):
        line.body = _new_text(process, settings_at, line.body)
    elif isinstance(line, FileLine):
        name = process.memory.c_string(settings_at)
        if name.startswith(_SET_EXTENSION):
            line.set_extension(process.files.parse(name[1:]).extension)
        else:
            line.go_to(process.files.parse(name))
    else:
        refuse(process, "setting an editor in a dialog by a method")
    return 0


def _new_text(process: ProcessState, settings_at: int, old: str) -> str:
    flags, _, text_at, length = process.memory.words(settings_at, 4)
    return c_text(process.memory.read(text_at, length & 0xFF)) if flags & _SET_TEXT else old


def _set_choices(process: ProcessState, draft: PendingDialog, line: Choice, address: int) -> None:
    flags, handle, selection = (word & 0xFFFF for word in process.memory.words(address, 3))
    if flags & _SET_ARRAY:
        array = process.objects.get(handle)
        if not isinstance(array, Array):
            raise PanicError(f"${handle:04X} is not the handle of an array")

        def read_options() -> None:
            addresses = map(array.data_address, range(array.count))
            line.options = [decode(process.memory.c_string(at)) for at in addresses] or [""]
            line.value = min(line.value, len(line.options) - 1)

        def destroy_array() -> None:
            if process.objects.get(handle) is array:
                call_method(process, handle, 0)

        read_options()
        draft.before_showing.append(read_options)  # The program may yet add to the array.
        if not flags & _KEEP_ARRAY:
            draft.after_closing.append(destroy_array)
    if flags & _SET_SELECTION:
        line.value = min(selection, len(line.options) - 1)
