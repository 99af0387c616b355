"""Checks the file that an ICON line names, and converts it."""

from psioncrib.errors import PsioncribError

PNG_SIGNATURE = b"\x89PNG"


def check_icon(name: str, data: bytes) -> bytes:
    """Return an icon file's bytes, or raise if it is named as a PNG and is not one."""
    if name.lower().endswith(".png") and not data.startswith(PNG_SIGNATURE):
        raise PsioncribError(f"{name}: not a readable PNG file")
    return data


def as_pic(icon: bytes, *, grey: bool) -> bytes:
    """Convert a PNG to a PIC, and return anything else as it is."""
    if not icon.startswith(PNG_SIGNATURE):
        return icon
    from psioncrib.formats.png import pic_from_png  # Pillow is slow to import.

    return pic_from_png(icon, grey=grey)
