"""A block of prose that commits itself as it is typed."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gui.forms.acting import attempt
from gui.state.document import Subject
from gui.widgets.basics import looking
from gui.widgets.focus import shortcuts_first
from model.perform import perform
from model.sheet.blocks import Block

_TYPING_PAUSE_MS = 300


class NotesEditor(QPlainTextEdit):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        looking(self, "bare").setTabChangesFocus(True)
        shortcuts_first(self)
        self._subject: Subject | None = None
        self._action_id = self._committed = ""
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._timer.timeout.connect(self.commit)
        self.textChanged.connect(lambda: self._timer.isActive() or self._timer.start())

    def show_block(self, subject: Subject, block: Block) -> None:
        cell = block.rows[0].cells[0]
        if subject is not self._subject:
            self.commit()
        if subject is not self._subject or cell.text != self._committed:
            self.setPlainText(cell.text)
            self._timer.stop()
        self._subject, self._committed = subject, cell.text
        self._action_id = cell.action.id if cell.action else ""
        self.setAccessibleName(block.title)
        self.setPlaceholderText(block.empty)

    def commit(self) -> None:
        self._timer.stop()
        if self._subject and self.document().isModified():
            attempt(self, partial(self._store, self._subject))

    def _store(self, subject: Subject) -> None:
        action = subject.sheet.action(self._action_id)
        ask = action.inputs[0]
        # Unlike toPlainText, this keeps non-breaking spaces.
        after = perform(
            subject.sheet,
            action,
            {ask.key: self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")},
        )
        self._committed = str(after.action(self._action_id).inputs[0].default)
        self.document().setModified(False)
        subject.apply(after, action.label, merges=True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()
