import os
import sys

import pytest
from hypothesis import HealthCheck, settings

import resources

os.environ["QT_QPA_PLATFORM"] = "offscreen"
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


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real library."""
    monkeypatch.setenv("ROLLBOOK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
