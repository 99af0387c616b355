"""Finds the original game's help module."""

from pathlib import Path

HELP_MODULE = "CRIBHELP.OPA"


def help_module_path() -> Path:
    """A wheel carries the file inside the package; a checkout keeps it beside the package."""
    package = Path(__file__).parent
    packaged = package / "fixtures" / HELP_MODULE
    return packaged if packaged.exists() else package.parent / "fixtures" / HELP_MODULE
