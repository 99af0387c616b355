import os
import subprocess
import sys
import zipfile
from pathlib import Path

import psioncrib

ROOT = Path(__file__).parents[1]


def test_the_file_tools_never_import_numpy():
    commands = ["dump", "text", "icon", "disasm", "decompile", "translate"]
    script = "".join(f"import psioncrib.cli.commands.{name}\n" for name in commands)
    script += "import sys; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_public_api_is_what_the_docs_list():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    listed = [
        line.split("`")[1].partition("(")[0] for line in page.splitlines() if line[:3] == "| `"
    ]
    assert set(psioncrib.__all__) <= set(listed)
    assert not hasattr(psioncrib, "translate_text")


def test_a_wheel_holds_all_that_the_commands_need(tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    script = """
import psioncrib.cli
assert "site" in psioncrib.__file__
for words in "dump CRIBHELP.OPA", "play --machine s3a --keys f1,esc,enter*2,h --screenshot a.png":
    assert not psioncrib.cli.main(words.split(), standalone_mode=False)
"""
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=env, check=True)
    assert (tmp_path / "a.png").exists()
