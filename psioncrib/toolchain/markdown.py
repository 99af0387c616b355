"""Escapes text, so that Markdown shows it as it is."""

import re


def escaped(words: str) -> str:
    """Return the text of a whole line or table cell, with its special characters escaped."""
    return escape_line_start(escape_inline(words))


def escape_inline(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&#]", r"\\\g<0>", words)


def escape_line_start(line: str) -> str:
    """Escape whatever would make a list item of the line, or a heading of the one before."""
    return re.sub(r"^([-+=])|^(\d+)([.)])", r"\2\\\1\3", line)
