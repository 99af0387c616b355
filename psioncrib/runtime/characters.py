"""Letter case as the ROM has it, and matching with wildcards."""

from psioncrib.formats.common import ENCODING

_SMALL = "abcdefghijklmnopqrstuvwxyzçüéâäàåêëèïîìæôöòûùøáíóúñãðõþý".encode(ENCODING)
_CAPITAL = _SMALL.decode(ENCODING).upper().encode(ENCODING)
UPPER = bytes.maketrans(_SMALL + "ÿªº".encode(ENCODING), _CAPITAL + b"YAO")
LOWER = bytes.maketrans(_CAPITAL, _SMALL)
# FOLD removes case and accents, for comparing text.
_UNFOLDED = "ªºð".encode(ENCODING)
FOLD = bytes(code if code in _UNFOLDED else UPPER[code] for code in range(256)).translate(
    bytes.maketrans("ÇÜÉÂÄÀÅÊËÈÏÎÌÔÖÒÛÙÁÍÓÚÑÃÕÝ".encode(ENCODING), b"CUEAAAAEEEIIIOOOUUAIOUNAOY")
)


def decode(text: bytes) -> str:
    return text.decode(ENCODING)


def c_text(text: bytes) -> str:
    """Decode text up to its first zero byte, as the system reads a string."""
    return decode(text.partition(b"\0")[0])


def encode(text: str) -> bytes:
    return text.encode(ENCODING, "replace")


def matches(text: bytes, pattern: bytes) -> bool:
    """Return whether all of `text` fits a pattern with `*` and `?`.

    A regular expression could take exponential time on a pattern with many stars.
    """
    at = step = 0
    # After a star, this has the places in the pattern and the text from which to try again.
    retry: tuple[int, int] | None = None
    while at < len(text):
        wanted = pattern[step : step + 1]
        if wanted == b"*":
            step += 1
            retry = step, at
        elif wanted in (b"?", text[at : at + 1]):
            step, at = step + 1, at + 1
        elif retry:
            retry = retry[0], retry[1] + 1  # The star takes one more character.
            step, at = retry
        else:
            return False
    return not pattern[step:].strip(b"*")
