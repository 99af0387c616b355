"""A coverage-guided fuzzer. It needs `pip install atheris`.

python -m tests.fuzz TARGET CORPUS_FOLDER -max_total_time=600

TARGET is one of the keys of `TARGETS`, below.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["psioncrib"]):
    from tests.archive.exercise import CD_IMAGES, CONTAINERS, exercise_container
    from tests.opl.exercise import TYPED_FILES, exercise_conversion, exercise_file, exercise_source
    from tests.opl.test_mutations import DOCUMENTS, FILES, SOURCES
    from tests.runtime.exercise import exercise_keywords, exercise_program
    from tests.runtime.test_bad_programs import PROGRAMS

TARGETS = {
    "files": (FILES, exercise_file),
    "containers": (CONTAINERS, exercise_container),
    "discs": (CD_IMAGES, exercise_container),
    "documents": (DOCUMENTS, exercise_file),
    "conversions": (TYPED_FILES, exercise_conversion),
    "sources": (
        [source.encode("cp850") for source in SOURCES],
        lambda data: exercise_source(data.decode("cp850")),
    ),
    "programs": (PROGRAMS, lambda data: exercise_program(data, plain=len(data) % 2)),
    "keywords": ([b"seed"], exercise_keywords),
}

if __name__ == "__main__":
    seeds, exercise = TARGETS[sys.argv.pop(1)]
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed{number}").write_bytes(seed)
    atheris.Setup([*sys.argv, "-timeout=10", f"-artifact_prefix={corpus}-"], exercise)
    atheris.Fuzz()
