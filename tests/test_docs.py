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


COMMAND_PAGES = page("commands.md") + page("cribbage-commands.md")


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
    requests, answers = zip(*re.findall(r"    (\{.*)\n    -> (.*)", COMMAND_PAGES), strict=True)
    assert run("engine", input="\n".join(requests)).stdout.splitlines() == list(answers)


@pytest.mark.parametrize("name", [name for section in SECTIONS.values() for name in section])
def test_a_command_has_just_the_flags_in_its_own_rows(name):
    rows = re.findall(rf"(?m)^\| `{name}\b.*", COMMAND_PAGES)
    # The last column may speak of other commands, unless it lists flags.
    usage = " ".join(row.split(" | ")[0] + row.partition("Flags:")[2] for row in rows)
    listed = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", usage))
    params = [{*each.opts, *each.secondary_opts} for each in main.get_command(None, name).params]
    flags = [names for names in params if min(names).startswith("-")]
    assert [names for names in flags if not names & listed] == []
    assert listed - set().union(*flags) == set()


def keys_in(value):
    if isinstance(value, dict):
        return {*value, *keys_in(list(value.values()))}
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize(
    "words",
    [
        ["score", "5H 5D 5C JS 5S"],
        ["discard", "AC 2C 3C 4C 5C 6C"],
        ["review", *(ROOT / "tests/samples/format-1/games").iterdir()],
        ["stats"],
        ["match", "beginner", "beginner", "-n", "2"],
        ["dump", CRIBHELP],
    ],
    ids=lambda words: words[0],
)
def test_the_json_keys_are_those_in_the_docs(run, words):
    (row,) = re.findall(rf"(?m)^\| `{words[0]}` \| (`.*)", COMMAND_PAGES)
    listed = set(" ".join(re.findall("`(.*?)`", row)).split())
    document = json.loads(run(*words, "--json").stdout)
    assert set(document) <= listed <= keys_in(document)


def test_every_hot_key_is_in_the_docs():
    listed = " ".join(re.findall(r"(?m)^\| (.*?) \|", page("playing.md")))
    assert {key.upper() for key in HOT_KEYS} <= set(re.split("[ ,]+", listed))


def test_links_lead_somewhere():
    links = [
        (path.parent / link if link else path, anchor)
        for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]
        for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", path.read_text("utf-8"))
    ]
    assert len(links) > 10
    for path, anchor in links:
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], path
