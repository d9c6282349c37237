"""The rows of one block: click a chip to roll, a field to edit, and anything else to see why."""

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QTableView, QWidget

from gui.forms.acting import run
from gui.forms.in_place import InlineEditor, edit_in_place
from gui.sheet import cells
from gui.sheet.block_model import BLANK, MORE, BlockModel
from gui.sheet.row_menu import open_row_menu
from gui.state.document import Subject
from gui.widgets import theme
from gui.widgets.basics import looking, own_viewport
from gui.widgets.grid import Index
from gui.widgets.painting import paint_box
from model.sheet.blocks import Block

_SCORE_LINES = (17, 26, 23)
_ACTIVATING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space, Qt.Key.Key_F2)


class BlockView(QTableView):
    """As tall as its rows: the page scrolls, and never the block."""

    chosen = Signal(str, str)
    """The id of a row, and the key of the number in it, if one was picked."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.subject: Subject | None = None
        self.table = BlockModel(self)
        self.hovered = (-1, -1)
        self._by_keys = False
        self._widths: list[int] = []
        self._heights: list[int] = []
        self._fitted = (0, 0)
        own_viewport(self)
        self.setModel(self.table)
        looking(self, "bare")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setMouseTracking(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(0)

    def show_block(self, subject: Subject, block: Block) -> None:
        self.subject = subject
        if self.table.show(block):
            self._fitted = (0, 0)
            self.setAccessibleName(block.title)

    def fit(self, width: int) -> int:
        """Lays the cells out for this width, and returns their height."""
        faces, unit = self.table.faces, theme.px(100)
        if (width, unit) != self._fitted:
            self._fitted = width, unit
            if self.table.turned:
                widths = [width // len(faces[0])] * len(faces[0])
                self._heights = [theme.px(line) for line in _SCORE_LINES]
            else:
                widths = cells.column_widths(faces, width) if faces else []
                key = tuple(widths)
                self._heights = [cells.line_height(tuple(line), key, unit) for line in faces]
            self._widths = widths
            for index, size in enumerate(widths):
                self.setColumnWidth(index, size)
            for index, size in enumerate(self._heights):
                self.setRowHeight(index, size)
        return sum(self._heights)

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one pass, since a delegate would cross from Qt to Python for every cell."""
        current, turned, region = self.currentIndex(), self.table.turned, event.region()
        box = QRectF(self.visualRect(current)) if self.selectionModel().hasSelection() else None
        with QPainter(self.viewport()) as painter:
            if box and turned:
                paint_box(painter, QRectF(box.x(), 0, box.width(), self.height()), "chosen")
            elif box:
                paint_box(painter, QRectF(0, box.y(), self.width(), box.height()), "chosen")
            top, dirty = 0, event.rect()
            leftmost, rightmost, first, last = (
                dirty.left(),
                dirty.right(),
                dirty.top(),
                dirty.bottom(),
            )
            for line, (faces, height) in enumerate(
                zip(self.table.faces, self._heights, strict=False)
            ):
                if (
                    top + height > first
                    and top <= last
                    and region.intersects(QRect(0, top, self.width(), height))
                ):
                    left = 0
                    for place, (face, width) in enumerate(zip(faces, self._widths, strict=False)):
                        if face != BLANK and left + width > leftmost and left <= rightmost:
                            hovered = (line, place) == self.hovered
                            cells.paint_cell(
                                painter,
                                QRectF(left, top, width, height),
                                face,
                                not (place or turned),
                                hovered,
                                turned,
                            )
                        left += width
                top += height
            if box and self._by_keys and self.hasFocus():
                paint_box(painter, box, edge="accent")

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()
        if self.hasFocus():
            self._announce(current)

    def _announce(self, index: Index) -> None:
        row, cell = self.table.at(index)
        if row:
            self.chosen.emit(row.id, cell.stat.key if cell.stat else "")

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keys = event.reason() != Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)
        if event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
            Qt.FocusReason.ShortcutFocusReason,
        ):
            index = (
                self.currentIndex()
                if self.currentIndex().isValid()
                else self.table.index(self.table.first, 0)
            )
            self.selectionModel().setCurrentIndex(
                index, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
            self._announce(index)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_keys = False
        index = self.indexAt(event.position().toPoint())
        if not self.table.at(index)[0]:
            return
        self.setCurrentIndex(index)
        self._announce(index)
        if event.button() == Qt.MouseButton.LeftButton:
            self._activate(index, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        row, cell = self.table.at(index)
        live = row and (cell.action or self.table.faces[index.row()][index.column()] is MORE)
        self._hover((index.row(), index.column()) if live else (-1, -1))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover((-1, -1))

    def _hover(self, place: tuple[int, int]) -> None:
        if place != self.hovered:
            old, self.hovered = self.hovered, place
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if place[0] >= 0 else Qt.CursorShape.ArrowCursor
            )
            for line, column in (old, place):
                self.update(self.table.index(line, column))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._by_keys, index = True, self.currentIndex()
        if event.key() in _ACTIVATING:
            self._activate(
                self.table.nearest_live(index),
                bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier),
            )
        elif not event.text().isdigit():
            # Qt's search by typing would take a number's first digit, and leave the rest to edit.
            super().keyPressEvent(event)
        elif self.table.at(index)[1].look == "field":
            self._activate(index, False, event.text())
        self.viewport().update()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """From a field that is being typed in, Tab opens the block's next."""
        editor, at = self.window().focusWidget(), self.currentIndex()
        if not isinstance(editor, InlineEditor):
            return super().focusNextPrevChild(forward)
        editor.finish()
        if editor.isVisible():
            return True
        field = self.table.field_beyond(at, forward)
        if field is None:
            return super().focusNextPrevChild(forward)
        self.setCurrentIndex(field)
        self._activate(field, False)
        return True

    def _activate(self, index: Index, ask: bool, typed: str = "") -> None:
        row, cell = self.table.at(index)
        if not row or not self.subject:
            return
        box = self.visualRect(index)
        if self.table.faces[index.row()][index.column()] is MORE:
            self._open_menu(index, box.bottomLeft())
        elif cell.action and cell.look == "field":
            wordy = cell.action.inputs[0].kind == "text" and not cell.stat
            box.setLeft(
                min(
                    box.left(),
                    max(0, box.right() - (self.width() * 2 // 3 if wordy else theme.px(54))),
                )
            )
            role = "figure" if self.table.turned else "strong"
            if (
                editor := edit_in_place(self.viewport(), box, self.subject, cell.action, role)
            ) and typed:
                editor.setText(typed)
        elif cell.action:
            run(self, self.subject, cell.action, ask)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        self._open_menu(index, event.pos() if by_mouse else self.visualRect(index).bottomLeft())

    def _open_menu(self, index: Index, at: QPoint) -> None:
        row, cell = self.table.at(index)
        if row and self.subject:
            open_row_menu(self, self.viewport().mapToGlobal(at), self.subject, row, cell)
