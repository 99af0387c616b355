import pytest

from tests.archive.support import zipped
from tests.cli.conftest import here  # noqa: F401


@pytest.fixture
def extract(run, here):  # noqa: F811
    def extract(files, *flags):
        (here / "CD.ZIP").write_bytes(zipped(files))
        return run("extract", "CD.ZIP", "-o", "out", *flags)

    return extract
