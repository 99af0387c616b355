"""The data folder, where programs keep what must last."""

import os
from pathlib import Path


def home_folder() -> Path:
    if chosen := os.environ.get("PSIONCRIB_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("psioncrib", appauthor=False)
