"""The data folder, where programs keep what must last."""

import os
from pathlib import Path


def home_folder() -> Path:
    """Return PSIONCRIB_HOME, or else this system's folder for a user's application data."""
    if chosen := os.environ.get("PSIONCRIB_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("psioncrib", appauthor=False)
