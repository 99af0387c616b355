"""Runs what may be anything. The property tests and the fuzzer share it."""

from random import Random

from psioncrib.errors import PsioncribError
from psioncrib.formats.objectfile import read_object_file
from psioncrib.opl.opcodes import COMMANDS, FUNCTIONS, SWITCHES, Target
from psioncrib.runtime.call_chain import call_chain
from psioncrib.runtime.services import all_services
from tests.runtime.support import run_opl, translated

KEYS = "a,1,enter,down,enter,esc,wait:2"
NAMES = r"A:\OPD\X M:\ * *.* X.ODB .. A:\OPO\TEST.OPO \A\B\ ROM::X TIM: SND: FRC: CON 1+1 a,b"
NAMES += r" ALM: ROM::S3.FON ROM::*.* *SYS$AL01 M:\OPD"
_INTS = [0, 1, 1, 2, 3, 4, 7, 8, 9, 15, 16, 255, 256, 0x102, 0x300, 0x7FFF, 0x8000, 0xFFFE, 0xFFFF]
_INTS += [0x201A, 0x201C, 0x2021]  # Small fonts
_VALUES = {
    "int": [*(f"${each:X}" for each in _INTS), *["i%", "i%", "ADDR(s$)", "ADDR(s$)+1"] * 2],
    "long": ["&0", "&1", "&10000", "&7FFFFFFF", "&80000000", "&FFFFFFFF", "l&"],
    "real": [
        "0.",
        "1.",
        "-.5",
        "1E99*1E99*1E99",
        "1E-99/1E99/1E99",
        "1E15",
        "x",
        "PEEKF(ADDR(w%()))",
    ],
    "str": [*(f'"{name}"' for name in NAMES.split()), '""', "s$", "CHR$(0)", 'REPT$("\x1b",255)'],
}
_VARIABLES = {"int": "i%", "long": "l&", "real": "x", "str": "s$", "num": "x", "any": "v%()"}
_VARIABLES |= {"int[]": "v%()", "real[]": "r()", "str[]": "t$()"}
_DECLARATIONS = """GLOBAL i%,l&,x,s$(255),v%(40),r(3),t$(6,9),w%(4)
    w%(4)=$7FF8 :s$="X" """
_KEYWORDS = [
    opcode
    for opcodes in (*COMMANDS.values(), *FUNCTIONS.values())
    for opcode in opcodes
    if opcode.family not in ("STOP", "OFF")
]


def exercise_program(data, machine="s3a", keys=KEYS, *, plain=True):
    """Whatever the bytes, the run ends in an OPL error or one line, and prints nothing unsafe."""
    try:
        if not read_object_file(data).procedures:
            return None
    except PsioncribError:
        return None
    run = run_opl(data, keys, machine, plain=plain)
    assert "\x1b" not in run.printed
    if not plain and run.host.screen:
        run.host.screen.picture()
        assert "\x1b" not in run.host.screen.cells().text()
    if run.failure:
        list(call_chain(run.failure))
    return run


def exercise_keywords(seed):
    """Keywords, and then services, with awkward arguments."""
    random = Random(seed)
    machine = random.choice(["s3a", "s3a", "s3"])
    for source in _wild_keywords(random, machine, 40), _wild_services(random, 12):
        keys = "a,tab,enter*20,wait:60"
        exercise_program(translated(source, machine), machine, keys, plain=random.random() < 0.3)


def _wild_keywords(random, machine, count):
    """Source that gives keywords awkward arguments, and goes on after each error."""
    known = [opcode for opcode in _KEYWORDS if Target(machine) in opcode.targets]
    few = random.sample(known, 25)
    return _guarded(_statement(random, random.choice(few), machine) for _ in range(count))


def _wild_services(random, count):
    numbers = random.choices(sorted(all_services()), k=count)
    registers = (",".join(random.choices(_VALUES["int"], k=5)) for _ in numbers)
    return _guarded(f"i%=CALL(${n:X},{r})" for n, r in zip(numbers, registers, strict=True))


def _guarded(statements):
    lines = (f"ONERR e{n}\n{statement}\ne{n}::" for n, statement in enumerate(statements))
    return "\n".join([_DECLARATIONS, *lines])


def _statement(random, opcode, machine):
    forms = [q for q in opcode.forms if opcode.known_to(Target(machine), q)][:6]
    words = [_argument(random, kind) for kind in opcode.forms[random.choice(forms)]]
    words += [random.choice("AB")] * ("file" in opcode.operands)
    words += ["n%", "f$"] * ("fields" in opcode.operands)
    if not opcode.result:
        return f"{opcode.family} {','.join(words)}"
    call = opcode.family + f"({','.join(words)})" * bool(words)
    return f"{_VARIABLES[opcode.result]}={call}"


def _argument(random, kind):
    way, _, type_ = kind.rpartition(".")
    if kind in SWITCHES:
        return kind
    if way == "addr" and random.random() < 0.2:
        return "#" + random.choice(_VALUES["int"])
    return _VARIABLES[type_] if way else random.choice(_VALUES["int" if kind == "uint" else kind])
