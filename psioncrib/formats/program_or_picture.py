"""The union type of an OPL program, a picture, a native program and a font.

These are the kinds of file that `icon` can draw. Documents, data files and sounds are not.
"""

from psioncrib.formats.fon import Fon
from psioncrib.formats.native import NativeProgram
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.pic import Pic

ProgramOrPicture = ObjectFile | Pic | NativeProgram | Fon
