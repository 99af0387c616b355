from hypothesis import given, settings
from hypothesis import strategies as st

from psioncrib.formats.identify import read_file
from tests.formats.support import SAMPLES, SMALL_FILES, font, native, pic
from tests.opl.exercise import exercise_file, exercise_source

RARE = ["TONE.WVE", "SCORES.ODB", "DATA3A.DBF", "HELP.RSC"]
ICON = pic((24, 24, 1), (48, 48, 2), (48, 48, 3))
FILES = [*(path.read_bytes() for path in SMALL_FILES), ICON, font(), font(fast=True), native(ICON)]
SOURCES = sorted({(SAMPLES / "opl" / f"{p.stem}.OPL").read_text("cp850") for p in SMALL_FILES})
FILES += [(SAMPLES / "archives" / name).read_bytes() for name in RARE]
SOURCES += [(SAMPLES / "preprocessed/MACROS.OPL").read_text(), f"#if 1<2\n{SOURCES[0]}\n#endif"]
DOCUMENTS = [path.read_bytes() for path in sorted((SAMPLES / "documents").iterdir())]
PLACES = st.integers(0, 2000)
WORDS = [*':(),;%$&"#@-=.\n 1a', "::", "IF ", "ELSE", "ENDP", "REM", "()", "**", "OFF"]


def test_the_samples_are_there_and_start_out_sound():
    """Otherwise every change below could be refused, and so pass."""
    assert len(SMALL_FILES) > 15 and all(map(exercise_source, SOURCES))
    assert not any(read_file(data).damage for data in FILES)


@settings(max_examples=500)
@given(
    st.sampled_from(FILES + DOCUMENTS),
    st.dictionaries(PLACES, st.integers(0, 255), max_size=4),
    PLACES,
)
def test_changed_and_truncated_files(sample, changes, length):
    data = bytearray(sample)
    for place, byte in changes.items():
        data[place % len(data)] = byte
    exercise_file(bytes(data[:length]))


@settings(max_examples=300)
@given(st.sampled_from(SOURCES), PLACES, st.integers(0, 3), st.sampled_from(WORDS))
def test_mistyped_sources(source, place, lost, word):
    place %= len(source)
    exercise_source(source[:place] + word + source[place + lost :])
