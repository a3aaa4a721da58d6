"""Where the data lives. Kept apart from the settings, which take longer to load than a look-up takes."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("TABLEJUDGE_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tablejudge", appauthor=False)
