"""A character's backups: what differs in each, and restoring one."""

from datetime import datetime

from PySide6.QtWidgets import QWidget

from gui import theme
from gui.document import Document
from gui.widgets.basics import row
from gui.widgets.dialogs import Dialog
from gui.widgets.grid import Grid
from model.errors import RollbookError
from model.sheet.compare import changed_entries, changed_values
from model.sheet.sheet import Sheet
from model.store.backups import Backup, history
from model.store.files import open_sheet


def backup_time(backup: Backup) -> str:
    moment = datetime.fromtimestamp(backup.milliseconds / 1000)
    return f"{moment.day} {moment:%b %Y, %H:%M:%S}"


class HistoryDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(
            parent,
            f"History of {document.record.display_name}",
            "A backup is made at every save, and older ones are thinned out. "
            "Restoring one can be undone.",
        )
        self._document = document
        document.saver.flush()
        self._backups = history(document.record.id)
        self.times, self.differences = Grid("Backups"), Grid("What differs", widest=210)
        self.times.setFixedWidth(theme.px(210))
        self.times.show_rows(("Saved",), [(backup_time(backup),) for backup in self._backups])
        self.add(row(self.times, self.differences))
        self.add_button("Close", self.reject)
        self.add_button("Restore", self._restore, default=True).setEnabled(bool(self._backups))
        self.times.selectionModel().selectionChanged.connect(lambda: self.attempt(self._compare))
        self.times.selectRow(min(1, len(self._backups) - 1))

    def _chosen(self) -> Sheet:
        if (line := self.times.current_row()) is None:
            raise RollbookError("Choose a backup.")
        return open_sheet(self._backups[line].path)

    def _compare(self) -> None:
        headings = ("", "In the backup", "Now")
        self.differences.show_rows(headings, [])
        then, now = self._chosen(), self._document.sheet
        rows = changed_entries(then.character, now.character) + changed_values(then, now)
        self.differences.show_rows(headings, rows or [("Nothing differs", "", "")])

    def _restore(self) -> None:
        self._document.apply(self._chosen(), "Restore backup")
        self.accept()
