"""Notices what is done to the files from outside: by a sync, a file manager or another program."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from gui.state.document import Document, Open
from model.errors import RollbookError
from model.store.home import BIN
from model.store.library import Card

if TYPE_CHECKING:
    from gui.state.workspace import Workspace

_REMOVED = "{} was removed outside Rollbook. File > Bin has a copy."
_READING_SECONDS = 0.003
_SETTLE_MS, _AFTER_EDIT_MS = 250, 1200


class Watcher(QObject):
    def __init__(self, workspace: "Workspace") -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._reading: Iterator[None] | None = None
        self._listed: dict[str, Card] = {}
        self._reader = QTimer(self)
        self._reader.timeout.connect(self._read_some)
        self._settling = QTimer(self, singleShot=True)
        self._settling.timeout.connect(self.look)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self.look_soon)
        self._watcher.fileChanged.connect(self.look_soon)
        workspace.history.indexChanged.connect(self._give_way)

    def stop(self) -> None:
        self._reader.stop()
        self._settling.stop()
        self._watcher.blockSignals(True)

    def watch(self) -> None:
        # A file's watch ends when it is replaced, so its folder is watched too.
        files = [each.saver.file.path for each in self._workspace.everything_open()]
        wanted = {
            str(path)
            for path in (self._workspace.library.folder, *files, *(file.parent for file in files))
        }
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if old := watched - wanted:
            self._watcher.removePaths([*old])
        if new := [*filter(os.path.exists, wanted - watched)]:
            self._watcher.addPaths(new)

    def look_soon(self) -> None:
        self._settling.start(max(_SETTLE_MS, self._settling.remainingTime()))

    def _give_way(self) -> None:
        """Our own saves stir the watcher too, and looking mustn't slow the next edit."""
        self._reader.stop()
        self._settling.start(_AFTER_EDIT_MS)

    def look(self) -> None:
        for each in self._workspace.everything_open():
            self.catch_up(each)
        self.watch()
        if not self._reading:
            self._listed = dict(self._workspace.library.cards)
        self._reading = self._workspace.library.refresh()
        self._reader.start(0)

    def catch_up(self, each: Open) -> str:
        """Reloads what has changed on disk, unless edits of our own are on their way there.

        What can't be read may be half copied, so it stays open. The cause is returned.
        """
        workspace, file = self._workspace, each.saver.file
        try:
            if not each.saver.busy and file.changed_outside():
                # Undoing an earlier step would now undo someone else's work along with it.
                workspace.history.clear_if_touching(each)
                each.become(file.load())
                each.saver.loaded(each.record)
                workspace.notice.emit(
                    f"{file.path.name} was changed outside Rollbook, and has been reloaded."
                )
        except (OSError, RollbookError) as error:
            return str(error)
        return ""

    def _read_some(self) -> None:
        """A little at a time, so that a long library never holds up the window."""
        workspace, deadline = self._workspace, time.monotonic() + _READING_SECONDS
        for _ in self._reading or ():
            if time.monotonic() > deadline:
                if len(workspace.library.cards) > len(self._listed) * 1.5 + 12:
                    self._listed = dict(workspace.library.cards)
                    workspace.listing_changed.emit()
                return
        self._reader.stop()
        self._reading = None
        for document in [*workspace.documents]:
            if document.saver.dirty:
                workspace.note_card(document)
            elif not os.path.lexists(document.path):
                self._search_for(document)
        self._keep_the_vanished()
        if self._found_any():
            workspace.save_index()
            workspace.listing_changed.emit()

    def _keep_the_vanished(self) -> None:
        """Those who weren't open go to the bin too, from their backups."""
        library = self._workspace.library
        gone = {name: self._listed[name] for name in self._listed.keys() - library.cards.keys()}
        with suppress(OSError, RollbookError):
            if kept := library.bin_from_backups(gone):
                what = kept[0] if len(kept) == 1 else f"Each of {len(kept):,} files"
                self._workspace.notice.emit(_REMOVED.format(what))

    def _found_any(self) -> bool:
        """Whether anything has changed, other than what is open and so was shown at once."""
        cards, listed = self._workspace.library.cards, self._listed
        changed = {name for name, card in cards.items() if listed.get(name) is not card}
        still_sound = {name for name in changed & listed.keys() if not cards[name].error}
        shown = {document.path.name for document in self._workspace.documents} & still_sound
        return bool(changed - shown or listed.keys() - cards.keys())

    def _search_for(self, document: Document) -> None:
        """Follows a file that was renamed, and keeps a copy of one that was deleted."""
        workspace, old = self._workspace, document.path
        if not os.path.isdir(old.parent) or workspace.is_binned(old):
            return  # A drive that is away will be back, and a failed save says so meanwhile.
        if not workspace.in_library(old) and (new := document.saver.file.after_any_rename()) != old:
            document.saver.file.path = new
            workspace.follow(document, old)
            return
        folder, identity = workspace.library.folder, str(document.record.id)
        twins = [
            folder / name for name, card in workspace.library.cards.items() if card.id == identity
        ]
        if renamed := next((path for path in twins if not workspace.opened(path)), None):
            document.saver.file.path = renamed
            workspace.moved.emit(document)
            self.catch_up(document)
            return
        with suppress(RollbookError):
            if not twins:
                document.saver.save_in(folder / BIN)
                workspace.notice.emit(_REMOVED.format(old.name))
            workspace.let_go(document)
            workspace.forget(old)
