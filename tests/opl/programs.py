"""Writes random valid OPL, as text, with every keyword and form that the opcode table has."""

import random

from psioncrib.opl.opcodes import COMMANDS, FUNCTIONS, SUFFIXES, Target

NUMBERS = ("int", "long", "real")
LITERALS = {
    "int": ["0", "1", "127", "128", "32767", "$FFFF", "$8000", "%A", "% ", '%"'],
    "long": ["&0", "&1", "&80", "32768", "&FFFFFFFF", "2147483647", "&80000000"],
    "real": ["0.0", "1.", ".5", "1E10", "2147483648", "3.14159265358979", "1E-99"],
    "str": ['""', '"a:b"', '"rem ""x"""', '"£é"', '"\t\x07"'],
}
OPERATORS = ["+", "-", "*", "/", "**", "<", "<=", ">", ">=", "=", "<>", " AND ", " OR "]


def forms(families, target):
    return [
        (opcode, kinds)
        for opcodes in families.values()
        for opcode in opcodes
        for qualifier, kinds in opcode.forms.items()
        if opcode.known_to(target, qualifier) and len(kinds) < 18
    ]


class Writer:
    def __init__(self, seed, target=Target.S3A):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.commands, self.functions = forms(COMMANDS, target), forms(FUNCTIONS, target)

    def program(self, procedures=2, statements=10):
        return "\n".join(self.procedure(f"r{n}", statements) for n in range(procedures))

    def procedure(self, name, statements):
        self.result = self.pick(list(SUFFIXES))
        declared = [
            f"{self.pick(['LOCAL', 'GLOBAL'])} {stem}{suffix}{self.size(type_, stem)}"
            for type_, suffix in SUFFIXES.items()
            for stem in ("v", "w", "u", "va", "ua")
        ]
        self.random.shuffle(declared)
        lines = self.block(statements, 0, False)
        for label in "xyz":
            spots = [n for n, line in enumerate([*lines, ""]) if not line.startswith("\t")]
            lines.insert(self.pick(spots), f"{label}::")
        ending = self.pick([[], ["RETURN"], ["RETURN", ""], [f"RETURN {self.value(self.result)}"]])
        heading = f"PROC {name}{SUFFIXES[self.result]}:(p%,p&,p,p$)"
        return "\n".join([heading, *declared, *lines, *ending, "ENDP"])

    def size(self, type_, stem):
        sizes = [self.random.randint(1, 9)] * stem.endswith("a") + [7] * (type_ == "str")
        return f"({','.join(map(str, sizes))})" if sizes else ""

    def block(self, most, depth, looping):
        count = self.random.randint(0, most) if depth else most
        return [line for _ in range(count) for line in self.statement(depth, looping)]

    def statement(self, depth, looping):
        roll = self.random.random()
        if roll < 0.3 and depth < 8:
            return self.structure(depth + 1, looping)
        if roll < 0.45:
            jumps = [f"GOTO {self.pick('xyz')}", f"ONERR {self.pick(['x::', 'OFF'])}", "RETURN"]
            return [self.pick(jumps + ["BREAK", "CONTINUE"] * looping)]
        if roll < 0.47:
            return [f"VECTOR {self.number()}", "\tx,y", "\tz::", "\tENDV"]
        while len(line := self.simple()) > 255:
            pass
        return [line]

    def structure(self, depth, looping):
        kind = self.pick(["IF", "IF", "WHILE", "DO"])
        body = self.block(3, depth, looping or kind != "IF")
        if kind == "DO":
            return ["DO", *body, f"UNTIL {self.condition()}"]
        lines = [f"{kind} {self.condition()}", *body]
        if kind == "WHILE":
            return [*lines, "ENDWH"]
        for _ in range(self.pick([0, 0, 1, 2])):
            lines += [f"ELSEIF {self.condition()}", *self.block(2, depth, looping)]
        return lines + self.pick([[], ["ELSE", *self.block(1, depth, looping)]]) + ["ENDIF"]

    def condition(self):
        while len(text := self.number() + self.pick(["", "", "<>0.0", "<>&0"])) > 240:
            pass
        return text

    def simple(self):
        roll, type_ = self.random.random(), self.pick(list(SUFFIXES))
        if roll < 0.3:
            return f"{self.place(type_)}={self.value(type_)}"
        if roll < 0.4:
            items = [self.value(type_) + self.pick(",;") for _ in range(self.pick([0, 1, 3]))]
            text = "".join(items)
            return f"{self.pick(['PRINT', 'LPRINT', 'gPRINT'])} {self.pick([text, text[:-1]])}"
        if roll < 0.5:
            return self.pick([self.call(type_, 1), self.keyword(*self.pick(self.functions))])
        return self.keyword(*self.pick(self.commands))

    def keyword(self, opcode, kinds, depth=1):
        arguments = [self.argument(kind, depth, opcode.family) for kind in kinds]
        if opcode.result:
            return opcode.family + (f"({self.pick(',;').join(arguments)})" if arguments else "")
        if "file" in opcode.operands:
            arguments += [self.pick("ABcd"), *(["f%", "g$"] * ("fields" in opcode.operands))]
        trap = "TRAP " * (opcode.trappable and self.pick([0, 1]))
        return f"{trap}{opcode.family} {','.join(arguments)}"

    def argument(self, kind, depth, keyword):
        way, _, type_ = kind.removesuffix("[]").partition(".")
        if kind in ("ON", "OFF"):
            return kind
        if not type_:
            return self.value("int" if kind == "uint" else kind, depth)
        type_ = {"any": self.pick(list(SUFFIXES)), "num": self.pick(NUMBERS)}.get(type_, type_)
        if keyword in ("INPUT", "EDIT"):
            return self.place(type_)
        whole = f"va{SUFFIXES[type_]}()"
        variable = whole if kind.endswith("[]") else self.pick([whole, self.variable(type_)])
        if way == "ref":
            return variable
        return self.pick([variable, f"#ADDR({variable})", f"#{self.number(0)}"])

    def variable(self, type_):
        stem = self.pick(["v", "w", "e", "va", "ea"])
        return stem + SUFFIXES[type_] + (f"({self.number(0)})" if stem.endswith("a") else "")

    def place(self, type_):
        others = [f"B.f{SUFFIXES[type_]}", *(["M3"] * (type_ == "real"))]
        return self.pick([self.variable(type_)] * 4 + others)

    def call(self, type_, depth):
        count = self.pick([0, 1, 3])
        arguments = ",".join(self.value(self.pick(list(SUFFIXES)), depth) for _ in range(count))
        name = self.pick([f"c{count}{SUFFIXES[type_]}", f"@{SUFFIXES[type_]}(p$)"])
        return f"{name}:" + (f"({arguments})" if count else "")

    def number(self, depth=2):
        return self.value(self.pick(NUMBERS), depth)

    def value(self, type_, depth=2):
        """A string, or else any number."""
        roll = self.random.random()
        if depth == 0 or roll < 0.3:
            simple = [self.pick(LITERALS[type_]), f"p{SUFFIXES[type_]}", f"v{SUFFIXES[type_]}"]
            return self.place(type_) if roll > 0.9 else self.pick(simple)
        depth -= 1
        if roll < 0.4:
            return self.call(type_, depth)
        if roll < 0.6:
            return self.keyword(
                *self.pick([f for f in self.functions if f[0].result == type_]), depth
            )
        if type_ == "str":
            return f"{self.value('str', depth)}+{self.value('str', depth)}"
        left, right = self.number(depth), self.number(depth)
        return self.pick(
            [
                left + self.pick(OPERATORS) + right,
                f"({left}){self.pick(OPERATORS)}({right})",
                self.pick(["-", "NOT "]) + left,
                f"{left}{self.pick('+-*/<>')}{self.pick(['', '-'])}({right})%",
                f"({self.value('str', depth)}<p$)",
            ]
        )
