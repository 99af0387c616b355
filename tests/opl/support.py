from psioncrib.formats.objectfile import build_object_file, read_object_file
from psioncrib.opl.decompiler import decompile_module
from psioncrib.opl.decompiler.verify import verify
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator import translate_text


def translated(source, target="s3a", icon=b"PIC\xdc00\0\0"):
    """Through the file's bytes, as a user would get it."""
    module = translate_text(source, Target(target), "TEST.OPL", lambda _: icon).module
    return read_object_file(build_object_file(module))


def proc(body):
    return f"PROC t:\n{body}\nENDP"


def body_of(module):
    """The decompiled lines of the first procedure, unindented."""
    lines = [line.strip() for line in decompile_module(module).body.splitlines()]
    return lines[2 : lines.index("ENDP")]


def differences(module):
    return [verdict for verdict in verify(module, decompile_module(module)) if verdict.difference]
