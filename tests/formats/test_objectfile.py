import re
from dataclasses import replace

import pytest

from psioncrib.formats.common import FormatError
from psioncrib.formats.objectfile import AppRecord, build_object_file, embed_app, read_object_file
from psioncrib.formats.pic import build_pic
from psioncrib.formats.procedure import HEADER, Procedure, build_procedure
from tests.formats.support import (
    CRIBHELP,
    NOICON,
    OBJECT_FILES,
    RETURN,
    SAMPLES,
    TINYAPP,
    module,
    read,
    short_name,
)


@pytest.mark.parametrize("path", OBJECT_FILES, ids=short_name)
def test_parse_then_build_gives_the_same_bytes(path):
    found = read(path)
    assert (found.warnings, found.damage) == ((), ())
    assert build_object_file(found) == path.read_bytes()
    if found.bitmaps:
        assert build_pic(found.bitmaps) == found.icon_file


@pytest.mark.parametrize("path", OBJECT_FILES[1:], ids=short_name)
def test_procedures_are_those_of_the_source(path):
    source = (SAMPLES / "opl" / f"{path.stem}.OPL").read_text("cp850").upper().splitlines()
    declared = [
        (match[1], number, len(match[2].split(",")) if match[2] else 0)
        for number, line in enumerate(source)
        if (match := re.match(r"\s*PROC ([^:]+):(?:\((.*?)\))?", line))
    ]
    found = read(path)
    assert [(p.name, p.line, len(p.parameters)) for p in found.procedures] == declared
    assert found.series_3a == (path.parent.name == "s3a")


def test_the_help_module():
    found = read(CRIBHELP)
    assert found.source_name == r"LOC::A:\CRIB\CRIBHELP.OPL"
    assert (found.translator_version, found.runtime_version) == (0x111F, 0x111F)
    assert (found.app.name, found.app.extension, found.app.type) == ("cribhelp", "ODB", 0x1000)
    assert [(bitmap.size, bitmap.crc_ok) for bitmap in found.bitmaps] == [((48, 48), True)] * 2
    assert [procedure.name for procedure in found.procedures] == ["CRIBHELP"]


def test_the_icon_file_is_kept_as_it_was():
    assert read(TINYAPP).icon_file == (SAMPLES / "opl/TINY.PIC").read_bytes()


def test_an_application_may_have_no_icon():
    found = read(NOICON)
    assert found.app
    assert found.bitmaps == ()


def test_every_table_of_a_procedure_header():
    # PROC t%:(p%,q$) with GLOBAL g&, LOCAL s$(3),a%(2), a call to f: and the external x.
    header = bytes.fromhex(
        "3000 0100 1400  02 0300  0600 024726 01 2100  0300 0146 02"
        "0158 02 00  2500 03 0000  2A00 0200 0000"
    )
    parsed = HEADER.parse(header)
    tables = {
        "parameters": (0, 3),
        "globals": (("G&", 1, 0x21),),
        "calls": (("F", 2),),
        "externals": (("X", 2),),
        "strings": ((0x25, 3),),
        "arrays": ((0x2A, 2),),
    }
    assert {name: parsed[name] for name in tables} == tables
    fields = {name: parsed[name] for name in (*tables, "frame_size", "max_stack")}
    procedure = Procedure(name="T%", code=b"\x74", **fields)
    assert build_procedure(procedure, series_3a=False) == header + b"\x74"
    assert build_procedure(procedure, series_3a=True) == b"\x25\0" + header + b"\x74"


def test_a_source_name_without_its_zero_stays_so():
    data = build_object_file(replace(module(RETURN), zero_after_name=False))
    assert data[20:29] == b"\x08TEST.OPL"
    assert read_object_file(data).source_name == "TEST.OPL"
    assert build_object_file(read_object_file(data)) == data


def test_names_are_in_code_page_850():
    data = build_object_file(replace(module(RETURN), source_name="£Øß.OPL"))
    assert b"\x9c\x9d\xe1.OPL" in data
    assert read_object_file(data).source_name == "£Øß.OPL"


@pytest.mark.parametrize(
    "change",
    [
        {"source_name": "x" * 255},
        {"source_name": "€"},
        {"embedded": (bytes(0x10000),)},
        {"procedures": (Procedure(name="P", code=bytes(0x10000)),)},
        {"procedures": (Procedure(name="P", line=0x10000),)},
    ],
    ids=["long name", "foreign character", "icon", "code", "line"],
)
def test_what_does_not_fit_is_refused(change):
    with pytest.raises(FormatError, match="does not fit"):
        build_object_file(replace(module(RETURN), **change))


def test_nothing_is_built_that_is_too_large_to_read():
    room = (4 << 20) - len(build_object_file(module(RETURN)))
    largest = build_object_file(replace(module(RETURN), appended=b"x" * room))
    assert len(read_object_file(largest).appended) == room
    with pytest.raises(FormatError, match="limit of 4 MB"):
        build_object_file(replace(module(RETURN), appended=b"x" * (room + 1)))


def test_an_app_record_that_does_not_fit_is_refused():
    with pytest.raises(FormatError, match="APP record"):
        embed_app(AppRecord("name.ODB", "x" * 21, 0))
