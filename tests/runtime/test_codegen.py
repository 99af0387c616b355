"""Random programs, against plain evaluators that share nothing with the generator."""

from random import Random

import pytest

from tests.runtime.support import printed

STEPS = 150


class Tangle:
    """Loops and ifs with jumps into, out of and across them, and a flat form to interpret."""

    def __init__(self, random, wildness):
        self.random, self.wildness = random, wildness
        self.lines, self.flat, self.names = [], [], iter(range(10**6))
        self.labels = [f"l{n}" for n in range(6)]
        self.unplaced = list(self.labels)
        self.block(0, None, 12)
        for label in self.unplaced:
            self.add(f"{label}::", ("label", label))

    def add(self, line, *flat):
        self.lines.append(line)
        self.flat += flat

    def block(self, depth, loop, count=3):
        for _ in range(self.random.randint(0, count)):
            number = next(self.names)
            self.add(f"say:({number})", ("say", number))
            if self.random.random() < self.wildness:
                self.jump()
            elif depth < 4:
                self.random.choice([self.branch, self.branch, self.loop, self.leap])(
                    depth + 1, loop
                )

    def jump(self):
        label, other = self.random.sample(self.labels, 2)
        kind = self.random.choice(["label", "label", "goto", "vector", "onerr", "raise"])
        if kind == "label" and self.unplaced:
            self.add(f"{self.unplaced[-1]}::", ("label", self.unplaced.pop()))
        elif kind == "goto":
            self.add(f"GOTO {label}", ("goto", label))
        elif kind == "vector":
            self.add(f"VECTOR roll%:\n{label},{other}\nENDV", ("vector", label, other))
        elif kind == "onerr":
            self.add(f"ONERR {label}", ("onerr", label))
        elif kind == "raise":
            self.add("RAISE 1", ("raise",))

    def leap(self, depth, loop):
        if loop:
            word = self.random.choice(list(loop))
            self.add(word, ("goto", loop[word]))

    def branch(self, depth, loop):
        end = next(self.names)
        for word in ["IF", *["ELSEIF"] * self.random.randint(0, 2)]:
            following = next(self.names)
            self.add(f"{word} roll%:>1", ("unless", following))
            self.block(depth, loop)
            self.flat += [("goto", end), ("label", following)]
        if self.random.random() < 0.5:
            self.add("ELSE")
            self.block(depth, loop)
        self.add("ENDIF", ("label", end))

    def loop(self, depth, loop):
        top, test, out = (next(self.names) for _ in range(3))
        if self.random.random() < 0.5:
            self.add("WHILE roll%:>1", ("label", test), ("unless", out))
            self.block(depth, {"BREAK": out, "CONTINUE": test})
            self.add("ENDWH", ("goto", test), ("label", out))
        else:
            self.add("DO", ("label", top))
            self.block(depth, {"BREAK": out, "CONTINUE": test})
            self.add("UNTIL roll%:>1", ("label", test), ("unless", top), ("label", out))

    def source(self):
        return "\n".join(
            [
                "PROC main:\nGLOBAL n%,s&\nONERR done :body:\ndone::\nENDP\nPROC body:",
                *self.lines,
                f"ENDP\nPROC say:(v%)\nPRINT v% :n%=n%+1 :IF n%={STEPS} :STOP :ENDIF\nENDP",
                "PROC roll%:\ns&=(s&*75+74) AND &FFFF :RETURN s&/4096 AND 3\nENDP",
            ]
        )

    def said(self):
        places = {step[1]: at for at, step in enumerate(self.flat) if step[0] == "label"}
        said, at, state, handler = [], 0, 0, None
        while at < len(self.flat) and len(said) < STEPS:
            (kind, *operands), at = self.flat[at], at + 1
            if kind in ("unless", "vector"):
                state = (state * 75 + 74) & 0xFFFF
            roll = state >> 12 & 3
            if kind == "say":
                said += operands
            elif kind == "goto" or (kind == "unless" and roll <= 1):
                at = places[operands[0]]
            elif kind == "vector" and roll in (1, 2):
                at = places[operands[roll - 1]]
            elif kind == "onerr":
                handler = operands[0]
            elif kind == "raise":
                at = places[handler] if handler else len(self.flat)
        return said


@pytest.mark.parametrize("wildness", [0, 0.1, 0.4])
@pytest.mark.parametrize("seed", range(20))
def test_control_goes_where_it_should(seed, wildness):
    tangle = Tangle(Random(seed), wildness)
    assert list(map(int, printed(tangle.source(), "wait:999").split())) == tangle.said()


def test_more_arms_than_python_can_nest():
    arms = "\n".join(f"ELSEIF i%={n} :PRINT {n}," for n in range(1, 300))
    source = f"LOCAL i%\nWHILE i%<400\nIF i%=0\n{arms}\nELSE :PRINT 0,\nENDIF\ni%=i%+61\nENDWH"
    assert printed(source) == "61 122 183 244 0 0 "


def test_more_loops_than_python_can_nest():
    ends = (
        f"i%=i%+1 :IF i%={2 * (30 - n) * (31 - n) // 2 - 1} :GOTO l{n} :ENDIF"
        for n in range(29, -1, -1)
    )
    source = "\n".join(["LOCAL i%,n%", *(f"l{n}:: :n%=n%+1" for n in range(30)), *ends, "PRINT i%"])
    counted = place = 0
    while place < 30:
        counted, place = counted + 1, place + 1
        place = 0 if counted == place * (place + 1) - 1 else place
    assert printed(source) == str(counted)


VALUES = [0, 1, -1, 2, 7, 127, 181, -182, 255, 32767, -32768]
LONGS = [*VALUES, 65536, -70000, 2**31 - 1, -(2**31)]


def wrapped(value, bits):
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def expression(random, variables, depth):
    """Its text; its width in bits; and its value, or an error as text."""
    if not depth:
        if random.random() < 0.5:
            return random.choice(variables)
        bits = random.choice([16, 16, 32])
        value = random.choice(VALUES if bits == 16 else LONGS)
        return f"{'$&'[bits == 32]}{value % (1 << bits):X}", bits, value
    operator = random.choice(["+", "-", "*", "/", "AND", "OR", "<", "=", ">=", "NOT", "neg"])
    (left, bits, a), (right, more, b) = (
        expression(random, variables, random.randrange(depth)) for _ in range(2)
    )
    if operator in ("NOT", "neg"):
        value = a if isinstance(a, str) else wrapped(~a if operator == "NOT" else -a, bits)
        return f"({operator.replace('neg', '-')} {left})", bits, value
    text, bits = f"({left} {operator} {right})", max(bits, more)
    errors = [each for each in (a, b) if isinstance(each, str)]
    value = errors[0] if errors else operate(operator, a, b, bits)
    return text, 16 if operator in ("<", "=", ">=") else bits, value


def operate(operator, a, b, bits):
    if operator == "/" and bits == 32 and not a:
        return 0
    if operator == "/":
        negative = a < 0 if bits == 32 and b != -(2**31) else (a < 0) != (b < 0)
        return wrapped(abs(a) // abs(b) * (-1 if negative else 1), bits) if b else "error -8"
    value = {
        **{"+": a + b, "-": a + wrapped(-b, bits), "*": a * b, "AND": a & b, "OR": a | b},
        **{"<": -(a < b), "=": -(a == b), ">=": -(a >= b)},
    }[operator]
    return value if value == wrapped(value, bits) else "error -6"


@pytest.mark.parametrize("seed", range(12))
def test_no_check_for_overflow_is_wrongly_left_out(seed):
    random = Random(seed)
    variables = [(f"i{n}%", 16, random.choice(VALUES)) for n in range(3)]
    variables += [("l&", 32, random.choice(LONGS)), ("a%(2)", 16, random.choice(VALUES))]
    cases = [expression(random, variables, 3) for _ in range(100)]
    lines = ["LOCAL i0%,i1%,i2%,l&,a%(2)", "ADDR(l&)" * (seed % 2)]
    lines += (f"{name}=&{value % 2**32:X}" for name, _, value in variables)
    for n, (text, _, _) in enumerate(cases):
        lines.append(f'ONERR e{n} :PRINT {text} :GOTO n{n}\ne{n}:: :PRINT "error",ERR\nn{n}::')
    assert printed("\n".join(lines)).split("\n") == [str(value) for _, _, value in cases]


@pytest.mark.parametrize("x", ["0", "1.0/3", "-7.7", "9.9E99", "-1E-99", "4503599627370497."])
@pytest.mark.parametrize("k", ["2", "0.5", "1", "1024.0", "-2", "3", "0.1", "0", "&40000000"])
def test_a_constant_factor_gives_the_same_bits_and_errors_as_a_variable_one(x, k):
    def results(factor):
        forms = ["x*{}", "{}*x", "x/{}", "{}/x", "x*{}-x", "-(x*{})", "x/{}*x*x*x"]
        lines = [f"LOCAL x,k\nx={x} :k={k}"]
        for n, form in enumerate(forms):
            lines.append(f"ONERR e{n} :show:({form.format(factor)}) :GOTO n{n}")
            lines.append(f"e{n}:: :PRINT ERR\nn{n}::")
        show = "PROC show:(x)\nLOCAL y\ny=x :PRINT PEEKL(ADDR(y)),PEEKL(ADDR(y)+4)\nENDP"
        return printed("\n".join(["PROC main:", *lines, "ENDP", show]))

    assert results(f"({k})") == results("k")


def test_a_value_is_read_before_a_later_call_changes_it():
    source = """PROC main:
        GLOBAL i%,s$(9),a%(2)
        i%=1 :s$="old"
        PRINT i%*10+bump%:,s$+word$:
        i%=1 :a%(i%)=bump%: :PRINT a%(1),a%(2)
        ENDP
        PROC bump%:
        i%=i%+1 :RETURN i%
        ENDP
        PROC word$:
        s$="new" :RETURN s$
        ENDP"""
    assert printed(source) == "12 oldnew\n2 0"


def test_a_callee_can_reach_its_callers_locals_from_a_global():
    source = """PROC main:
        GLOBAL g% :LOCAL next%
        poke: :PRINT next%
        ENDP
        PROC poke:
        POKEW ADDR(g%)+2,7
        ENDP"""
    assert printed(source) == "7"
