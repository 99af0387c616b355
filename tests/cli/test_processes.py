"""Whole processes: their streams, their workers, and how they end."""

import contextlib
import gzip
import os
import select
import shlex
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from tests.cli.support import PSIONCRIB
from tests.formats.support import CRIBHELP, SAMPLES

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or a shell")
PATIENCE = 30


def test_redirected_output_is_utf_8_whatever_the_locale():
    words = [*PSIONCRIB, "decompile", SAMPLES / "opl/s3/STRINGS.OPO"]
    output = subprocess.check_output(words, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "£5 für das Café ½".encode() in output


@pytest.mark.parametrize("command", ["dump", "disasm"])
def test_a_closed_pipe_is_quiet(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PSIONCRIB, command, CRIBHELP], stdout=writer, stderr=PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@posix
@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("score 5h5d5cjs5s >&-", 1, "psioncrib: standard output: not open for writing\n"),
        ("--help >&-", 1, "psioncrib: standard output: not open for writing\n"),
        (f"icon {shlex.quote(str(CRIBHELP))} >&-", 0, "psioncrib: wrote CRIBHELP.png\n"),
        ("engine <&- 2>&-", 0, ""),
    ],
    ids=["score", "help", "icon", "engine"],
)
def test_closed_streams(words, status, said):
    done = subprocess.run(f"{shlex.join(PSIONCRIB)} {words}", shell=True, stderr=PIPE, text=True)
    assert (done.returncode, done.stderr) == (status, said)


def test_garbage_is_collected_again_once_a_command_has_loaded():
    script = """
import atexit, gc
atexit.register(lambda: print("collecting:", gc.isenabled()))
from psioncrib.__main__ import start
start()
"""
    output = subprocess.check_output([sys.executable, "-c", script, "score", "5h5d5cjs5s"])
    assert output.splitlines()[-1] == b"collecting: True"


@contextlib.contextmanager
def in_own_group(words):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        words, stderr=PIPE, start_new_session=True, preexec_fn=as_in_a_terminal
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)


@posix
@pytest.mark.parametrize("module", ["click", "construct"])
def test_ctrl_c_while_modules_load(module):
    script = f"""
import os, signal, sys
def hook(event, args):
    if event == "import" and args[0] == {module!r}:
        os.kill(os.getpid(), signal.SIGINT)
sys.addaudithook(hook)
from psioncrib.__main__ import start
start()
"""
    with in_own_group([sys.executable, "-c", script, "dump", CRIBHELP]) as process:
        assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGINT)


@posix
def test_ctrl_c_while_a_spawned_worker_loads(here):
    (here / "main.py").write_text("""
import multiprocessing, os, signal
from psioncrib.__main__ import start
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    start()
else:
    os.killpg(0, signal.SIGINT)
""")
    words = [sys.executable, "main.py", "match", "beginner", "beginner", "--jobs", "1"]
    with in_own_group(words) as process:
        assert process.communicate(timeout=PATIENCE)[1].strip() == b"Aborted!"


@posix
@pytest.mark.parametrize(("sign", "name"), [(1, "SIGKILL"), (-1, "SIGTERM"), (-1, "SIGINT")])
def test_workers_and_engines_die_with_a_match(sign, name):
    os.mkfifo("alive")
    hangs = "import time; pipe = open('alive', 'wb', 0); pipe.write(b'x'); time.sleep(60)"
    engine = shlex.join([sys.executable, "-S", "-c", hangs])
    words = [*PSIONCRIB, "match", engine, "beginner", "--jobs", "2", "--timeout", "60"]
    with in_own_group(words) as process, open("alive", "rb", 0) as engines:  # noqa: PTH123
        assert engines.read(1) + engines.read(1) == b"xx"
        for _ in range(2):  # The first Ctrl-C waits for the games that have begun.
            if process.poll() is None:
                os.kill(sign * process.pid, getattr(signal, name))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
        # Each pipe ends only when every process that holds it has gone.
        assert b"Traceback" not in process.communicate(timeout=PATIENCE)[1]
        assert select.select([engines], [], [], PATIENCE)[0] and engines.read() == b""


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("command", ["extract", "decompile", "icon"])
def test_a_killed_tool_leaves_no_temporary_file(here, monkeypatch, command, name):
    (here / "HELP.OPA.GZ").write_bytes(gzip.compress(CRIBHELP.read_bytes()))
    (here / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(here / "temporary"))
    # The signal comes as the first output is about to get its name.
    script = f"""
import os, signal, sys
def hook(event, args):
    if event == "os.rename" and str(args[0]).endswith(".tmp"):
        assert os.listdir("temporary")
        os.kill(os.getpid(), signal.{name})
sys.addaudithook(hook)
from psioncrib.__main__ import start
start()
"""
    words = [sys.executable, "-c", script, command, "HELP.OPA.GZ", "-o", "out/"]
    with in_own_group(words) as process:
        assert (process.stderr.read(), process.wait()) == (b"", 128 + getattr(signal, name))
    assert [path.name for path in here.rglob("*") if path.is_file()] == ["HELP.OPA.GZ"]
