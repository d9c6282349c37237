"""The party's live table."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QSortFilterProxyModel, Qt
from PySide6.QtWidgets import QAbstractItemView

from gui.state.document import Document
from gui.widgets.grid import SORT_ROLE, Grid, SortKey
from model.sheet.blocks import Cell

_NONE = Cell()


def _sort_keys(column: Sequence[Cell]) -> list[SortKey]:
    if any(cell.stat for cell in column):
        return [cell.stat.value if cell.stat else None for cell in column]
    return [cell.text.casefold() for cell in column]


class PartyTable(Grid):
    """Sorted by a click on a heading. The first column is the marching order."""

    def __init__(self) -> None:
        super().__init__("The party", widest=200, most_lines=2)
        self._members: Sequence[Document] = ()
        self._sorted = QSortFilterProxyModel(self)
        self._sorted.setSourceModel(self.table)
        self._sorted.setSortRole(SORT_ROLE)
        self.setModel(self._sorted)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)

    def row_order(self) -> Sequence[int]:
        proxy = self._sorted
        return [proxy.mapToSource(proxy.index(row, 0)).row() for row in range(proxy.rowCount())]

    @property
    def shown(self) -> list[Document]:
        return [self._members[row] for row in self.row_order()]

    def chosen(self) -> list[Document]:
        rows = (self._sorted.mapToSource(at).row() for at in self.selectionModel().selectedRows())
        return [self._members[row] for row in sorted(rows)]

    def show_members(self, members: Sequence[Document]) -> None:
        chosen = self.chosen()
        if [*members] != [*self._members]:
            self.clearSelection()
        self._members = members
        sheets = [member.sheet for member in members]
        keys = [*dict.fromkeys(key for sheet in sheets for key in sheet.glance)]
        order = {key: place for sheet in sheets for key, place in sheet.glance_order.items()}
        keys.sort(key=lambda key: order.get(key, 0))
        columns = [[sheet.glance.get(key, _NONE) for sheet in sheets] for key in keys]
        ordering = [_sort_keys(column) for column in columns]
        lines, sort_keys = [], list[list[SortKey]]()
        for row, sheet in enumerate(sheets):
            name, health = sheet.character.display_name, sheet.health
            lines.append(
                [
                    str(row + 1),
                    f"{name}\n{sheet.class_name} {sheet.character.level}",
                    f"{health.current.shown} / {health.maximum.shown}",
                    *(column[row].marked_text for column in columns),
                ]
            )
            sort_keys.append(
                [row, name.casefold(), health.current.value, *(each[row] for each in ordering)]
            )
        headings = ["#", "Name", sheets[0].health.maximum.label if sheets else "", *keys]
        down = [row for row, sheet in enumerate(sheets) if sheet.health.state]
        self.table.sort_keys = sort_keys
        self.show_rows(headings, lines, down)
        if chosen != self.chosen():
            self.clearSelection()
            flags = (
                QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
            )
            for row in (row for row, member in enumerate(self.shown) if member in chosen):
                self.selectionModel().select(self._sorted.index(row, 0), flags)
