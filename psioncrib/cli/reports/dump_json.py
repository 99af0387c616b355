"""Gathers the facts that `dump` reports, and lays them out as JSON."""

from typing import NamedTuple

from psioncrib.archive.member import Member
from psioncrib.formats.common import sha256
from psioncrib.formats.fon import Fon
from psioncrib.formats.identify import PsionFile, kind
from psioncrib.formats.native import NativeProgram
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.pic import Pic
from psioncrib.formats.procedure import ARRAY, External, Global, Procedure
from psioncrib.formats.program_or_picture import ProgramOrPicture
from psioncrib.machines import BY_VERSION
from psioncrib.opl.inspect.dialogs import FoundDialog, dialogs_in
from psioncrib.opl.inspect.needs import Decoded, Need, find_needs, has_unknown_screen
from psioncrib.opl.instructions import decode
from psioncrib.opl.opcodes import TYPES
from psioncrib.toolchain.texts import recoded, topics_of

Document = dict[str, object]


class Description(NamedTuple):
    """A file, and what was found by reading its code and resources."""

    file: PsionFile
    data: bytes
    dialogs: list[FoundDialog]  # These include alerts and menus.
    faults: list[str]  # The first fault in each procedure's code.
    topics: list[FoundDialog]  # The pages of help in its resources.
    needs: list[Need]  # The unsupported features that it uses.


def describe(file: PsionFile, data: bytes) -> Description:
    found = Description(file, data, [], [], topics_of(file), [])
    decoded: list[Decoded] = []
    for procedure in file.procedures if isinstance(file, ObjectFile) else ():
        items, faults = decode(procedure)
        decoded.append((procedure, items))
        found.dialogs.extend(recoded([*dialogs_in(procedure, items)], file))
        if faults and not procedure.missing_bytes:
            found.faults.append(f"procedure {procedure.name}: {faults[0]}")
    found.needs.extend(find_needs(decoded))
    return found


def document(member: Member, found: Description) -> Document:
    """Return the JSON object. Every kind of file has the same keys."""
    file = found.file
    damage = [member.damage, *file.damage] if member.damage else list(file.damage)
    whole: Document = {
        "file": member.label,
        "kind": kind(file),
        "size": len(found.data),
        "sha256": sha256(found.data),
        "offset": member.offset,
        **dict.fromkeys(("source_name", "translator_version", "runtime_version", "machine")),
        **dict.fromkeys(("app", "font", "native", "sound", "data", "resources")),
        **dict.fromkeys(("word", "sheet", "agenda")),
        "bitmaps": [
            {"width": bitmap.width, "height": bitmap.height, "crc_ok": bitmap.crc_ok}
            for bitmap in (
                file.bitmaps if isinstance(file, ObjectFile | NativeProgram | Pic) else ()
            )
        ],
        "appended": len(file.appended) if isinstance(file, ObjectFile) else 0,
        "procedures": [],
        **{
            f"{name}s": [_dialog(dialog) for dialog in found.dialogs if dialog.kind == name]
            for name in ("dialog", "alert", "menu")
        },
        "needs": [need._asdict() for need in found.needs],
        "topics": [
            {"title": topic.title, "lines": [line.text for line in topic.lines]}
            for topic in found.topics
        ],
        "warnings": [*file.warnings, *found.faults, *damage],
        "damaged": bool(damage),
    }
    if not isinstance(file, ProgramOrPicture):
        from psioncrib.cli.reports import dump_data

        return whole | dump_data.keys(file)
    if isinstance(file, ObjectFile):
        return whole | _module(file, found.needs)
    if isinstance(file, NativeProgram):
        return whole | {"native": {"code_size": file.code_size, "data_size": file.data_size}}
    if isinstance(file, Fon):
        names = ("name", "fast", "height", "ascent", "descent", "digit_width", "max_width", "flags")
        font = {name: getattr(file, name) for name in names}
        members = [{"name": each.font.name, "style": each.style} for each in file.members]
        return whole | {"font": font | {"glyphs": len(file.glyphs), "members": members}}
    return whole


def _module(module: ObjectFile, needs: list[Need]) -> Document:
    app, machine = module.app, BY_VERSION.get(module.translator_version)
    app_fields = None
    if app:
        app_fields = {
            "name": module.recoded(app.name),
            "extension": app.extension,
            "path": app.path,
            "type": app.type,
        }
    return {
        "source_name": module.source_name,
        "translator_version": module.translator_version,
        "runtime_version": module.runtime_version,
        "machine": machine.title if machine and not has_unknown_screen(needs) else None,
        "app": app_fields,
        "procedures": [_procedure(procedure) for procedure in module.procedures],
    }


def _procedure(procedure: Procedure) -> Document:
    return {
        "name": procedure.name,
        "line": procedure.line,
        "offset": procedure.offset,
        "code_size": len(procedure.code),
        "frame_size": procedure.frame_size,
        "max_stack": procedure.max_stack,
        "parameters": [TYPES[byte] for byte in procedure.parameters],
        "globals": [_variable(each) for each in procedure.globals],
        "externals": [_variable(each) for each in procedure.externals],
        "calls": [call.name for call in procedure.calls],
    }


def _variable(variable: Global | External) -> str:
    return f"{variable.name}()" if variable.type & ARRAY else variable.name


def _dialog(dialog: FoundDialog) -> Document:
    lines = [line.text for line in dialog.lines]
    return {"procedure": dialog.procedure, "title": dialog.title, "lines": lines}
