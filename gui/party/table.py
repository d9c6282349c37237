"""The party's live table."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QAbstractItemView

from gui.state.document import Document
from gui.widgets import theme
from gui.widgets.grid import Grid
from model.sheet.blocks import Cell

_HEADER_AND_BAR = 50
_Sortable = tuple[str, float | str]


def _sortable(cell: Cell | None) -> _Sortable:
    if cell is None:
        return "", ""
    return cell.marked_text, cell.stat.value if cell.stat else cell.text.casefold()


class PartyTable(Grid):
    """Sorted by a click on a heading. The first column is the marching order."""

    def __init__(self) -> None:
        super().__init__("The party", widest=200, most_lines=2)
        self._members: Sequence[Document] = ()
        self.shown: list[Document] = []
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        header = self.horizontalHeader()
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setSectionsClickable(True)
        header.sortIndicatorChanged.connect(lambda: self.show_members(self._members))

    def chosen(self) -> list[Document]:
        selected = {self.shown[index.row()] for index in self.selectionModel().selectedRows()}
        return [document for document in self._members if document in selected]

    def show_members(self, members: Sequence[Document]) -> None:
        chosen, self._members = self.chosen(), members
        sheets = [member.sheet for member in members]
        keys = [*dict.fromkeys(key for sheet in sheets for key in sheet.glance)]
        # What changes in a fight stands next to the names, where it needs no scrolling.
        keys.sort(key=lambda key: (key != "Conditions", key == "Languages"))
        lines: list[list[_Sortable]] = [
            [
                (str(place), place),
                (
                    f"{sheet.character.display_name}\n{sheet.class_name} {sheet.character.level}",
                    sheet.character.display_name.casefold(),
                ),
                (
                    f"{sheet.health.current.shown} / {sheet.health.maximum.shown}",
                    sheet.health.current.value,
                ),
                *(_sortable(sheet.glance.get(key)) for key in keys),
            ]
            for place, sheet in enumerate(sheets, 1)
        ]
        headings = ["#", "Name", sheets[0].health.maximum.label if sheets else "", *keys]
        by = min(self.horizontalHeader().sortIndicatorSection(), len(headings) - 1)
        backwards = self.horizontalHeader().sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        order = sorted(
            range(len(lines)),
            key=lambda n: (isinstance(lines[n][by][1], str), lines[n][by][1]),
            reverse=backwards,
        )
        headings[by] += " ↓" if backwards else " ↑"
        self.shown = [members[n] for n in order]
        down = [row for row, member in enumerate(self.shown) if member.sheet.health.state]
        self.show_rows(headings, [[text for text, _ in lines[n]] for n in order], down)
        # A small party leaves its room to the initiative and results below.
        self.setMaximumHeight(self.verticalHeader().length() + theme.px(_HEADER_AND_BAR))
        if chosen != self.chosen():
            self.clearSelection()
            flags = (
                QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
            )
            for row in (row for row, member in enumerate(self.shown) if member in chosen):
                self.selectionModel().select(self.table.index(row, 0), flags)
