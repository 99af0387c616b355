"""Runs everything that reads a file. The property tests and the fuzzer share it."""

import io
import json
from contextlib import suppress
from pathlib import PurePath

from psioncrib.archive.member import Member
from psioncrib.cli.output import console
from psioncrib.cli.reports.dump_json import describe, document
from psioncrib.cli.reports.dump_text import print_report
from psioncrib.errors import PsioncribError
from psioncrib.formats.fon import Fon
from psioncrib.formats.identify import read_file
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.pairs import pair_up
from psioncrib.formats.program_or_picture import ProgramOrPicture
from psioncrib.opl.decompiler import decompile_module
from psioncrib.opl.decompiler.verify import verify
from psioncrib.opl.inspect.listing import Listing, plain
from psioncrib.opl.instructions import decode
from psioncrib.toolchain.by_extension import Options, convert_to
from psioncrib.toolchain.converting import convert
from tests.opl.support import differences, translated


def exercise_file(data):
    """Whatever the bytes, the output is safe to show, and the source translates."""
    try:
        file = read_file(data)
    except PsioncribError:
        return
    given = Member("", PurePath("A"))
    found = describe(file, data)
    json.dumps(document(given, found), allow_nan=False)
    if not isinstance(file, ProgramOrPicture):
        print_report(console(file=(report := io.StringIO())), given, found)
        assert "\x1b" not in report.getvalue()
        with suppress(PsioncribError):
            made = convert(file).files
            assert not any(b"\x1b" in made[ending] for ending in made.keys() - {".wav"})
        return
    if isinstance(file, Fon):
        file.sheet()
    else:
        pair_up(file.bitmaps)
    if not isinstance(file, ObjectFile) or not file.procedures:
        return
    for procedure in file.procedures:
        listing = Listing(procedure, decode(procedure))
        assert "\x1b" not in "".join(map(plain, [*listing.heading(), *listing.rows()]))
    decompiled = decompile_module(file, for_screen=True)
    lines = decompiled.source().split("\n")
    assert all(len(line) <= 255 and "\x1b" not in line for line in lines)
    verdict = verify(file, decompiled)[0]
    assert verdict.part != "source", verdict.difference


TYPED_FILES = [
    b'Name;Score;Mean\r\nAnn;12;1,5\r\n"B ""b""";-3;2e3\r\n',
    b"a$,b%,c\n'=1,2,3.5\n",
    b"# A\n\nOne *two*  \nthree <b>\n\n1. x\n   - y\n\n## B\n\n    code\n\n|a|b|\n|-|-|\n|1|2|\n",
]


def exercise_conversion(data):
    """Whatever `convert` makes of any bytes can be read again, with no damage."""
    for extension in (".odb", ".dbf", ".rsc"):
        try:
            made = convert_to(extension, [Member("", PurePath("A"), data=data)], Options(), print)
        except PsioncribError:
            continue
        assert not read_file(made.files[""]).damage


def exercise_source(text):
    """Whatever translates must come back whole. Returns whether it translated."""
    try:
        module = translated(text)
    except PsioncribError:
        return False
    assert not differences(module)
    return True
