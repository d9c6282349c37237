import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from gui.forms import real_dice
from gui.widgets import theme
from tests.builders import Faces
from tests.gui.player import Player


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    theme.apply_theme(qapp, "light")


@pytest.fixture
def player(qtbot, home, monkeypatch):
    """Someone at the window, with dice that show what the test says."""
    dice = Faces()
    monkeypatch.setattr(real_dice, "RandomDice", lambda: dice)
    # As in the application, Qt objects are never collected on the thread that saves.
    gc.disable()
    person = Player(qtbot, home, dice)
    yield person
    person.leave()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()
    assert not dice.left, f"{dice.left} were never rolled"
