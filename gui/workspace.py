"""Everything that is open: the library, its documents, and their one history."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from gui.document import Document, History, Open, PartyDocument
from gui.settings import Settings
from model.character import Character
from model.errors import RollbookError
from model.games.catalog import derive
from model.party import record as parties
from model.store import disk
from model.store.files import encode
from model.store.library import BIN, Card, Library, card_of, read_card, stamp_of

_READING_SECONDS = 0.003
_SETTLE_MS, _AFTER_EDIT_MS = 250, 1200


class Workspace(QObject):
    listing_changed = Signal()
    card_changed = Signal(Path)
    saving_changed = Signal()
    moved = Signal(Document)
    """A document has a new path."""
    notice = Signal(str)

    def __init__(self, settings: Settings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = settings
        self.history = History(self)
        self.documents: list[Document] = []
        self.parties: list[PartyDocument] = []
        self.library = Library(settings.library)
        self.outside = {
            path: read_card(path) for path in settings.paths("outside") if path.exists()
        }
        """Files opened from elsewhere, which stay where they are."""
        self._reading: Iterator[None] | None = None
        self._listed: dict[str, Card] = {}
        self._reader = QTimer(self)
        self._reader.timeout.connect(self._read_some)
        self._settling = QTimer(self, singleShot=True)
        self._settling.timeout.connect(self.look_for_changes)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._look_soon)
        self._watcher.fileChanged.connect(self._look_soon)
        self.history.indexChanged.connect(self._give_way)
        # A folder of the user's choice that is missing may be a drive that isn't plugged in.
        if not settings.text("library"):
            with suppress(OSError):
                self.library.folder.mkdir(parents=True, exist_ok=True)

    def cards(self) -> dict[str, Card]:
        """By full path."""
        prefix = str(self.library.folder / "_")[:-1]
        cards = {prefix + name: card for name, card in self.library.cards.items()}
        return cards | {str(path): card for path, card in self.outside.items()}

    def card(self, path: Path) -> Card | None:
        return (
            self.library.cards.get(path.name) if self.in_library(path) else self.outside.get(path)
        )

    def in_library(self, path: Path) -> bool:
        return path.parent == self.library.folder

    def opened(self, path: Path) -> Document | None:
        text = str(path)
        return next((each for each in self.documents if str(each.path) == text), None)

    def open(self, path: Path) -> Document:
        path = path.resolve() if not self.in_library(path) else path
        if path.parent == self.library.folder.resolve():
            path = self.library.folder / path.name
        if not (document := self.opened(path)):
            document = Document(path, self.history)
            self.documents.append(document)
            document.changed.connect(lambda: self.note_card(document))
            document.saver.settled.connect(lambda: self._saved(document))
            document.saver.diverted.connect(lambda old: self._diverted(document, old))
        self._watch()
        self.note_card(document)
        return document

    def add(self, characters: list[Character], announce: bool = True) -> list[Path]:
        paths = []
        try:
            for character, path in zip(characters, self.library.add(characters), strict=True):
                self.library.cards[path.name] = card_of(derive(character), stamp_of(path.stat()))
                paths.append(path)
        finally:
            if announce:
                self.listing_changed.emit()
        return paths

    def members(self, party: str) -> list[Document]:
        """Those who are in play. One whose file can't be read stops no one else."""
        found = []
        for path, card in self.cards().items():
            if card.party == party and not (card.error or card.retired):
                with suppress(RollbookError):
                    found.append(self.opened(Path(path)) or self.open(Path(path)))
        return sorted(found, key=lambda document: document.record.display_name.casefold())

    def party(self, name: str) -> PartyDocument:
        if known := next((party for party in self.parties if party.record.name == name), None):
            return known
        found, folder = (
            parties.find_party(self.library.folder, name),
            self.library.folder / parties.FOLDER,
        )
        with disk.about(folder):
            path = (
                found[0]
                if found
                else disk.Shelf(folder).add(name, parties.SUFFIX, encode(parties.Party(name=name)))
            )
        party = PartyDocument(path, self)
        party.saver.settled.connect(self.saving_changed)
        self.parties.append(party)
        return party

    def everything_open(self) -> list[Open]:
        return [*self.documents, *self.parties]

    def unsaved(self) -> list[Open]:
        return [each for each in self.everything_open() if each.saver.error]

    def flush(self) -> bool:
        return all([each.saver.flush() for each in self.everything_open() if each.saver.busy])  # noqa: C419

    def close(self) -> None:
        self._reader.stop()
        self._settling.stop()
        self._watcher.blockSignals(True)
        self.history.blockSignals(True)
        self._save_index()
        self.settings.set_paths("outside", [*self.outside])
        self.settings.sync()

    def note_card(self, document: Document, stamp: str = "") -> None:
        path, old = document.path, self.card(document.path)
        card = card_of(document.sheet, stamp or (old.stamp if old else ""))
        if self.in_library(path):
            self.library.cards[path.name] = card
        elif path.parent != self.library.folder / BIN:
            self.outside[path] = card
        if not old or (old.name, old.party, old.retired, old.error, old.level) != (
            card.name,
            card.party,
            card.retired,
            "",
            card.level,
        ):
            self.listing_changed.emit()
        elif old[:-1] != card[:-1] or card.has_portrait:
            self.card_changed.emit(path)

    def note_unreadable(self, path: Path) -> None:
        if self.in_library(path) and path.exists():
            self.library.cards[path.name] = read_card(path)
            self.listing_changed.emit()

    def save_elsewhere(self, folder: Path) -> None:
        for each in self.unsaved():
            old = each.saver.file.path
            each.saver.save_in(folder)
            if isinstance(each, Document):
                self._follow(each, old)

    def forget(self, path: Path) -> None:
        """Takes a file off the list."""
        self.outside.pop(path, None)
        if self.in_library(path):
            self.library.cards.pop(path.name, None)
        self.listing_changed.emit()

    def _look_soon(self) -> None:
        self._settling.start(max(_SETTLE_MS, self._settling.remainingTime()))

    def _give_way(self) -> None:
        """Our own saves stir the watcher too, and looking mustn't slow the next edit."""
        self._reader.stop()
        self._settling.start(_AFTER_EDIT_MS)

    def look_for_changes(self) -> None:
        for each in self.everything_open():
            with suppress(OSError):
                if not each.saver.busy and each.saver.file.changed_outside():
                    self._reload(each)
        self._watch()
        if not self._reading:
            self._listed = dict(self.library.cards)
        self._reading = self.library.refresh()
        self._reader.start(0)

    def _reload(self, each: Open) -> None:
        try:
            record = each.saver.file.load()
        except RollbookError:
            return  # Perhaps half copied. What is open stays, and the list names the damage.
        self.history.change("Change from outside", [(each, record)])
        each.saver.loaded(each.record)
        each.saver.back_up()
        self.notice.emit(
            f"{each.saver.file.path.name} was changed outside Rollbook, and has been reloaded."
        )

    def _read_some(self) -> None:
        """A little at a time, so that a long library never holds up the window."""
        deadline = time.monotonic() + _READING_SECONDS
        for _ in self._reading or ():
            if time.monotonic() > deadline:
                if len(self.library.cards) > len(self._listed) * 1.5 + 12:
                    self._listed = dict(self.library.cards)
                    self.listing_changed.emit()
                return
        self._reader.stop()
        self._reading = None
        for document in self.documents:
            if document.saver.dirty:
                self.note_card(document)
        if self._found_any():
            self._save_index()
            self.listing_changed.emit()

    def _found_any(self) -> bool:
        """Whether anything has changed, other than what is open and so was shown at once."""
        cards, listed = self.library.cards, self._listed
        changed = {name for name, card in cards.items() if listed.get(name) is not card}
        own = {
            each.path.name
            for each in self.documents
            if each.path.name in changed & listed.keys() and not cards[each.path.name].error
        }
        return bool(changed - own or listed.keys() - cards.keys())

    def _save_index(self) -> None:
        # The index describes files, so it mustn't hold edits that never reached one.
        self.library.save_index(but={each.path.name for each in self.documents if each.saver.busy})

    def _watch(self) -> None:
        # A file's watch ends when it is replaced, so its folder is watched too.
        files = [each.saver.file.path for each in self.everything_open()[-50:]]
        wanted = {
            str(path) for path in (self.library.folder, *files, *(file.parent for file in files))
        }
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if new := [path for path in wanted - watched if Path(path).exists()]:
            self._watcher.addPaths(new)

    def _saved(self, document: Document) -> None:
        if not document.saver.dirty and self.card(document.path):
            with suppress(OSError):
                self.note_card(document, stamp_of(document.path.stat()))
        self.saving_changed.emit()

    def _follow(self, document: Document, old: Path) -> None:
        """The document has left this path, and the list shows what is there without it."""
        if old in self.outside:
            self.outside[old] = read_card(old)
        elif self.in_library(old):
            self.library.cards[old.name] = read_card(old)
        self.note_card(document)
        self.moved.emit(document)

    def _diverted(self, document: Document, old: Path) -> None:
        self._follow(document, old)
        self.notice.emit(
            f"{old.name} was changed outside Rollbook too. It is kept, "
            f"and yours is saved as {document.path.name}."
        )
