"""The installed `rollbook` package, which holds the whole program under that one name."""

import sys
from pathlib import Path


def launch() -> int:
    # As `python main.py` does, so that `model` and `gui` are found beside it.
    sys.path.insert(0, str(Path(__file__).parent))
    from main import main

    return main()
