"""Typing into a long drop-down."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.forms.form import Combo
from model.sheet.inputs import Option


def test_a_long_drop_down_is_searched_like_any_list(qtbot):
    names = [*(f"Pony {n}" for n in range(12)), "Horse, War", "Épée"]
    combo = Combo("Item", [Option(str(n), name) for n, name in enumerate(names)])
    qtbot.addWidget(combo)
    combo.show()
    qtbot.waitUntil(combo.hasFocus)
    for typed, value in (("war hor", "12"), ("epe", "13")):
        combo.lineEdit().selectAll()
        QTest.keyClicks(combo, typed)
        popup = combo.completer().popup()
        assert (popup.isVisible(), popup.model().rowCount()) == (True, 1)
        QTest.keyClick(popup, Qt.Key.Key_Down)
        QTest.keyClick(popup, Qt.Key.Key_Return)
        assert combo.value() == value
