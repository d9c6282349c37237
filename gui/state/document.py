"""Characters and parties while they are open, and the one command that changes them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from gui.state.autosave import Autosave
from model.character import Character
from model.games.catalog import derive
from model.party.record import Party
from model.sheet.sheet import Sheet
from model.store.saved import Kept, SavedFile

UNDO_STEPS = 500


def record_of(state: Sheet | Kept) -> Character | Kept:
    return state.character if isinstance(state, Sheet) else state


class Subject(QObject):
    """Whatever a view shows and edits: a saved character, or a draft of one."""

    changed = Signal()

    def __init__(self, character: Character, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.record = character
        self._sheet: Sheet | None = None

    @property
    def sheet(self) -> Sheet:
        if self._sheet is None:
            self._sheet = derive(self.record)
        return self._sheet

    def become(self, state: Sheet | Character) -> None:
        self.record = record_of(state)
        self._sheet = state if isinstance(state, Sheet) else None
        self.changed.emit()

    def release(self) -> None:
        """Lets go of the sheet, which is large, until it is next wanted."""
        self._sheet = None

    def apply(self, after: Sheet, label: str, merges: bool = False) -> None:
        """Makes an edit, as a step that can be undone."""
        raise NotImplementedError


class Document(Subject):
    def __init__(
        self, path: Path, history: "History", joined: Callable[[Character], Character] | None = None
    ) -> None:
        """`joined` says what becomes of a character who has just named a party."""
        file = SavedFile(path, Character, derive)
        sheet: Sheet = file.load()
        super().__init__(sheet.character, history)
        self._sheet = sheet
        self._history, self._joined = history, joined
        self.saver = Autosave(file, self.record, self)

    @property
    def path(self) -> Path:
        return self.saver.file.path

    def become(self, state: Sheet | Character) -> None:
        self.saver.note(record_of(state))
        super().become(state)

    def apply(self, after: Sheet, label: str, merges: bool = False) -> None:
        if self._joined and after.character.party != self.record.party:
            after = derive(self._joined(after.character))
        self._history.change(label, [(self, after)], merges=merges)


class PartyDocument(QObject):
    changed = Signal()

    def __init__(self, path: Path, parent: QObject) -> None:
        file = SavedFile(path, Party)
        self.record: Party = file.load()
        super().__init__(parent)
        self.saver = Autosave(file, self.record, self)

    def become(self, state: Party) -> None:
        self.record = state
        self.saver.note(state)
        self.changed.emit()


Open = Document | PartyDocument
Step = tuple[Open, Any]
"""What to change, and the sheet or party that it becomes."""


class Change(QUndoCommand):
    """Holds before and after for everything touched, so that it undoes whole."""

    def __init__(
        self, history: "History", label: str, steps: Sequence[Step], transfer: bool, merges: bool
    ) -> None:
        super().__init__(label)
        self._history, self._transfer, self._merges = history, transfer, merges
        self.before: list[Step] = [(target, target.record) for target, _ in steps]
        self.after = [*steps]
        self.targets = [target for target, _ in steps]

    def id(self) -> int:
        return 1 if self._merges else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Change) or (other.text(), other.after[0][0]) != (
            self.text(),
            self.after[0][0],
        ):
            return False
        self.after = other.after
        return True

    def redo(self) -> None:
        self._apply(self.after)
        # The sheets have served. Only the characters, which share most of their parts, are kept.
        self.after = [(target, record_of(state)) for target, state in self.after]

    def undo(self) -> None:
        self._apply(self.before[::-1])

    def _apply(self, steps: Sequence[Step]) -> None:
        """In a transfer each gain is on disk before the loss is made, so nothing can vanish."""
        done: list[Step] = []
        for target, state in steps:
            done.append((target, target.record))
            target.become(state)
            if self._transfer and len(done) < len(steps) and not target.saver.flush():
                failure = target.saver.error
                for each, old in reversed(done):
                    each.become(old)
                self.setObsolete(True)
                self._history.abandoned.emit(f"Nothing was moved. {failure}")
                return


class History(QUndoStack):
    abandoned = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setUndoLimit(UNDO_STEPS)

    def change(
        self, label: str, steps: Sequence[Step], transfer: bool = False, merges: bool = False
    ) -> None:
        """For a transfer, those who gain come first."""
        real = [(target, state) for target, state in steps if target.record != record_of(state)]
        if real:
            self.push(Change(self, label, real, transfer, merges))

    def touched(self) -> set[Open]:
        return {
            target
            for n in range(self.count())
            for target in getattr(self.command(n), "targets", ())
        }

    def clear_if_touching(self, target: Open) -> None:
        if target in self.touched():
            self.clear()

    def next_step(self, back: bool) -> tuple[str, list[Document]]:
        """The name of what would be undone or redone, and whom it would change."""
        step = self.command(self.index() - 1 if back else self.index())
        documents = [each for each in getattr(step, "targets", ()) if isinstance(each, Document)]
        return step.text() if step else "", documents

    def step(self, back: bool) -> bool:
        count = self.count()
        if back:
            self.undo()
        else:
            self.redo()
        if self.count() < count:
            # A transfer couldn't be reversed, and the steps around it assume that it was.
            self.clear()
        return self.count() == count
