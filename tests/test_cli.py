from psioncrib import __version__
from psioncrib.cli import SECTIONS


def test_version(run):
    assert run("--version").stdout == f"psioncrib, version {__version__}\n"


def test_help_lists_every_command(run):
    words = run("--help").stdout.split()
    assert all(name in words for section in SECTIONS.values() for name in section)


def test_unknown_command_is_bad_usage(run):
    assert run("output").exit_code == 2
