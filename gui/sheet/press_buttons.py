"""Buttons that only a screen reader meets. To it, Qt's table cells can be selected, not pressed."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from gui.sheet.block_view import BlockView
from gui.widgets.grid import Role


class _Unseen(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        pass


class PressButtons:
    """One over each cell that acts. They stand beside the table, which reports no children."""

    def __init__(self, view: BlockView, host: QWidget) -> None:
        self._view, self._host = view, host
        self._buttons: list[_Unseen] = []
        self._places: list[tuple[int, int]] = []
        self._placed_for: object = None

    def place(self) -> None:
        view, table = self._view, self._view.table
        state = (table.faces, view.arrangement, view.pos(), view.subject)
        if state == self._placed_for:
            return
        self._placed_for, self._places = state, [*table.live_places()]
        while len(self._buttons) < len(self._places):
            self._buttons.append(_Unseen(self._host))
            self._buttons[-1].clicked.connect(partial(self._press, len(self._buttons) - 1))
        for button, place in zip(self._buttons, self._places, strict=False):
            index = table.index(*place)
            button.setAccessibleName(index.data(Role.AccessibleTextRole))
            button.setGeometry(view.visualRect(index).translated(view.pos()))
        for number, button in enumerate(self._buttons):
            button.setVisible(number < len(self._places))

    def _press(self, number: int) -> None:
        index = self._view.table.index(*self._places[number])
        self._view.setCurrentIndex(index)
        self._view.activate(index)
