"""The one list of the system's services, devices and objects, and of which of them `run` has.

The runtime answers by it, `dump` finds a program's needs by it, and docs/services.md is made from
it. It is only data, so that `dump` need not import the runtime.
"""

import re
from enum import Enum
from functools import cache
from typing import NamedTuple
from zlib import crc32

WINDOW_SERVER = 0x8D
REPLY = 0x8000  # A call of the window server has this bit set if it waits for an answer.
_INTERRUPTS_WITH_FUNCTIONS = {*range(0x8F), 0xD6, 0xD8}


class Level(Enum):
    """How far a service is supported."""

    WORKS = "works"
    NO_EFFECT = "no effect"  # It succeeds, and there is nothing here for it to change.
    LACKING = "lacking"


class ServiceGroup(NamedTuple):
    """One row of the list: some services of one purpose."""

    subject: str
    spelling: str  # The numbers as the list gives them.
    numbers: tuple[int, ...]
    purpose: str
    level: Level
    since_3a: bool  # Whether the Series 3 lacks them.
    error: int  # What a lacking service fails with.


# Under each subject, a row has numbers as CALL takes them, any marks, and the purpose.
# "A-B" is a range. The marks are "3a", "no effect", and for what is lacking its error.
_SERVICES = """
# Memory
0080 0C80           |    | The free memory, and the size of the RAM disk
0180-0B80 0D80      |    | Named segments: making, finding, sizing, copying and locking them
0081-0481 0681      |    | The heap
0581                | no effect | The heap's granularity
078B                |    | The kernel's clock, time to switch off, and processes' states and names
8F                  | no effect | The kernel's data segment

# Processes
0088-0388 0A88-0C88 1088 2D8B | | Finding processes, and their names, owners and priorities
0688-0988 0D88 90   |    | Suspending, ending or panicking the program itself
0E88 128B 138B      | no effect | A message on termination; counting as active or not
91 92 DC            |    | Copying within the program's memory; reading other processes' names
0082-0582           |    | Semaphores
0083-0783           |    | Messages from the program to itself; asking for text to Bring
0883-0A83 1A86 1B86 |    | Watching for the end of a process
0187                | -33 | Starting another program
0488 0588           | -4 | Making a process or a task

# Libraries and objects
0284-0784           |    | Finding the ROM's libraries; making and destroying objects
CF D9               |    | Calling a method, as SEND does
0084 0984 0A84      | -33 | Loading a library of machine code

# Devices and I/O
0085 0086-0286 0586-0A86 1086-1386 1986 | | The IO keywords under other numbers, and signals
0885-0A85           |    | Listing the device drivers
0685 0785           | -33 | Loading a device driver
1E86-2086           | 3a | Playing a sound file
2186 2286           | 3a -4 | Recording sound
2386                | 3a no effect | Cancelling a recording

# Files
0287-0587 1087 1187 038B | | Parsing names; the current path, and a folder's parent or child
0687 0787 0C87 0D87 |    | Deleting, renaming, making a folder, and opening a new unique file
0887-0B87 1387 1487 |    | The status of a file, drive or node; a file's attributes and date
1587                | 3a | The kind of pack in a slot
0087 1287           | no effect | Connecting to the file server, and the initial path
1687                | 3a -4 | Reading a drive's raw bytes
0E87 0F87           | -4 | Attaching or detaching a filing system

# Data files
00D8-02D8 05D8-07D8 0AD8 | | Opening, closing, flushing, compressing, copying and measuring
04D8 0BD8-16D8      |    | Reading, finding, counting, appending, updating and erasing records
08D8 09D8 17D8 18D8 |    | The extended header and the descriptive record
03D8                | no effect | Emptying the buffer

# Time
0089 0189 0C89      |    | Sleeping
0289 0389           |    | Reading the clock, and setting it for the run
0489-0B89 0D89 1C8B 1D8B | | Dates, week numbers, names of days and months, suffixes, am and pm
0E89 0F89           | 3a | Short names of days and months

# Numbers and text
008A-0A8A           |    | Numbers to and from text, and formatting a list of arguments
008C-0D8C C1-CE     |    | Arithmetic, functions and conversions of reals
BB-C0 048B 298B     |    | Arithmetic of longs, a random long, and a CRC
93-A0               |    | The classes and cases of characters
A1-BA DB            |    | Copying, comparing, searching and checking buffers and C strings
D5                  |    | Calling a service by its number, as OS does
D4                  | no effect | The dummy service

# The system and its settings
008B-028B 0D8B 0E8B 1B8B 2A8B | | Versions, screen type, memory, language and the command line
058B 1E8B           |    | Country data
068B 148B           |    | The texts of errors, and the system's other texts
098B 0A8B 158B 168B |    | The notifier's alerts, and the notify state
0F8B-118B           |    | Sound flags and the buzzer
178B 188B           |    | The time before switching off
388B 398B           | 3a | Switching off while on the mains
328B 378B           | no effect | Putting off switching off; switch-on events
218B-288B           |    | Environment variables, which are kept on drive M
2E8B-318B           |    | The system password, which is never asked for
348B-368B           |    | Encrypting and decrypting with a password

# Hardware
118E 1B8E 1C8E 1F8B 208B | | The batteries and their type
228E                | 3a | The batteries' history
128E 138E 1E8E-208E |    | The contrast and the backlight, neither of which shows
148E                |    | Switching off
1886                |    | The modifier keys that are held
288E                | 3a | All the keys that are held
168E 1D8E           | no effect | Leaving the PC's emulator; measuring the batteries now

# The window server: windows
8E8D 9A8D 128D 178D 1B8D C28D 258D | | A window's place, size, visibility and order
1C8D 348D           |    | Scrolling a window
008D 108D 158D 368D 378D | | Drawing unseen, and then showing it
04D6 0AD6           |    | Showing what has been drawn
168D 388D           | no effect | Validating a window
4F8D 508D 528D      |    | Showing, hiding and updating the status window
6B8D F08D F78D F88D | 3a | The status window's type, place and diamond list
D58D DE8D           |    | The busy message and the information message
F58D F68D           | 3a | The sprite
AA8D 148D 0D8D      | -4 | Windows other than OPL's own
BD8D 3E8D           | -4 | A window's animated background
D38D 548D           | -4 | Clocks other than gCLOCK's

# The window server: pictures, fonts and drawing
AE8D B38D B98D C38D 9F8D 0ED6 | | Loading, making, saving and peeking bitmaps, and the screen
E78D-EA8D           | 3a | Opening a picture file; loading, drawing and measuring its bitmaps
B08D 0BD6 0CD6 12D6 |    | Loading a font, its sizes, and the widths of text
FF8D                | 3a | Saving several bitmaps to one file; checksums; the server's features
E68D                | 3a | Loading one font of a collection
11D6                |    | Counting the characters that fit a width
5F8D                |    | The offset in the next picture or font file
038D 228D A38D 248D |    | Graphics contexts: modes, style, font, grey and double size
278D 208D 318D 3A8D 4C8D 498D 4A8D 608D | | Lines, boxes, fills, borders and buttons
7A8D-7C8D 7E8D      | 3a | Shaded objects, borders and buttons
1E8D 218D 298D      |    | Copies and patterns
288D AC8D 2D8D 4B8D |    | Text
118D                |    | Freeing a bitmap, file, font, context or sprite

# The window server: clients and keys
198D 8C8D D98D      |    | Going to the front or back, and the list of clients
C58D C68D           |    | Capturing a key
DB8D                |    | Reading a command, as GETCMD$ does
F18D                | 3a | Whether the program runs in Series 3 compatibility mode
0DD6                |    | How the server reports errors
8A8D 8B8D 478D 488D D88D | no effect | Computing, being system modal, and the server's flags
4D8D CE8D E18D-E48D 568D 578D 518D | no effect | The pause, task and status keys; switch-on events
6C8D EE8D           | 3a no effect | All switch-on events; letting the server set the priority
DA8D                | -33 | Sending a command to another program
"""

DEVICES = {
    "FIL": "files",
    "TXT": "text files",
    "TIM": "a timer",
    "SND": "tunes and dialling tones",
    "FRC": "the free-running counter",
    "ALM": "an alarm, which rings, shows its message in a corner, and ends with the run",
}
# Opening one of these fails as on a machine with nothing plugged in.
LACKING_DEVICES = {
    "TTY": "the serial port",
    "PAR": "the parallel port",
    "WLD": "the World database",
    "XMD": "the XMODEM driver",
    "YMD": "the YMODEM driver",
}

OPL, OLIB = "OPL.DYL", "OLIB.DYL"
# FINDLIB finds these. The Series 3 has only the first four.
ROM_LIBRARIES = (OPL, OLIB, "FORM.DYL", "HWIM.DYL", "XADD.DYL", "OPLTS3.DYL")
SERIES_3_LIBRARIES = ROM_LIBRARIES[:4]
# These are the classes that NEWOBJH can make, by library and number.
CLASSES = {
    (OLIB, 3): "VAFLAT, an array of records of one length",
    (OLIB, 5): "VASEG, the same in segments",
    (OLIB, 6): "VASTR, an array of C strings",
    (OLIB, 7): "VAXVAR, an array of records of any length",
    (OLIB, 8): "VAXVARS, the same in segments",
    (OPL, 1): "The translator, whose method 1 translates an expression",
    (OPL, 2): "The runtime, whose method 1 evaluates that, in radians or degrees",
}
# These are the methods of the system's own objects, by the address of the object's handle.
SYSTEM_METHODS = {
    (0x36, 10): "Sets a line of the dialog being built: its choices, text or file name",
    (0x38, 23): "Gives the key that closed the last dialog or menu",
    (0x38, 26): "Shows help",
    (0x38, 27): "Names the help file",
}

# These are the lengths and CRCs of Psion's patch for a leak in the Series 3's MENU.
MENU_PATCH = {28: 0x838A6577, 25: 0x7F863B54}
# This matches machine code that calls one service: MOV AH; INT; JC over XOR AX,AX; RETF.
ONE_SERVICE = re.compile(
    rb"(?s)(?:\xb4(?P<ah>.))?\xcd(?P<interrupt>.)(?P<zero>\x72\x02[\x31\x33]\xc0)?\xcb"
)


def is_menu_patch(code: bytes) -> bool:
    """Return whether machine code starts with Psion's patch for MENU."""
    return any(crc32(code[:length]) == crc for length, crc in MENU_PATCH.items())


def has_functions(interrupt: int) -> bool:
    """Return whether AH chooses among several services of this interrupt."""
    return interrupt in _INTERRUPTS_WITH_FUNCTIONS


def service_number(interrupt: int, ax: int) -> int:
    """Return the number by which CALL would reach what this interrupt does with this AX."""
    return interrupt | ax & 0xFF00 if has_functions(interrupt) else interrupt


def service_key(number: int) -> int:
    """Return a service's number without the window server's reply bit, which is optional."""
    return number & ~REPLY if number & 0xFF == WINDOW_SERVER else number


def find_service(number: int) -> ServiceGroup | None:
    return services_by_key().get(service_key(number))


def describe_service(number: int) -> str:
    """Return words such as "system service $0187 (starting another program)"."""
    group = find_service(number)
    purpose = f" ({group.purpose[0].lower()}{group.purpose[1:]})" if group else ""
    return f"system service ${number:04X}{purpose}"


@cache
def services_by_key() -> dict[int, ServiceGroup]:
    return {service_key(number): group for group in service_groups() for number in group.numbers}


@cache
def service_groups() -> list[ServiceGroup]:
    groups = []
    for section in _SERVICES.split("\n# ")[1:]:
        subject, *rows = section.strip().splitlines()
        groups += [_parse_row(subject, row) for row in rows]
    return groups


def _parse_row(subject: str, row: str) -> ServiceGroup:
    spelling, marks, purpose = (part.strip() for part in row.split("|"))
    numbers: list[int] = []
    for word in spelling.split():
        first, _, last = word.partition("-")
        step = 0x100 if len(first) > 2 else 1
        numbers += range(int(first, 16), int(last or first, 16) + 1, step)
    since_3a = marks.startswith("3a")
    marks = marks.removeprefix("3a").strip()
    if marks.startswith("-"):
        level, error = Level.LACKING, int(marks)
    else:
        level, error = Level(marks or "works"), 0
    return ServiceGroup(subject, spelling, tuple(numbers), purpose, level, since_3a, error)
