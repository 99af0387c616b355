"""Opens any bytes as a container. The property tests and the fuzzer share it."""

import gzip

from tests.archive.support import (
    ARCHIVES,
    flash_pack,
    from_discs_zip,
    from_pack_zip,
    unpacked,
    zipped,
)
from tests.formats.support import TINYAPP, font, native, pic

_OLD = (ARCHIVES / "OLD.ZIP").read_bytes()
CONTAINERS = [
    (ARCHIVES / "NESTED.ZIP").read_bytes(),
    zipped({"A/B.OPA": TINYAPP.read_bytes(), "C": b"c" * 99}),
    _OLD[:2000],
    _OLD[_OLD.index(b"PK\3\4", 99) :][:3000],
    _OLD[_OLD.rindex(b"PK\3\4") :][:2000],
    from_pack_zip("PACK.BIN")[:10_000],
    flash_pack()[:400],
    from_discs_zip("FEFS32.BIN")[:400],
    from_discs_zip("PAX.TAR")[:9000],
    gzip.compress(from_discs_zip("GNU.TAR"), mtime=0),
    (ARCHIVES / "GAME.SIS").read_bytes(),
    *(
        (ARCHIVES / f"{name}.zip").read_bytes()
        for name in ("stored_cut", "zip64_cut", "unicode_path")
    ),
    b"\xff".join([font(), TINYAPP.read_bytes(), native(), pic((8, 8, 1))]),
]
CD_IMAGES = [from_discs_zip(name) for name in ("JOLIET.ISO", "ROCK.ISO")]


def exercise_container(data):
    """Whatever the bytes, every name stays inside the folder that it is written to."""
    for file in unpacked(data)[1:]:
        assert (
            file.output_path.name
            and not file.output_path.anchor
            and str(file.output_path).isprintable()
        )
        assert not any(part.startswith(".") for part in file.output_path.parts)
        assert file.refusal or len(file.read()) <= file.entry.size
