"""A plain, read-only table of text."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QTableView, QWidget

from gui import theme
from gui.widgets.basics import looking, tip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole


class GridModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.headings: Sequence[str] = ()
        self.rows: Sequence[Sequence[str]] = ()
        self.marked: Collection[int] = ()

    def show(
        self, headings: Sequence[str], rows: Sequence[Sequence[str]], marked: Collection[int] = ()
    ) -> None:
        if headings != self.headings or len(rows) != len(self.rows):
            self.beginResetModel()
            self.headings, self.rows, self.marked = headings, rows, marked
            self.endResetModel()
        elif rows and (rows, marked) != (self.rows, self.marked):
            self.rows, self.marked = rows, marked
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(headings) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if (
            role == Role.DisplayRole
            and orientation == Qt.Orientation.Horizontal
            and section < len(self.headings)
        ):
            return self.headings[section]
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        marked = index.row() in self.marked
        if role == Role.DisplayRole:
            return "▸ " * (marked and not index.column()) + self.rows[index.row()][index.column()]
        if role == Role.ToolTipRole:
            return tip(self.rows[index.row()][index.column()])
        if marked and role == Role.ForegroundRole:
            return theme.color("accent")
        return theme.font("strong") if marked and role == Role.FontRole else None


class Grid(QTableView):
    """Columns take what their text needs, up to `widest`; longer text wraps."""

    def __init__(self, name: str, widest: int = 320) -> None:
        super().__init__()
        self._widest = widest
        self.table = GridModel(self)
        self.setModel(self.table)
        self.setAccessibleName(name)
        looking(self, "grid")
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.px(26))
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(24)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_rows(
        self, headings: Sequence[str], rows: Sequence[Sequence[str]], marked: Collection[int] = ()
    ) -> None:
        self.table.show(headings, rows, marked)
        widest, padding = theme.px(self._widest), 22
        for index, heading in enumerate(headings):
            longest = sorted((cells[index] for cells in rows), key=len)[-5:]
            width = max(theme.text_width("strong", text) for text in (heading, *longest))
            self.setColumnWidth(
                index, min(widest, width) + padding + theme.px(14) * bool(marked and not index)
            )
        for index, cells in enumerate(rows):
            tallest = theme.text_height("strong", max(cells, key=len), widest)
            if (height := max(theme.px(26), tallest + 8)) != self.rowHeight(index):
                self.setRowHeight(index, height)

    def current_row(self) -> int | None:
        rows = self.selectionModel().selectedRows()
        return rows[0].row() if rows else None
