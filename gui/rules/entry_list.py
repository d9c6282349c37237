"""What a search found: each entry's name, its gist and a word that places it."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gui.widgets import theme
from gui.widgets.basics import looking, tip
from gui.widgets.grid import Index, Role
from gui.widgets.painting import RIGHT, paint_box, paint_text
from model.reference.entry import Entry
from model.words import dotted

_PAD = 10


class EntryModel(QStringListModel):
    """The reference ranks and filters: a sorting proxy would call into Python for every pair."""

    entries: Sequence[Entry] = ()

    def show(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.setStringList([entry.name for entry in entries])

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not 0 <= index.row() < len(self.entries):
            return None
        entry = self.entries[index.row()]
        if role == Role.AccessibleTextRole:
            return dotted(entry.name, entry.tag, entry.gist)
        if role == Role.ToolTipRole:
            return tip(dotted(entry.tag, entry.gist))
        return entry.name if role == Role.DisplayRole else None


class EntryList(QListView):
    def __init__(self) -> None:
        super().__init__()
        self.found = EntryModel(self)
        self.setModel(self.found)
        self.setAccessibleName("Entries")
        looking(self, "bare")
        self.setItemDelegate(_EntryDelegate(self))
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def current(self) -> Entry | None:
        index = self.currentIndex()
        return self.found.entries[index.row()] if index.isValid() else None

    def show_entries(self, entries: Sequence[Entry], chosen: str = "") -> None:
        self.found.show(entries)
        lines = (line for line, entry in enumerate(entries) if entry.reference == chosen)
        self.setCurrentIndex(self.found.index(next(lines, 0) if chosen else 0))


class _EntryDelegate(QStyledItemDelegate):
    def __init__(self, view: EntryList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(10, theme.line_height("strong") + theme.line_height("small") + 15)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, box = self._view.found.entries[index.row()], QRectF(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            edge = "accent" if self._view.hasFocus() else ""
            paint_box(painter, box.adjusted(0, 1, 0, -1), "tint", edge)
        width = int(box.width()) - 2 * _PAD
        upper = QRectF(_PAD, box.y() + 7, width, theme.line_height("strong"))
        lower = QRectF(_PAD, upper.bottom() + 1, width, theme.line_height("small"))
        paint_text(painter, upper, theme.elided("strong", entry.name, width), "strong")
        spare = width - theme.text_width("strong", entry.name) - _PAD
        if spare >= min(theme.px(60), theme.text_width("small", entry.tag)):
            tag = theme.elided("small", entry.tag, spare)
            paint_text(painter, upper, tag, "small", "quiet", RIGHT)
        gist = theme.elided("small", entry.gist.partition("\n")[0], width)
        paint_text(painter, lower, gist, "small", "quiet")
