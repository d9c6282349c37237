import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

import resources

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Or else each program that a test starts would compile every module again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
if sys.platform == "win32":
    # Off the screen, Qt finds no fonts there, and its warning would fail a test.
    os.environ["QT_QPA_FONTDIR"] = str(resources.FOLDER / "fonts")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spares the garbage collector the tests and the modules, which last until the end."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real library."""
    monkeypatch.setenv("ROLLBOOK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
