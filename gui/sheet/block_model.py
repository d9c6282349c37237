"""A block's cells as a Qt table, updated in place so that focus and selection survive an edit."""

from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from gui.widgets.basics import tip
from gui.widgets.grid import ROOT, Index, Role
from model.sheet.blocks import Block, Cell, Row
from model.sheet.output import cell_text
from model.words import dotted


class Face(NamedTuple):
    """All that decides how a cell is painted."""

    text: str = ""
    look: str = "plain"
    detail: str = ""
    filled: int = 0
    total: int = 0
    indent: int = 0
    tone: str = ""
    dim: bool = False
    shaken: bool = False
    """A condition or an effect is at work on its number."""


BLANK, MORE = Face(), Face("···", "more")
_NO_CELL = Cell()
_FEW = 6


def _face(cell: Cell) -> Face:
    stat, action = cell.stat, cell.action
    return Face(
        cell.marked_text if cell.text else "",
        cell.look,
        cell.detail,
        cell.filled,
        cell.total,
        cell.indent,
        cell.tone,
        action is not None and bool(action.unavailable),
        stat is not None and stat.shaken,
    )


class BlockModel(QAbstractTableModel):
    """Any headings are its first row. Scores are turned, so that they stand side by side."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.block = Block("", "", ())
        self.faces: list[list[Face]] = []
        self._by_row: list[list[Face]] = []
        self._ids: list[str] = []
        self._columns = 0

    @property
    def turned(self) -> bool:
        return self.block.kind == "scores"

    @property
    def first(self) -> int:
        """The first line that isn't headings."""
        return int(any(self.block.headings) and bool(self.block.rows))

    def show(self, block: Block) -> bool:
        """Says whether anything looks different."""
        # A game hands back the very same cells for a row that it knows to be unchanged.
        known = {
            id(row.cells): line for row, line in zip(self.block.rows, self._by_row, strict=True)
        }
        self._by_row = [known.get(id(row.cells)) or [*map(_face, row.cells)] for row in block.rows]
        self.block = block
        faces, ids = [*self._by_row], [row.id for row in block.rows]
        if self.turned:
            faces = [list(line) for line in zip(*faces, strict=True)]
            ids = [str(line) for line in range(len(faces))]
        else:
            if any(row.menu is not tuple for row in block.rows):
                ends = (BLANK if row.menu is tuple else MORE for row in block.rows)
                faces = [[*line, end] for line, end in zip(faces, ends, strict=True)]
            if self.first:
                headings = [Face(text, "heading") for text in block.headings]
                faces, ids = [[*headings, BLANK][: len(faces[0])], *faces], ["", *ids]
        if (faces, ids) == (self.faces, self._ids):
            return False
        if faces and len(faces[0]) != self._columns:
            self.beginResetModel()
            self.faces, self._ids, self._columns = faces, ids, len(faces[0])
            self.endResetModel()
        else:
            self._become(faces, ids)
        return True

    def _become(self, faces: list[list[Face]], ids: list[str]) -> None:
        start = next(
            (i for i, (a, b) in enumerate(zip(ids, self._ids, strict=False)) if a != b),
            min(len(ids), len(self._ids)),
        )
        if (gone := len(self._ids) - len(ids)) > 0:
            self.beginRemoveRows(ROOT, start, start + gone - 1)
            del self.faces[start : start + gone]
            self.endRemoveRows()
        elif gone:
            self.beginInsertRows(ROOT, start, start - gone - 1)
            self.faces[start:start] = faces[start : start - gone]
            self.endInsertRows()
        changed = [
            (line, place)
            for line, (old, new) in enumerate(zip(self.faces, faces, strict=True))
            if old != new
            for place, face in enumerate(new)
            if face != old[place]
        ]
        self.faces, self._ids = faces, ids
        # A few cells are told of singly, so that those between aren't painted again.
        spans = [*zip(changed, changed, strict=True)]
        if len(changed) > _FEW:
            places = [place for _, place in changed]
            spans = [((changed[0][0], min(places)), (changed[-1][0], max(places)))]
        for first, last in spans:
            self.dataChanged.emit(self.index(*first), self.index(*last))

    def field_beyond(self, index: Index, forward: bool) -> Index | None:
        """The next cell that is typed into."""
        places = [
            (line, place) for line, faces in enumerate(self.faces) for place in range(len(faces))
        ]
        here = index.row(), index.column()
        beyond = (
            [p for p in places if p > here] if forward else [p for p in places[::-1] if p < here]
        )
        for each in (self.index(*place) for place in beyond):
            cell = self.at(each)[1]
            if cell.look == "field" and cell.action and cell.action.inputs[0].kind != "choice":
                return each
        return None

    def nearest_live(self, index: Index) -> Index:
        """Enter on a row's name does what the row is for."""
        if index.isValid() and self.faces[index.row()][index.column()] is MORE:
            return index
        turned = self.turned
        count = self.rowCount() if turned else self.columnCount()
        line = [
            self.index(n, index.column()) if turned else self.index(index.row(), n)
            for n in range(count)
        ]
        return next((each for each in (index, *line) if self.at(each)[1].action), index)

    def at(self, index: Index) -> tuple[Row | None, Cell]:
        row, place = (
            (index.column(), index.row())
            if self.turned
            else (index.row() - self.first, index.column())
        )
        if not index.isValid() or not 0 <= row < len(self.block.rows):
            return None, _NO_CELL
        cells = self.block.rows[row].cells
        return self.block.rows[row], cells[place] if place < len(cells) else _NO_CELL

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.faces)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._columns

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        if role == Role.DisplayRole:
            return self.faces[index.row()][index.column()].text
        if role not in (Role.AccessibleTextRole, Role.ToolTipRole):
            return None
        (row, cell), face = self.at(index), self.faces[index.row()][index.column()]
        doing = "More actions" if face is MORE else cell.action.label if cell.action else ""
        if role == Role.AccessibleTextRole:
            return dotted(doing, cell_text(cell) or face.text * (not doing))
        if cell.action and not cell.action.asks and cell.action.inputs:
            doing += "\nShift-click for modifiers"
        return tip((cell.action and cell.action.unavailable) or doing or (row.about if row else ""))

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _USABLE if index.row() >= self.first else Qt.ItemFlag.NoItemFlags


_USABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
