"""Letter case as the ROM has it, and matching with wildcards."""

from psioncrib.formats.common import ENCODING

_SMALL = "abcdefghijklmnopqrstuvwxyzçüéâäàåêëèïîìæôöòûùøáíóúñãðõþý".encode(ENCODING)
_CAPITAL = _SMALL.decode(ENCODING).upper().encode(ENCODING)
UPPER = bytes.maketrans(_SMALL + "ÿªº".encode(ENCODING), _CAPITAL + b"YAO")
LOWER = bytes.maketrans(_CAPITAL, _SMALL)
# For comparing: without case or accents
_UNFOLDED = "ªºð".encode(ENCODING)
FOLD = bytes(code if code in _UNFOLDED else UPPER[code] for code in range(256)).translate(
    bytes.maketrans("ÇÜÉÂÄÀÅÊËÈÏÎÌÔÖÒÛÙÁÍÓÚÑÃÕÝ".encode(ENCODING), b"CUEAAAAEEEIIIOOOUUAIOUNAOY")
)


def decode(text: bytes) -> str:
    return text.decode(ENCODING)


def c_text(text: bytes) -> str:
    """As the system takes a string, which a zero ends."""
    return decode(text.partition(b"\0")[0])


def encode(text: str) -> bytes:
    return text.encode(ENCODING, "replace")


def matches(text: bytes, pattern: bytes) -> bool:
    """The whole text, with `*` and `?`. Unlike a regular expression, this cannot take for ever."""
    at = step = 0
    retry: tuple[int, int] | None = None  # After the last star, and where the text was then
    while at < len(text):
        wanted = pattern[step : step + 1]
        if wanted == b"*":
            step += 1
            retry = step, at
        elif wanted in (b"?", text[at : at + 1]):
            step, at = step + 1, at + 1
        elif retry:
            step, at = retry = retry[0], retry[1] + 1
        else:
            return False
    return not pattern[step:].strip(b"*")
