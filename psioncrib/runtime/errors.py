"""OPL's numbered errors, and the two other ways in which a program ends early."""

from enum import IntEnum

from psioncrib.errors import PsioncribError
from psioncrib.machines import Machine


class Err(IntEnum):
    """The error numbers that the runtime itself raises."""

    GENERAL = -1
    ARGUMENTS = -2
    NOT_SUPPORTED = -4
    UNDERFLOW = -5
    OVERFLOW = -6
    RANGE = -7
    DIVIDE_BY_ZERO = -8
    IN_USE = -9
    NO_MEMORY = -10
    NO_SEMAPHORES = -12
    RESOURCE_OPEN = -14
    NOT_OPEN = -15
    NO_RECEIVER = -17
    NO_FILE_SYSTEM = -19
    NO_FONT = -21
    TOO_WIDE = -22
    TOO_MANY_ITEMS = -23
    EXISTS = -32
    NO_FILE = -33
    WRITE_FAILED = -34
    READ_FAILED = -35
    END_OF_FILE = -36
    DISK_FULL = -37
    BAD_NAME = -38
    ACCESS_DENIED = -39
    LOCKED = -40
    NO_DEVICE = -41
    NO_FOLDER = -42
    RECORD_TOO_LARGE = -43
    READ_ONLY = -44
    BAD_REQUEST = -45
    PENDING = -46
    CANCELLED = -48
    NOT_READY = -62
    WRITE_PROTECTED = -65
    WRONG_FILE_TYPE = -69
    NO_QUOTE = -70
    UNEXPECTED_NAME = -72
    NAME_TOO_LONG = -73
    BAD_NUMBER = -76
    ILLEGAL_CHARACTER = -78
    FUNCTION_ARGUMENTS = -79
    TYPE_MISMATCH = -80
    STRUCTURE = -85
    SYNTAX = -87
    BRACKETS = -88
    ILLEGAL_OPCODE = -96
    ARGUMENT_COUNT = -97
    NO_EXTERNAL = -98
    NO_PROCEDURE = -99
    NO_FIELD = -100
    ALREADY_OPEN = -101
    FILE_NOT_OPEN = -102
    RECORD_TOO_BIG = -103
    MODULE_LOADED = -104
    TOO_MANY_MODULES = -105
    NO_MODULE = -106
    TRANSLATOR_VERSION = -107
    MODULE_NOT_LOADED = -108
    BAD_FILE_TYPE = -109
    TYPE_VIOLATION = -110
    SUBSCRIPT = -111
    STRING_TOO_LONG = -112
    DEVICE_OPEN = -113
    ESCAPE = -114
    TOO_MANY_DRAWABLES = -117
    DRAWABLE_NOT_OPEN = -118
    NOT_A_WINDOW = -119


class OplError(Exception):
    """An error that ONERR and TRAP catch. `name` is a procedure or external that was not found.

    `detail` is an explanation for standard error, which the real machine does not give.
    """

    def __init__(self, code: int, name: str = "", *, detail: str = "") -> None:
        self.code = int(code)
        self.name = name
        self.detail = detail


class PanicError(PsioncribError):
    """The program did something for which the real system kills it. ONERR cannot catch this."""


class Stop(BaseException):
    """A normal early end: STOP, Psion-Esc, or a process that kills itself."""


# Each key is the number of its first text, and the numbers go down from there.
_TEXTS = {
    -1: """General failure; Invalid arguments; O/S error; Service not supported; Underflow;
        Overflow; Out of range; Divide by zero; In use; No system memory; Segment table full;
        Semaphore table full; Too many processes; Resource already open; Resource not open;
        Invalid image/device file; No receiver; Device table full; File system not found;
        Failed to start; Font not loaded; Too wide; Too many items;
        Batteries too low for digital audio; Batteries too low to write to Flash""",
    -32: """File already exists; File does not exist; Write failed; Read failed; End of file;
        Disk full; Invalid name; Access denied; File or device in use; Device does not exist;
        Directory does not exist; Record too large; Read only file; Invalid i/o request;
        I/O operation pending; Invalid volume; I/O cancelled; ; Disconnected; Connected;
        Too many retries; Line failure; Inactivity timeout; Incorrect parity; Serial frame;
        Serial overrun; Cannot connect to remote modem; Remote modem busy;
        No answer from remote modem; Number is black listed; Not ready; Unknown media;
        Root directory full; Write protected; Media is corrupt; User abandoned;
        Erase pack failure; Wrong file type""",
    -70: """Missing "; String too long; Unexpected name; Name too long;
        Logical device must be A-D; Bad field name; Bad number; Syntax error; Illegal character;
        Function argument error; Type mismatch; Missing label; Duplicate name; Declaration error;
        Bad array size; Structure fault; Missing endp; Syntax Error; Mismatched ( or );
        Bad field list; Too complex; Missing ,; Variables too large; Bad assignment;
        Bad array index; Inconsistent procedure arguments; Illegal Opcode;
        Wrong number of arguments; Undefined externals; Procedure not found; Field not found;
        File already open; File not open; Record too big; Module already loaded;
        Maximum modules loaded; Module does not exist; Incompatible translator version;
        Module not loaded; Bad file type; Type violation; Subscript or dimension error;
        String too long; Device already open; Escape key pressed; Incompatible runtime version;
        ODB file(s) not closed; Maximum drawables open; Drawable not open; Invalid window;
        Screen access denied""",
}
_TEXT_BY_CODE = {
    first - step: text.strip()
    for first, run in _TEXTS.items()
    for step, text in enumerate(run.split(";"))
}


def error_code(number: int) -> int:
    """Return `number` as one signed byte, which is all that an error has."""
    return (number + 0x80 & 0xFF) - 0x80


def error_text(number: int, machine: Machine) -> str:
    """Return an error's text as ERR$ gives it."""
    code = error_code(number)
    text = dict(machine.error_texts).get(code, _TEXT_BY_CODE.get(code))
    return f"Unknown error[{code}]" if text is None else text
