"""The referee's notes, which commit themselves as they are typed."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit

from gui.forms.acting import attempt
from gui.party.referee import Doing
from gui.party.tab import PartyPart
from gui.state.document import Document, PartyDocument
from gui.state.history import History
from gui.widgets.basics import column, framed, label, looking, named
from gui.widgets.focus import shortcuts_first
from model.sheet.inputs import Input

_NOTES = Input("notes", "The party's notes", "long", optional=True)
_TYPING_PAUSE_MS = 300


class NotesTab(PartyPart):
    def __init__(self, do: Doing, history: History) -> None:
        super().__init__(do)
        self._history = history
        self._party: PartyDocument | None = None
        self._committed = ""
        self.editor = named(looking(QPlainTextEdit(tabChangesFocus=True), "bare"), _NOTES.label)
        self.editor.setPlaceholderText("Rumours, debts, names, and where the party left off.")
        shortcuts_first(self.editor)
        self.setFocusProxy(self.editor)
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._timer.timeout.connect(self.finish_typing)
        self.editor.textChanged.connect(lambda: self._timer.isActive() or self._timer.start())
        card = framed(column(label("Notes", "heading"), self.editor, margin=12), "card")
        self.setLayout(column(card))

    def show_party(self, party: PartyDocument, members: Sequence[Document]) -> None:
        if party is not self._party:
            self.finish_typing()
        if party is not self._party or party.record.notes != self._committed:
            self._party, self._committed = party, party.record.notes
            self.editor.setPlainText(self._committed)

    def finish_typing(self) -> None:
        self._timer.stop()
        if self._party and self.editor.document().isModified():
            attempt(self, partial(self._store, self._party))

    def _store(self, party: PartyDocument) -> None:
        # Unlike toPlainText, this keeps non-breaking spaces.
        typed = self.editor.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        self._committed = str(_NOTES.read(typed) or "")
        self.editor.document().setModified(False)
        steps = [(party, party.record.changed(notes=self._committed))]
        self._history.change("Party notes", steps, merges=True)
