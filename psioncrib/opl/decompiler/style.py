"""Has flags written in hex and keys as characters, as the manuals write them."""

from psioncrib.opl import syntax as ast


def style(node: ast.Expression, way: str) -> None:
    node = node.operand if isinstance(node, ast.Unary) else node
    if isinstance(node, ast.Constant) and isinstance(node.value, int) and node.value > 15:
        letter = node.value < 128 and chr(node.value).isalpha()
        node.style = "hex" if way == "hex" else "character" if letter else "plain"


def style_arguments(keyword: str, arguments: list[ast.Expression]) -> None:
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
