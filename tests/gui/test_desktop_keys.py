"""Cut, Copy, Paste and Close, and keys written as the system writes them."""

import sys

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from gui.widgets import keys
from tests.cases import worked


def test_the_edit_menu_cuts_copies_and_pastes_in_the_field_in_use(player):
    player.launch(worked("Nix"))
    player.keys("Ctrl+F")
    field = player.window.focusWidget()
    player.type("ni", enter=False)
    player.keys("Ctrl+A")
    player.menu("Edit", "Cut")
    assert (field.text(), QApplication.clipboard().text()) == ("", "ni")
    player.menu("Edit", "Paste")
    player.keys("Ctrl+V")
    assert field.text() == "nini"
    player.keys("Ctrl+A")
    player.menu("Edit", "Copy")
    assert (field.text(), QApplication.clipboard().text()) == ("nini", "nini")


def test_the_close_key_closes_a_dialog_and_on_macos_the_window(player, monkeypatch):
    close = QKeySequence(QKeySequence.StandardKey.Close).toString()
    with monkeypatch.context() as patch:
        patch.setattr("gui.frame.menus.sys", type("Mac", (), {"platform": "darwin"}))
        player.launch(worked("Nix"))
    player.keys("Ctrl+/")
    assert player.front is not player.window
    player.keys(close)
    assert player.front is player.window
    assert player.window.isVisible()
    player.keys(close)
    assert not player.window.isVisible()


def test_keys_in_the_manual_are_written_the_systems_way(monkeypatch):
    assert keys.key_label("Ctrl+K") == ("⌘K" if sys.platform == "darwin" else "Ctrl+K")
    monkeypatch.setattr(keys, "key_label", lambda text: f"<{text}>")
    written = keys.with_native_keys("Ctrl+1 to Ctrl+6, (Ctrl+Shift+F), Ctrl++ and 2d6+1.")
    assert written == "<Ctrl+1> to <Ctrl+6>, (<Ctrl+Shift+F>), <Ctrl++> and 2d6+1."
