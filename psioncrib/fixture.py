"""Finds the original game's help module."""

from pathlib import Path

HELP_MODULE = "CRIBHELP.OPA"


def help_module_path() -> Path:
    """Return the file's path: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    packaged = package / "fixtures" / HELP_MODULE
    return packaged if packaged.exists() else package.parent / "fixtures" / HELP_MODULE
