"""What each key does to the line that INPUT or EDIT is editing on the drawn console."""

from psioncrib.keys import Code


def apply_key(text: bytes, at: int, code: int, max_length: int) -> tuple[bytes, int]:
    """Return the text and the cursor's index after the key `code`."""
    if code == Code.ESC:
        return b"", 0
    if code == Code.BACKSPACE:
        return (text[: at - 1] + text[at:], at - 1) if at else (text, at)
    if code == Code.DELETE:
        return text[:at] + text[at + 1 :], at
    # Only the low byte counts, so Menu types a quotation mark.
    if code & 0xFF >= Code.SPACE and len(text) < max_length:
        return text[:at] + bytes([code & 0xFF]) + text[at:], at + 1
    moves: dict[int, int] = {Code.LEFT: at - 1, Code.RIGHT: at + 1, Code.HOME: 0, Code.END: 255}
    return text, min(max(moves.get(code, at), 0), len(text))
