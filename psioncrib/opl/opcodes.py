"""The one table of Q-code opcodes, which drives decoding, listing, decompiling and translating.

A row is `code name <operands> arguments -> result flags`.

- A name with capitals before any dot is an OPL keyword; the others are mnemonics.
- `T` in a name makes four rows with consecutive codes, for int, long, real and str. `N` makes
  three, for the numeric types.
- Operands follow the opcode in the code: numbers (`i8 i16 i32 f64`), `text`, frame offsets
  (`var slot proc`), jumps (`rel table`), a logical `file` and its `fields`, a calculator `mem`,
  a `call`'s argument count and suffix, and `q`, a qualifier that chooses between forms.
- Arguments are in source order. `uint` is an int reached by the unsigned casts, `ref.` a variable,
  `addr.` a variable's address or `#expression`, and `[]` an array. ON and OFF push nothing.
- Forms are `qualifier: arguments`, split by `|`. Each `/ more` gives the next qualifier, and
  `(more)` gives every qualifier in a range.
- Flags: `!` can be trapped; `@` lists the only machines that know it, or with `s3<=` the highest
  qualifier that the Series 3 knows.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from psioncrib.machines import MACHINES, S3A, Machine

TYPES = ("int", "long", "real", "str")  # In the order of their type bytes, and of promotion.
SUFFIXES = {"int": "%", "long": "&", "real": "", "str": "$"}
SIZES = {"int": 2, "long": 4, "real": 8}
SWITCHES = ("ON", "OFF")
PREFIXES = (0x57, 0xED, 0xFF)  # These opcodes take a second byte.
_SUFFIX_TYPES = {suffix: type_ for type_, suffix in SUFFIXES.items()}


def type_of(name: str) -> str:
    """Return the type that a name's suffix gives it."""
    return _SUFFIX_TYPES.get(name[-1:], "real")


class Target(StrEnum):
    """A dialect of OPL. The Series 3c, 3mx and Siena use the Series 3a's."""

    S3 = "s3"
    S3A = "s3a"
    WORKABOUT = "workabout"

    @property
    def machine(self) -> Machine:
        """The machine whose version number and icons this translator writes."""
        return MACHINES.get(self, S3A)


_SERIES_3 = """
00 load.T <var> -> T
04 ref.T <var> -> ref.T
08 xload.T <slot> -> T
0C xref.T <slot> -> ref.T
10 loadel.T <var> int -> T
14 refel.T <var> int -> ref.T
18 xloadel.T <slot> int -> T
1C xrefel.T <slot> int -> ref.T
20 loadfield.T <file> str -> T
24 reffield.T <file> str -> ref.T
F6 loadmem <mem> -> real
F7 refmem <mem> -> ref.real
84 store.T ref.T T
80 drop.T T

4F const.int8 <i8> -> int
28 const.int <i16> -> int
5F const.long8 <i8> -> long
63 const.long16 <i16> -> long
29 const.long <i32> -> long
2A const.real <f64> -> real
2B const.str <text> -> str

30 lt.T T T -> int
34 le.T T T -> int
38 gt.T T T -> int
3C ge.T T T -> int
40 eq.T T T -> int
44 ne.T T T -> int
48 add.T T T -> T
4C sub.N N N -> N
50 mul.N N N -> N
54 div.N N N -> N
58 pow.N N N -> N
5C AND.int int int -> int
5D AND.long long long -> long
5E AND.real real real -> int
60 OR.int int int -> int
61 OR.long long long -> long
62 OR.real real real -> int
64 NOT.int int -> int
65 NOT.long long -> long
66 NOT.real real -> int
68 neg.N N -> N
6C pct.lt real real -> real
6D pct.gt real real -> real
6E pct.add real real -> real
6F pct.sub real real -> real
70 pct.mul real real -> real
71 pct.div real real -> real

78 cast.long.int long -> int
79 cast.real.int real -> int
7A cast.real.long real -> long
7B cast.int.long int -> long
7C cast.int.real int -> real
7D cast.long.real long -> real
7E cast.long.uint long -> uint
7F cast.real.uint real -> uint

53 callproc <proc> -> any
6B callname <call> str -> any
5B jumpfalse <rel> int
BF GOTO <rel>
AB VECTOR <table> int
B1 ONERR <rel>
74 RETURN.empty.T
C0 RETURN any
B8 RAISE int
BB STOP
BC TRAP
AE LOADM str !
C1 UNLOADM str !

88 PRINT.T T
90 PRINT.comma
92 PRINT.newline
8C LPRINT.T T
91 LPRINT.comma
93 LPRINT.newline
D4 gPRINT.T T
D8 gPRINT.comma
94 INPUT.T ref.T !
C2 EDIT ref.str !
9E AT int*2
A0 BEEP int*2
A2 CLS
A6 CURSOR <q> 0: OFF | 1: ON | 2: int / int*3 / int s3<=3
A9 ESCAPE <q> 0: OFF | 1: ON
AD LCLOSE !
AF LOPEN str !
B2 OFF
B3 OFF.timed int
B5 PAUSE int
B9 RANDOMIZE long
C3 SCREEN int*2
E7 SCREEN.at int*4
570A GET -> int
5713 KEY -> int
5722 KMOD -> int
5723 KEYA addr.int*2 -> int
5724 KEYC addr.int -> int
57C7 GET$ -> str
57C9 KEY$ -> str
5707 ERR -> int
57C4 ERR$ int -> str

A5 CREATE <file fields> str !
B4 OPEN <file fields> str !
C4 OPENR <file fields> str !
BE USE <file> !
9D APPEND !
9F BACK !
A1 CLOSE !
A8 ERASE !
AA FIRST !
AC LAST !
B0 NEXT !
B6 POSITION int !
BD UPDATE !
5703 COUNT -> int
5706 EOF -> int
5709 FIND str -> int
571A POS -> int
571B RECSIZE -> int
5744 SPACE -> long
A3 COMPRESS str*2 !
A4 COPY str*2 !
A7 DELETE str !
BA RENAME str*2 !
F8 MKDIR str !
F9 RMDIR str !
FA SETPATH str
5708 EXIST str -> int
57C3 DIR$ str -> str
57D7 PARSE$ str*2 addr.int -> str

B7 IOSIGNAL
E8 IOWAITSTAT addr.int
E9 IOYIELD
570B IOA int*2 addr.int addr.any*2 -> int
570C IOW int*2 addr.any*2 -> int
570D IOOPEN addr.int str int -> int
5725 IOOPEN.addr addr.int int*2 -> int
570E IOWRITE int uint int -> int
570F IOREAD int uint int -> int
5710 IOCLOSE int -> int
5711 IOWAIT -> int
5721 IOSEEK int*2 addr.long -> int

98 POKEW uint int
99 POKEL uint long
9A POKEF uint real
9B POKE$ uint str
9C POKEB uint int
5718 PEEKB uint -> int
5719 PEEKW uint -> int
5743 PEEKL uint -> long
578B PEEKF uint -> real
57CF PEEK$ uint -> str
5700 ADDR ref.num -> int
571F ADDR.str ref.str -> int
5702 CALL <q> 1..6: int (int) -> int
5735 OS <q> 1..3: int (int) -> int
571D USR uint*5 -> int
57D4 USR$ uint*5 -> str

C5 gSAVEBIT <q> 0: str / int*2 !
C6 gCLOSE int !
C7 gUSE int !
C8 gSETWIN <q> 2: int*2 | 4: int*4
C9 gVISIBLE <q> 0: OFF | 1: ON
CA gFONT int !
CB gUNLOADFONT int !
CC gGMODE int
CD gTMODE int
CE gSTYLE int
CF gORDER int*2
D0 gINFO addr.int[]
D1 gCLS
D2 gAT int*2
D3 gMOVE int*2
D9 gPRINTB <q> 1..5: str int (int)
DA gLINEBY int*2
DB gBOX int*2
DE gPOLY addr.int[]
DF gFILL int*3
E0 gPATT int*4 !
E1 gCOPY int*6 !
E2 gSCROLL <q> 2: int*2 | 6: int*6
E3 gUPDATE <q> 0: OFF | 1: ON | 255:
E5 gLINETO int*2
E6 gPEEKLINE int*3 addr.int[] int
F2 gINVERT int*2
F3 gXPRINT str int
F4 gBORDER <q> 1: int | 3: int*3
F5 gCLOCK <q> 0: OFF | 1: ON / int / int / str / int / int s3<=3
FC gIPRINT <q> 0: str / int
5726 gCREATE int*5 -> int
5727 gCREATEBIT int*2 -> int
5728 gLOADBIT <q> 1..3: str (int) -> int
5729 gLOADFONT str -> int
572A gRANK -> int
572B gIDENTITY -> int
572C gX -> int
572D gY -> int
572E gWIDTH -> int
572F gHEIGHT -> int
5730 gORIGINX -> int
5731 gORIGINY -> int
5732 gTWIDTH str -> int
5733 gPRINTCLIP str int -> int

E4 GETEVENT addr.int[]
5734 TESTEVENT -> int
57D5 GETCMD$ -> str
57D6 CMD$ int -> str
EE SETNAME str
EF STATUSWIN <q> 0: OFF | 1: ON / int s3<=1
F0 BUSY <q> 0: OFF | 1: str / int / int
F1 LOCK <q> 0: OFF | 1: ON
EA mINIT
EB mCARD <q> 1..8: str str int (str int) s3<=6
5736 MENU -> int
EC dINIT <q> 0: / str
ED00 dTEXT <q> 0: str*2 / int
ED01 dCHOICE ref.int str*2
ED02 dLONG ref.long str long*2
ED03 dFLOAT ref.real str real*2
ED04 dTIME ref.long str int long*2
ED05 dDATE ref.long str long*2
ED06 dEDIT ref.str str
ED07 dEDIT.width ref.str str int
ED08 dXINPUT ref.str str
ED09 dFILE ref.str str int
ED0A dBUTTONS <q> 1..3: str int (str int)
ED0B dPOSITION int*2
5737 DIALOG -> int
5738 ALERT <q> 1..5: str (str) -> int

FB SECSTODATE long addr.int*7
5704 DAY -> int
5705 DOW int*3 -> int
5712 HOUR -> int
5716 MINUTE -> int
5717 MONTH -> int
571C SECOND -> int
571E YEAR -> int
5720 WEEK int*3 -> int
5740 DAYS int*3 -> long
5745 DATETOSECS int*6 -> long
57C1 DATIM$ -> str
57C2 DAYNAME$ int -> str
57CD MONTH$ int -> str

5741 IABS long -> long
5742 INT real -> long
5780 ABS real -> real
5781 ACOS real -> real
5782 ASIN real -> real
5783 ATAN real -> real
5784 COS real -> real
5785 DEG real -> real
5786 EXP real -> real
5787 FLT long -> real
5788 INTF real -> real
5789 LN real -> real
578A LOG real -> real
578C PI -> real
578D RAD real -> real
578E RND -> real
578F SIN real -> real
5790 SQR real -> real
5791 TAN real -> real
5793 MAX <q> 0: ref.real[] int | 1..255: real (real) -> real
5794 MEAN <q> 0: ref.real[] int | 1..255: real (real) -> real
5795 MIN <q> 0: ref.real[] int | 1..255: real (real) -> real
5796 STD <q> 0: ref.real[] int | 1..255: real (real) -> real
5797 SUM <q> 0: ref.real[] int | 1..255: real (real) -> real
5798 VAR <q> 0: ref.real[] int | 1..255: real (real) -> real

5701 ASC str -> int
5714 LEN str -> int
5715 LOC str*2 -> int
5792 VAL str -> real
5799 EVAL str -> real
57C0 CHR$ int -> str
57C5 FIX$ real int*2 -> str
57C6 GEN$ real int -> str
57C8 HEX$ long -> str
57CA LEFT$ str int -> str
57CB LOWER$ str -> str
57CC MID$ str int*2 -> str
57CE NUM$ real int -> str
57D0 REPT$ str int -> str
57D1 RIGHT$ str int -> str
57D2 SCI$ real int*2 -> str
57D3 UPPER$ str -> str
"""

_SERIES_3A = """
5739 gCREATE.grey int*6 -> int
FF00 gGREY int
FF01 DEFAULTWIN int
FF04 FONT int*2
FF05 STYLE int
FF0F gBUTTON str int*4
FF10 gXBORDER <q> 2: int*2 | 4: int*4
FF11 gDRAWOBJECT int*4
FF14 SCREENINFO addr.int[]
573A MENU.init addr.int -> int
5753 STATWININFO int addr.int -> int
FF02 DIAMINIT <q> 0: | 1..255: int (str) @s3a
FF03 DIAMPOS int @s3a
FF17 dINITS <q> 0: / str @workabout

573B CREATESPRITE -> int
FF06 USESPRITE int
FF07 APPENDSPRITE <q> 0: int ref.str[] / int*2
FF08 DRAWSPRITE int*2
FF09 CHANGESPRITE <q> 0: int*2 ref.str[] / int*2
FF0A POSSPRITE int*2
FF0B CLOSESPRITE int

573C LOADLIB addr.int str int -> int
573D UNLOADLIB int -> int
573E FINDLIB addr.int str -> int
573F GETLIBH int -> int
FF0D LINKLIB int
5746 NEWOBJ int*2 -> int
5747 NEWOBJH int*2 -> int
5748 SEND <q> 1: int | 2..5: int*2 (addr.any) -> int
5749 ENTERSEND <q> 1: int | 2..5: int*2 (addr.any) -> int
574A ENTERSEND0 <q> 1: int | 2..5: int*2 (addr.any) -> int

574B ALLOC uint -> int
574C REALLOC int uint -> int
574D ADJUSTALLOC int*3 -> int
574E LENALLOC int -> int
FF0C FREEALLOC int
5750 UADD uint int -> int
5751 USUB uint int -> int
FF0E CACHE <q> 0: OFF | 1: ON | 2: int*2 !
FF13 CACHETIDY
FF15 CACHEHDR int
FF16 CACHEREC int*2

574F IOC <q> 1: int | 2..5: int*2 (addr.any) -> int
5752 IOCANCEL int -> int
5754 FINDFIELD str int*3 -> int
FF12 ODBINFO addr.int[]
"""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Opcode:
    """One row of the table. The top of this file explains the fields."""

    code: int  # The prefix, if there is one, is the high byte.
    name: str
    family: str  # The name before any dot, such as "load" or "dEDIT".
    operands: tuple[str, ...]
    # The kinds of argument for each qualifier, or for None if there is no qualifier.
    forms: Mapping[int | None, tuple[str, ...]]
    result: str | None
    trappable: bool
    targets: frozenset[Target]
    s3_qualifier_limit: int

    @property
    def is_keyword(self) -> bool:
        return not self.family.islower()

    @property
    def encoding(self) -> bytes:
        return self.code.to_bytes(1 if self.code < 0x100 else 2)

    def known_to(self, target: Target, qualifier: int | None = None) -> bool:
        too_new = target is Target.S3 and (qualifier or 0) > self.s3_qualifier_limit
        return target in self.targets and not too_new

    def __repr__(self) -> str:
        return f"<{self.name}>"


_ROW = re.compile(
    r"(\w+) (\S+)(?: <(.+?)>)?(.*?)(?: -> (\S+))?( !)?(?: @(\w+))?(?: s3<=(\d))?",
)
_TYPE_LETTER = re.compile(r"\b[TN]\b")


def _arguments(text: str) -> tuple[str, ...]:
    kinds: list[str] = []
    for word in text.split():
        kind, _, count = word.partition("*")
        kinds += [kind] * int(count or 1)
    return tuple(kinds)


@cache  # Most opcodes have the same arguments as some other.
def _forms(text: str) -> Mapping[int | None, tuple[str, ...]]:
    if ":" not in text:
        return {None: _arguments(text)}
    forms: dict[int | None, tuple[str, ...]] = {}
    for form in text.split("|"):
        qualifiers, _, listed = form.partition(":")
        first, _, last = qualifiers.partition("..")
        if last:
            start, _, repeated = listed.rstrip(") ").partition("(")
            steps = [_arguments(start)] + [_arguments(repeated)] * (int(last) - int(first))
        else:
            steps = [_arguments(step) for step in listed.split("/")]
        kinds: tuple[str, ...] = ()
        for qualifier, step in enumerate(steps, int(first)):
            kinds += step
            forms[qualifier] = kinds
    return forms


def _typed_rows(row: str) -> list[str]:
    code, name = row.split()[:2]
    if not name.endswith((".T", ".N")):
        return [row]
    parts = _TYPE_LETTER.split(row[len(code) :])
    return [
        f"{int(code, 16) + step:X}" + type_.join(parts)
        for step, type_ in enumerate(TYPES if name.endswith("T") else TYPES[:3])
    ]


def _read(table: str, targets: frozenset[Target]) -> Iterator[Opcode]:
    for row in (typed for line in table.splitlines() if line for typed in _typed_rows(line)):
        match = _ROW.fullmatch(row)
        assert match, row
        code, name, operands, arguments, result, trappable, only, limit = match.groups()
        yield Opcode(
            code=int(code, 16),
            name=name,
            family=name.partition(".")[0],
            operands=tuple((operands or "").split()),
            forms=_forms(arguments),
            result=result,
            trappable=bool(trappable),
            targets=frozenset([Target(only)]) if only else targets,
            s3_qualifier_limit=int(limit or 255),
        )


OPCODES = (
    *_read(_SERIES_3, frozenset(Target)),
    *_read(_SERIES_3A, frozenset(Target) - {Target.S3}),
)
BY_CODE = {opcode.code: opcode for opcode in OPCODES}
BY_NAME = {opcode.name: opcode for opcode in OPCODES}


def _families(opcodes: Iterable[Opcode]) -> dict[str, list[Opcode]]:
    families: dict[str, list[Opcode]] = {}
    for opcode in opcodes:
        families.setdefault(opcode.family, []).append(opcode)
    return families


PRINTS = ("PRINT", "LPRINT", "gPRINT")
_OWN_SYNTAX = (*PRINTS, "AND", "OR", "NOT", "GOTO", "VECTOR", "ONERR", "RETURN", "TRAP")
_PLAIN = [op for op in OPCODES if op.is_keyword and op.family not in _OWN_SYNTAX]
# The opcodes of each keyword that is written with a plain list of arguments.
FUNCTIONS = _families(opcode for opcode in _PLAIN if opcode.result)
COMMANDS = _families(opcode for opcode in _PLAIN if not opcode.result)
