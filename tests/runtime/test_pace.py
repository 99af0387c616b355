"""The virtual clock, against the rates that the Series 3a's ROM had under an emulator.

Each line of NAME.TXT is a statement and the figure that NAME.OPL found for it there.
"""

from pathlib import Path

import pytest

from tests.runtime.support import run_opl

PACE = Path(__file__).parent / "pace"


def figures(text):
    rows = (line.rpartition(" ") for line in text.splitlines())
    return {name: int(figure) for name, _, figure in rows}


@pytest.mark.parametrize("name", ["PACE", "SIZES", "MOVES"])
def test_each_statement_is_within_a_quarter_of_the_machines_pace(name):
    run = run_opl((PACE / f"{name}.OPL").read_text("ascii"), "wait:200", plain=False)
    ours = figures(run.files["OPD/OUT.TXT"].decode())
    real = figures((PACE / f"{name}.TXT").read_text("ascii"))
    ratios = {row: ours[row] / real[row] for row in real}
    assert {row: ratio for row, ratio in ratios.items() if not 0.8 <= ratio <= 1.25} == {}
