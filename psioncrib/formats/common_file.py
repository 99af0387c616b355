"""The union of the kinds of file that are described by their header and a picture."""

from psioncrib.formats.fon import Fon
from psioncrib.formats.native import NativeProgram
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.pic import Pic

CommonFile = ObjectFile | Pic | NativeProgram | Fon
