"""Where Rollbook keeps things."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    chosen = os.environ.get("ROLLBOOK_HOME")
    return (
        Path(chosen).expanduser().absolute()
        if chosen
        else user_data_path("Rollbook", appauthor=False)
    )
