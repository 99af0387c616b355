"""The public API, which `psioncrib` offers under the same names. See docs/api.md."""

from psioncrib.cribbage.cards import parse_cards
from psioncrib.cribbage.scoring import score_hand
from psioncrib.errors import PsioncribError
from psioncrib.formats.objectfile import ObjectFile, build_object_file, read_object_file
from psioncrib.opl.decompiler import decompile_module
from psioncrib.opl.inspect.dialogs import find_dialogs
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator import translate_text
from psioncrib.opl.translator.diagnostics import TranslationError

__all__ = [
    "PsioncribError",
    "TranslationError",
    "decompile",
    "find_dialogs",
    "parse_cards",
    "read_object_file",
    "score_hand",
    "translate",
]


def decompile(module: ObjectFile, *, icon_name: str = "ICON.PIC") -> str:
    """OPL source, with LF line ends. `icon_name` is what any ICON line says."""
    return decompile_module(module).source(icon_name)


def translate(
    source: str, *, target: str = "s3a", source_name: str = "", icon: bytes | None = None
) -> bytes:
    """An OPO or OPA. `icon` is the PIC file that any ICON line stands for."""

    def read_icon(name: str) -> bytes:
        if icon is None:
            raise PsioncribError(f"the content of {name} must be given as `icon`")
        return icon

    return build_object_file(translate_text(source, Target(target), source_name, read_icon).module)
