import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from psioncrib.cli import SECTIONS, main
from psioncrib.game.forms import HOT_KEYS
from tests.formats.support import CRIBHELP, read

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_walk_through(tmp_path):
    (script,) = re.findall(r"```sh\n(.*?)```", page("opl.md"), re.DOTALL)
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    dump = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=env)
    assert b"Selecting your hand" in dump and b"Selecting you hand" not in dump
    fixed, original = read(tmp_path / "FIXED.OPA"), read(CRIBHELP)
    assert fixed.embedded == original.embedded
    assert len(fixed.procedures[0].code) == len(original.procedures[0].code) + 1


def test_the_api_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False)
    assert tried and not failed


def test_the_engine_examples(run):
    requests, answers = zip(
        *re.findall(r"    (\{.*)\n    -> (.*)", page("commands.md")), strict=True
    )
    assert run("engine", input="\n".join(requests)).stdout.splitlines() == list(answers)


@pytest.mark.parametrize("name", [name for section in SECTIONS.values() for name in section])
def test_every_flag_is_in_the_docs(name):
    flags = (param.opts for param in main.get_command(None, name).params if param.opts[0][0] == "-")
    assert all(any(flag in page("commands.md") for flag in names) for names in flags)


@pytest.mark.parametrize("words", ["score 5H 5D 5C JS 5S", "discard AC 2C 3C 4C 5C 6C", "stats"])
def test_every_json_key_is_in_the_docs(run, words):
    (row,) = re.findall(rf"(?m)^\| `{words.split()[0]}` \| `.*", page("commands.md"))
    assert set(json.loads(run(*words.split(), "--json").stdout)) <= set(re.findall(r"\w+", row))


def test_every_hot_key_is_in_the_docs():
    listed = " ".join(re.findall(r"(?m)^\| (.*?) \|", page("playing.md")))
    assert {key.upper() for key in HOT_KEYS} <= set(re.split("[ ,]+", listed))


def test_links_lead_somewhere():
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!http)([^)#]+)", path.read_text(encoding="utf-8")):
            assert (path.parent / link).exists(), (path.name, link)
