"""The file tools, each as a whole command with its start-up."""

import itertools
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import PSIONCRIB, Figure, cost, run, seconds
from psioncrib import translate
from psioncrib.fixture import help_module_path

SAMPLES = Path(__file__).parents[1] / "tests/samples/opl"
IMPORTS = (sys.executable, "-c", "import click, construct, rich.console, rich.table")
CHUNK = """IF a%>{0}
  b=b*2+a%
ELSEIF s$="x"
  PRINT s$,{0}
ELSE
  f:(a%,b)
ENDIF
DO
  a%=a%+1
UNTIL a%>9
"""


def procedure(name, chunks):
    body = "".join(CHUNK.format(number) for number in range(chunks))
    return f"PROC {name}:\nLOCAL a%,b,s$(9)\n{body}ENDP\n"


def fill(folder, size):
    """Copies of the sample programs, up to `size` bytes. Returns the true size."""
    folder.mkdir()
    total = 0
    for number, path in enumerate(itertools.cycle(sorted(SAMPLES.glob("s3*/*")))):
        if total >= size:
            return total
        shutil.copy(path, folder / f"{number}{path.suffix}")
        total += path.stat().st_size
    return total


def growth(name, usual, tenfold):
    yield Figure(f"{name}: time", tenfold.seconds / usual.seconds, "times", at_most=11)
    yield Figure(f"{name}: memory", tenfold.megabytes / usual.megabytes, "times", at_most=10)


def figures():
    dump = (*PSIONCRIB, "dump", help_module_path())
    ratios = [seconds(lambda: run(*dump)) / seconds(lambda: run(*IMPORTS)) for _ in range(21)]
    yield Figure("dump, against importing its libraries", statistics.median(ratios), "times", 1.5)
    with tempfile.TemporaryDirectory() as name:
        yield from decompiling(Path(name))
        yield from translating(Path(name))
        yield from drives(Path(name))
        yield from extremes(Path(name))


def decompiling(scratch):
    size = fill(scratch / "usual", 1_000_000)
    fill(scratch / "tenfold", 10 * size)
    usual, tenfold = (cost(*PSIONCRIB, "decompile", scratch / f) for f in ("usual", "tenfold"))
    yield Figure("decompile, a folder of 1 MB", size / 1000 / usual.seconds, "KB/s", at_least=300)
    yield from growth("decompile, ten times the files", usual, tenfold)
    costs = []
    for chunks in (70, 700):  # The longer procedures have nearly the most code that one can.
        path = scratch / f"{chunks}.OPO"
        path.write_bytes(translate("".join(procedure(f"p{n}", chunks) for n in range(8))))
        costs.append(cost(*PSIONCRIB, "decompile", path))
    yield from growth("decompile, ten times the procedure length", *costs)


def translating(scratch):
    costs = []
    for procedures in (20, 200):
        path = scratch / f"{procedures}.OPL"
        path.write_text("".join(procedure(f"p{n}", 10) for n in range(procedures)))
        costs.append(cost(*PSIONCRIB, "translate", path))
    yield Figure("translate, 2,060 lines", costs[0].seconds, "s", at_most=1)
    yield from growth("translate, ten times the lines", *costs)


def extremes(scratch):
    many = scratch / "many.OPO"
    many.write_bytes(translate("".join(f"PROC p{n}:\nENDP\n" for n in range(5000))))
    memory = cost(*PSIONCRIB, "text", many).megabytes
    yield Figure("text, 5,000 procedures: memory", memory, "MB", at_most=100)
    huge = scratch / "huge.OPL"
    huge.write_text("PROC a:\n" + f"x={'+'.join('1' * 120)}\n" * 16_000 + "ENDP")
    refuse = [*PSIONCRIB, "translate", huge]
    time = seconds(lambda: subprocess.run(refuse, capture_output=True))
    yield Figure("translate, refusing one procedure of 3.9 MB", time, "s", at_most=2)


def drives(scratch):
    program = scratch / "FILES.OPL"
    costs = []
    for files in (200, 2000):
        program.write_text(f"""PROC a:
          LOCAL i%,f$(130)
          DO :i%=i%+1 :CREATE "A:\\F"+NUM$(i%,7),A,a% :CLOSE :UNTIL i%={files}
          f$=DIR$("A:\\*.*") :WHILE EXIST(f$) :f$=DIR$("") :ENDWH
        ENDP""")
        folder = scratch / f"drive{files}"
        folder.mkdir()
        # A second run would find the files already there.
        costs.append(cost(*PSIONCRIB, "run", program, "--plain", "--drive", f"A={folder}", runs=1))
    yield Figure("run, creating and listing 2,000 files", costs[1].seconds, "s")
    yield from growth("run, ten times the files", *costs)
