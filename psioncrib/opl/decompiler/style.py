"""Marks flags to be written in hex and keys as characters, as the manuals write them."""

from psioncrib.opl import syntax as ast


def style(node: ast.Expression, way: str) -> None:
    """Mark an integer constant above 15 to be written in `way`: "hex" or "character"."""
    node = node.operand if isinstance(node, ast.Unary) else node
    if isinstance(node, ast.Constant) and isinstance(node.value, int) and node.value > 15:
        if way == "hex":
            node.style = "hex"
        elif node.value < 128 and chr(node.value).isalpha():
            node.style = "character"
        else:
            node.style = "plain"


def style_arguments(keyword: str, arguments: list[ast.Expression]) -> None:
    """Mark the arguments of a keyword that are flags or keys."""
    if keyword == "mCARD":
        for key in arguments[2::2]:
            style(key, "character")
    elif keyword == "dBUTTONS":
        for key in arguments[1::2]:
            style(key, "character")
    elif keyword in ("dTEXT", "dFILE", "IOOPEN"):
        style(arguments[-1], "hex")
    elif keyword in ("CALL", "OS", "gBORDER"):
        style(arguments[0], "hex")
