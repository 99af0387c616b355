"""Makes text from outside safe to show."""


def printable(text: str, keep: str = "") -> str:
    r"""Spell out whatever a terminal might obey or hide: ESC becomes `\x1b`.

    The characters in `keep`, such as newlines and tabs, stay as they are.
    """
    if text.isprintable():
        return text
    return "".join(char if char in keep or _shows(char) else _escape(char) for char in text)


def _shows(char: str) -> bool:
    # Code page 850's no-break space is harmless, though Python calls it unprintable.
    return char.isprintable() or char == "\xa0"


def _escape(char: str) -> str:
    code = ord(char)
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"
