"""The file that an ICON line names."""

from psioncrib.errors import PsioncribError

_PNG = b"\x89PNG"


def check_icon(name: str, data: bytes) -> bytes:
    if name.lower().endswith(".png") and not data.startswith(_PNG):
        raise PsioncribError(f"{name}: not a readable PNG file")
    return data


def as_pic(icon: bytes, *, grey: bool) -> bytes:
    """A PNG is made into a PIC, and anything else is left as it is."""
    if not icon.startswith(_PNG):
        return icon
    from psioncrib.formats.png import pic_from_png  # Pillow is slow to import.

    return pic_from_png(icon, grey=grey)
