"""dINIT, the lines of a dialog, and DIALOG."""

from psioncrib.formats.dtext import Align
from psioncrib.keys import Code
from psioncrib.machines import Feature
from psioncrib.runtime.characters import c_text, encode
from psioncrib.runtime.codegen.units import Frame
from psioncrib.runtime.core.memory import Slot
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.numeric.numerals import general, parse_real
from psioncrib.runtime.popups.builder import PendingDialog, PopupBuilder
from psioncrib.runtime.popups.dialog_block import DialogBlock
from psioncrib.runtime.popups.layers import pixel_canvas
from psioncrib.runtime.state import ProcessState
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Button, Buttons, Choice, TextLine
from psioncrib.ui.fields.date_time import Date, Time
from psioncrib.ui.fields.edit import Edit
from psioncrib.ui.fields.numbers import Integer
from psioncrib.ui.fields.real import Notation, Real
from psioncrib.ui.fields.secret import SECRET_LENGTH, Secret

_COST = 30_000  # Microseconds to add one line to a dialog
_LAST_DAY = 93501  # 31 December 2155, in days since 1900
_DAY = 86400  # Seconds
_LONGEST_PROMPT, _LONGEST_BODY = 60, 235  # Characters
_SECONDS, _DURATION = 1, 2  # Flags of dTIME


@keyword("dINIT", "dINITS", cost=_COST)
def d_init(process: ProcessState, title: bytes = b"", *, frame: Frame) -> None:
    draft = PendingDialog(
        frame, _prompt(title), pixel_canvas(process.server), DialogBlock(process.memory)
    )
    if draft.title:
        draft.block.add(rule=True)
    process.popup_builder.start(draft)


@keyword("dPOSITION", on="popup_builder")
def d_position(drafts: PopupBuilder, x: int, y: int, *, frame: Frame) -> None:
    drafts.dialog(frame).position = x, y


@keyword("dTEXT", on="popup_builder", cost=_COST)
def d_text(
    drafts: PopupBuilder, prompt: bytes, body: bytes, flags: int = 0, *, frame: Frame
) -> None:
    draft = drafts.dialog(frame)
    _require(body and flags & 3 <= Align.CENTRE)
    _require(len(body) <= _LONGEST_BODY, Err.OVERFLOW)
    draft.add(TextLine.from_flags(_prompt(prompt), c_text(body), flags))


@keyword("dCHOICE", on="popup_builder", cost=_COST)
def d_choice(
    drafts: PopupBuilder, slot: Slot, prompt: bytes, choices: bytes, *, frame: Frame
) -> None:
    draft, options = drafts.dialog(frame), c_text(choices).split(",")
    _require(all(options))
    start = min(max(int(slot.get()) & 0xFFFF, 1), len(options))
    choice = Choice(_prompt(prompt), options, start - 1)
    draft.add(choice, lambda: slot.set(choice.value + 1))


@keyword("dEDIT", "dEDIT.width", on="popup_builder", cost=_COST)
def d_edit(
    drafts: PopupBuilder, slot: Slot, prompt: bytes, width: int | None = None, *, frame: Frame
) -> None:
    text = _text(slot)[: slot.max_length]
    edit = Edit(_prompt(prompt), c_text(text), slot.max_length, width)
    drafts.dialog(frame).add(edit, lambda: slot.set(encode(edit.text)))


@keyword("dXINPUT", on="popup_builder", cost=_COST)
def d_xinput(drafts: PopupBuilder, slot: Slot, prompt: bytes, *, frame: Frame) -> None:
    draft, secret = drafts.dialog(frame), Secret(_prompt(prompt))
    _require(slot.max_length >= SECRET_LENGTH)
    draft.add(secret, lambda: slot.set(encode(secret.text)))


@keyword("dLONG", on="popup_builder", cost=_COST)
def d_long(
    drafts: PopupBuilder, slot: Slot, prompt: bytes, low: int, high: int, *, frame: Frame
) -> None:
    draft = drafts.dialog(frame)
    _require(low <= high)
    whole = Integer(_prompt(prompt), int(slot.get()), low, high)
    draft.add(whole, lambda: slot.set(whole.value))


@keyword("dFLOAT", on="popup_builder", cost=_COST)
def d_float(
    drafts: PopupBuilder, slot: Slot, prompt: bytes, low: float, high: float, *, frame: Frame
) -> None:
    draft = drafts.dialog(frame)
    _require(low <= high)
    real = Real(_prompt(prompt), float(slot.get()), low, high, Notation(_read_real, general))
    draft.add(real, lambda: slot.set(real.value))


@keyword("dDATE", cost=_COST)
def d_date(
    process: ProcessState, slot: Slot, prompt: bytes, low: int, high: int, *, frame: Frame
) -> None:
    draft, value = process.popup_builder.dialog(frame), int(slot.get())
    _require(low <= high)
    _require(all(0 <= each <= _LAST_DAY for each in (value, low, high)), Err.OVERFLOW)
    has_calendar = Feature.CALENDAR in process.emulated_machine.features
    today = (lambda: process.clock.date().date()) if has_calendar else None
    day = Date(_prompt(prompt), value, low, high, today)
    draft.add(day, lambda: slot.set(day.value))


@keyword("dTIME", on="popup_builder", cost=_COST)
def d_time(
    drafts: PopupBuilder, slot: Slot, prompt: bytes, kind: int, low: int, high: int, *, frame: Frame
) -> None:
    draft, seconds, duration = drafts.dialog(frame), bool(kind & _SECONDS), bool(kind & _DURATION)
    _require(low <= high and not (duration and high >= _DAY))
    time = Time(_prompt(prompt), int(slot.get()), low, high, seconds=seconds, duration=duration)
    draft.add(time, lambda: slot.set(time.value))


@keyword("dFILE", cost=_COST)
def d_file(process: ProcessState, slot: Slot, prompt: bytes, flags: int, *, frame: Frame) -> None:
    from psioncrib.runtime.popups import file_fields as files

    draft, kind = process.popup_builder.dialog(frame), files.FileFlag(flags & 0xFF)
    _require(slot.max_length >= files.LONGEST_NAME)
    make = files.FileEditor if files.FileFlag.EDITOR in kind else files.FileSelector
    start = _text(slot)
    remote = start[:5].upper() == b"REM::"  # With no link, the machine offers its own files.
    name = make(process.files, _prompt(prompt), process.files.parse(b"" if remote else start), kind)
    draft.add(name, lambda: slot.set(encode(str(name.chosen()))))
    draft.append(files.DiskChoice(process.files, _prompt(prompt), name))


@keyword("dBUTTONS", on="popup_builder", cost=_COST)
def d_buttons(drafts: PopupBuilder, *pairs: bytes | int, frame: Frame) -> None:
    buttons = [Button(label, abs(key), keeps=key >= 0) for label, key in labelled_keys(pairs)]
    drafts.dialog(frame).add(Buttons(buttons))


@keyword("DIALOG", cost=100_000)
def dialog(process: ProcessState, *, frame: Frame) -> int:
    draft = process.popup_builder.dialog(frame)
    process.popup_builder.draft = None
    for prepare in draft.before_showing:
        prepare()
    shown = Dialog(draft.title, draft.fields, position=draft.position)
    if Feature.DIALOG_BLOCK in process.machine.features:
        draft.block.apply(shown.lines)
    draft.block.close()
    _require(not shown.too_tall(draft.canvas), Err.TOO_MANY_ITEMS)
    _require(not shown.too_wide(draft.canvas), Err.TOO_WIDE)
    key = process.presenter.dialog(shown)
    if shown.keeps(key):
        for store in draft.stores:
            store()
    for tidy in draft.after_closing:
        tidy()
    if key.code == Code.ESC:
        return 0
    return key.folded if shown.exits else shown.line_number


def labelled_keys(pairs: tuple[bytes | int, ...]) -> list[tuple[str, int]]:
    """Pair up the labels and key codes that alternate in the arguments of dBUTTONS or mCARD."""
    labels = (c_text(each) for each in pairs if isinstance(each, bytes))
    return [*zip(labels, (each for each in pairs if isinstance(each, int)), strict=True)]


def _require(condition: object, error: Err = Err.ARGUMENTS) -> None:
    if not condition:
        raise OplError(error)


def _prompt(text: bytes) -> str:
    """Return a prompt or a title, cut to the length that the machine keeps."""
    return c_text(text)[:_LONGEST_PROMPT]


def _text(slot: Slot) -> bytes:
    value = slot.get()
    assert isinstance(value, bytes)
    return value


def _read_real(text: str) -> float | None:
    try:
        return parse_real(encode(text))
    except OplError:
        return None
