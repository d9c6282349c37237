"""Moving files about: to the bin and back, and the whole library to another folder."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QUndoCommand
from PySide6.QtWidgets import QWidget

from gui.state.document import Document
from gui.state.workspace import Workspace
from gui.widgets.dialogs import Dialog
from gui.widgets.grid import Grid
from model.errors import RollbookError
from model.store import backups, disk
from model.store.home import BIN
from model.store.library import Library, read_card
from model.words import plural


def _require_saved(workspace: Workspace) -> None:
    if not workspace.flush():
        raise RollbookError(workspace.unsaved()[0].saver.error)


def move_file(workspace: Workspace, path: Path, to_bin: bool) -> Path:
    document = workspace.opened(path)
    if document and not document.saver.flush():
        raise RollbookError(document.saver.error)
    new = workspace.library.to_bin(path) if to_bin else workspace.library.from_bin(path)
    if document:
        document.saver.file.path = new
    if not to_bin:
        workspace.library.cards[new.name] = read_card(new)
    workspace.forget(path)
    return new


class Deletion(QUndoCommand):
    def __init__(self, workspace: Workspace, document: Document) -> None:
        super().__init__(f"Delete {document.record.display_name}")
        self._workspace, self.document = workspace, document
        self.targets = [document]

    def redo(self) -> None:
        self._move(to_bin=True)

    def undo(self) -> None:
        self._move(to_bin=False)

    def _move(self, to_bin: bool) -> None:
        try:
            # It may have been restored from the bin's own list since.
            if self._workspace.is_binned(self.document.path) != to_bin:
                move_file(self._workspace, self.document.path, to_bin)
        except RollbookError as error:
            self._workspace.history.abandoned.emit(str(error))


class Addition(QUndoCommand):
    """Characters who have just been added. Undoing puts them in the bin."""

    def __init__(self, workspace: Workspace, paths: Sequence[Path]) -> None:
        cards = [card for path in paths if (card := workspace.card(path))]
        super().__init__(
            f"Add {cards[0].name if len(cards) == 1 else plural(len(cards), 'character')}"
        )
        self._workspace, self._identities = workspace, {card.id for card in cards}
        self._binned: list[str] = []

    def redo(self) -> None:
        paths = [self._workspace.library.folder / BIN / name for name in self._binned]
        self._move([*filter(os.path.exists, paths)], to_bin=False)

    def undo(self) -> None:
        library = self._workspace.library
        paths = [
            library.folder / name
            for name, card in library.cards.items()
            if card.id in self._identities
        ]
        self._binned = []
        self._move(paths, to_bin=True)

    def _move(self, paths: list[Path], to_bin: bool) -> None:
        workspace = self._workspace
        try:
            with QSignalBlocker(workspace):
                for path in paths:
                    self._binned += [move_file(workspace, path, to_bin).name] * to_bin
        except RollbookError as error:
            workspace.history.abandoned.emit(str(error))
        workspace.listing_changed.emit()


def move_library(workspace: Workspace, folder: Path) -> None:
    """Whatever stops it, each character is in one folder or in both."""
    _require_saved(workspace)
    with disk.about(folder):
        folder.mkdir(exist_ok=True)
    copies = workspace.library.copy_to(folder)
    workspace.settings.setValue("library", str(folder.absolute()))
    workspace.settings.sync()
    if workspace.settings.status() != workspace.settings.Status.NoError:
        workspace.settings.setValue("library", str(workspace.library.folder))
        raise RollbookError(
            "The new folder can't be remembered, so the library stays where it was."
        )
    old, workspace.library = workspace.library, Library(folder)
    for name, card in old.cards.items():
        if copy := copies.get(old.folder / name):
            # Without its size, the stamp has it read again, and so backed up under its new path.
            workspace.library.cards[copy.name] = card._replace(stamp=f"{card.modified}:")
            if card.error:
                backups.follow_move(old.folder / name, copy)
    for each in workspace.everything_open():
        each.saver.file.path = copies.get(each.saver.file.path, each.saver.file.path)
    workspace.outside = {
        path: card for path, card in workspace.outside.items() if not workspace.in_library(path)
    }
    for original, copy in copies.items():
        with suppress(OSError):
            # A sync may have written to it since it was copied.
            if original.read_bytes() == copy.read_bytes():
                original.unlink()
    for document in workspace.documents:
        workspace.note_card(document)
    workspace.listing_changed.emit()
    workspace.watcher.look()


class BinDialog(Dialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, restored: Callable[[Path], object]
    ) -> None:
        super().__init__(parent, "Bin")
        self._workspace = workspace
        self._restored = restored
        self._paths = workspace.library.binned()
        self.grid = Grid("Deleted characters")
        cards = [read_card(path) for path in self._paths]
        self.grid.show_rows(
            ("Name", "Who", "Party"),
            [(c.name, c.summary or "Can't be opened", c.party) for c in cards],
        )
        self.grid.selectRow(0)
        self.about.setText(
            "Deleted characters wait here for as long as you like."
            if cards
            else "The bin is empty. Deleted characters would wait here."
        )
        self.about.show()
        self.add(self.grid)
        self.add_button("Close", self.reject)
        restore = self.add_button("Restore", self._restore, default=True)
        restore.setEnabled(bool(cards))
        self.grid.doubleClicked.connect(restore.click)

    def _restore(self) -> None:
        if (line := self.grid.current_row()) is not None:
            self._restored(move_file(self._workspace, self._paths[line], to_bin=False))
            self.accept()
