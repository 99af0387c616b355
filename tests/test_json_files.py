import json
import os

import msgspec
import pytest

from psioncrib.storage import json_files


class Note(msgspec.Struct):
    folder: str
    sizes: list[int] = []


HEAD = '{"format": "psioncrib note", "version": 1'


def test_a_path_that_is_not_unicode_is_stored_and_read_back(tmp_path):
    path, note = tmp_path / "new" / "note.json", Note("caf\udce9", [2**64 - 1])
    assert json_files.save(path, "note", note) == path.read_bytes()
    assert json_files.load(path, "note", Note) == note
    assert list(json.loads(path.read_text())) == ["format", "version", "folder", "sizes"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_still_opens(tmp_path, encoding):
    path = tmp_path / "note.json"
    path.write_text(HEAD + ',\r\n "folder": "é", "later": 1}', encoding=encoding)
    assert json_files.load(path, "note", Note) == Note("é")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "the file is empty"),
        (HEAD, "cut short"),
        (HEAD + "}", "folder"),
        (HEAD + ', "folder": "", "sizes": [true]}', "sizes"),
        (HEAD.replace("1", "2") + "}", "newer psioncrib"),
        (HEAD.replace("1", "0") + "}", "no format 0"),
        (HEAD.replace("1", '"1"') + "}", "version"),
        (HEAD.replace("note", "game") + "}", "not a psioncrib note file"),
        (HEAD + ', "folder": ""}' + " " * json_files.LARGEST, "not a psioncrib note file"),
        ("[" * 100_000, "not a psioncrib note file"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, text, cause):
    path = tmp_path / "note.json"
    path.write_text(text)
    with pytest.raises(json_files.StoredFileError, match=cause) as caught:
        json_files.load(path, "note", Note)
    assert str(caught.value).startswith(f"{path}: ")
    assert json_files.load_or_none(path, "note", Note) is None


@pytest.mark.parametrize("durable", [True, False])
def test_only_a_durable_save_waits_for_the_disk(tmp_path, monkeypatch, durable):
    synced = []
    monkeypatch.setattr(os, "fsync", synced.append)
    json_files.save(tmp_path / "note.json", "note", Note(""), durable=durable)
    assert bool(synced) == durable
