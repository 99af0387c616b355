import os
from pathlib import Path

import pytest

from psioncrib import PsioncribError
from psioncrib.storage import atomic


@pytest.mark.parametrize(
    ("winerror", "failures", "content", "tries"),
    [(32, 3, b"new", 4), (5, 99, b"old", 10), (None, 1, b"old", 1)],
)
def test_a_file_that_windows_has_in_use(tmp_path, monkeypatch, winerror, failures, content, tries):
    error, calls, replace = PermissionError(13, "Access is denied"), [], Path.replace
    error.winerror = winerror

    def scanned(draft, path):
        calls.append(path)
        if len(calls) <= failures:
            raise error
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", scanned)
    monkeypatch.setattr(atomic.time, "sleep", lambda _: None)
    (tmp_path / "save").write_bytes(b"old")
    try:
        atomic.write_atomically(tmp_path / "save", b"new")
    except PsioncribError as failure:
        assert content == b"old" and "cannot write: access is denied" in str(failure)
    assert [path.read_bytes() for path in tmp_path.iterdir() if path.is_file()] == [content]
    assert len(calls) == tries


@pytest.mark.parametrize("durable", [False, True])
def test_a_durable_write_reaches_the_disk_before_it_replaces_the_file(
    tmp_path, monkeypatch, durable
):
    path, synced = tmp_path / "save", []
    path.write_bytes(b"old")
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((os.fstat(fd).st_size, path.read_bytes()))
    )
    atomic.write_atomically(path, b"newer", durable=durable)
    assert synced == ([(5, b"old")] if durable else []) and path.read_bytes() == b"newer"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (tmp_path / "save").touch(0o600)
    atomic.write_atomically(tmp_path / "save", b"new")
    assert (tmp_path / "save").stat().st_mode & 0o777 == 0o600
