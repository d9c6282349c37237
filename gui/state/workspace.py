"""Everything that is open: the library, its documents, and their one history."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from gui.state.document import Document, History, Open, PartyDocument
from gui.state.settings import Settings
from gui.state.watcher import Watcher
from model.character import Character
from model.errors import RollbookError
from model.games.catalog import derive
from model.store import party_files
from model.store.home import BIN
from model.store.library import Card, Library, card_of, read_card, stamp_of

_MOST_OPEN = 40


class Workspace(QObject):
    listing_changed = Signal()
    card_changed = Signal(Path)
    party_changed = Signal()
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
            path: read_card(path) for path in settings.paths("outside") if os.path.exists(path)
        }
        """Files opened from elsewhere, which stay where they are."""
        self._away = [path for path in settings.paths("outside") if not os.path.isdir(path.parent)]
        self.watcher = Watcher(self)
        if not self.library.missing:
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

    def is_binned(self, path: Path) -> bool:
        return path.parent == self.library.folder / BIN

    def open(self, path: Path) -> Document:
        if not self.in_library(path):
            path = Path(os.path.realpath(path))
            if str(path.parent) == os.path.realpath(self.library.folder):
                path = self.library.folder / path.name
        if document := self.opened(path):
            if damage := self.watcher.catch_up(document):
                raise RollbookError(damage)
        else:
            document = self._take_up(path)
        self.note_card(document)
        return document

    def _take_up(self, path: Path) -> Document:
        document = Document(path, self.history, self.joined)
        self.documents.append(document)
        document.changed.connect(lambda: self.note_card(document))
        document.saver.settled.connect(lambda: self._saved(document))
        document.saver.diverted.connect(lambda old: self._diverted(document, old))
        self.watcher.watch()
        return document

    def let_go(self, document: Document) -> None:
        """Closes a document that has nothing left to save."""
        self.history.clear_if_touching(document)
        self.documents.remove(document)

    def prune(self, keeping: Document) -> None:
        """Closes the oldest documents that were only looked at."""
        if len(self.documents) > _MOST_OPEN:
            needed = {keeping, *self.history.touched()}
            old = self.documents[: -_MOST_OPEN // 2]
            for document in [each for each in old if each not in needed and not each.saver.busy]:
                self.documents.remove(document)
                document.deleteLater()

    def add(self, characters: list[Character], announce: bool = True) -> list[Path]:
        paths = []
        try:
            for character, path in zip(characters, self.library.add(characters), strict=True):
                if stale := self.opened(path):
                    self.let_go(stale)  # Its own file has gone, and the name was free.
                # With no stamp, the watcher reads it back, and so backs it up.
                self.library.cards[path.name] = card_of(derive(character))
                paths.append(path)
        finally:
            if announce:
                self.listing_changed.emit()
        return paths

    def members(self, party: str) -> list[Document]:
        """Those who are in play. One whose file can't be read stops no one else."""
        cards = [pair for pair in self.cards().items() if pair[1].party == party]
        # Of the two files that a conflict leaves, the later one plays.
        latest = {
            (card.id, card.name): (path, card)
            for path, card in sorted(cards, key=lambda pair: pair[1].modified)
        }
        found = []
        for path, card in latest.values():
            if not card.retired:
                with suppress(RollbookError):
                    found.append(self.opened(Path(path)) or self.open(Path(path)))
        return sorted(found, key=lambda document: document.record.display_name.casefold())

    def party_spelling(self, typed: str, but: str = "") -> str:
        """That of a party that differs only in case. The character whose id is `but` has no say."""
        names = {card.party for card in self.cards().values() if card.id != but}
        alike = (name for name in names if name.casefold() == typed.casefold())
        return typed if typed in names else next(alike, typed)

    def joined(self, character: Character) -> Character:
        """With the spelling and the house rules of the party that they have named."""
        from model.store.rule_files import game_of, with_rules

        name = self.party_spelling(character.party, but=str(character.id))
        character = character.changed(party=name)
        if name and party_files.files_of(self.library.folder, name):
            for rules in self.party(name).record.house_rules:
                if game_of(rules) == character.game and rules not in character.house_rules:
                    character = with_rules(character, rules)
                    self.notice.emit(f"The party plays by {rules.name}, which is now on.")
        return character

    def party(self, name: str) -> PartyDocument:
        if known := next((party for party in self.parties if party.record.name == name), None):
            return known
        path, remark = party_files.file_for(self.library.folder, name)
        party = PartyDocument(path, self)
        party.saver.settled.connect(self.saving_changed)
        party.saver.diverted.connect(lambda old: self._tell_of_conflict(old, party.saver.file.path))
        party.changed.connect(self.party_changed)
        self.parties.append(party)
        self.watcher.watch()
        if remark:
            self.notice.emit(remark)
        return party

    def everything_open(self) -> list[Open]:
        return [*self.documents, *self.parties]

    def unsaved(self) -> list[Open]:
        return [each for each in self.everything_open() if each.saver.error]

    def flush(self) -> bool:
        for each in self.everything_open():
            if each.saver.busy:
                each.saver.flush()
        return not any(each.saver.dirty for each in self.everything_open())

    def close(self) -> None:
        self.watcher.stop()
        self.history.blockSignals(True)
        self.save_index()
        self.settings.set_paths("outside", [*self.outside, *self._away])
        self.settings.sync()

    def note_card(self, document: Document, stamp: str = "") -> None:
        path, old = document.path, self.card(document.path)
        card = card_of(document.sheet, stamp or (old.stamp if old else ""))
        if self.in_library(path):
            self.library.cards[path.name] = card
        elif not self.is_binned(path):
            self.outside[path] = card
        if not old or old.placing != card.placing:
            self.listing_changed.emit()
        elif old._replace(stamp=card.stamp) != card or card.has_portrait:
            self.card_changed.emit(path)

    def note_unreadable(self, path: Path) -> None:
        if self.in_library(path) and os.path.exists(path):
            self.library.cards[path.name] = read_card(path)
            self.listing_changed.emit()

    def save_elsewhere(self, folder: Path) -> None:
        for each in self.unsaved():
            old = each.saver.file.path
            each.saver.save_in(folder)
            if isinstance(each, Document):
                self.follow(each, old)

    def forget(self, path: Path) -> None:
        """Takes a file off the list."""
        self.outside.pop(path, None)
        if self.in_library(path):
            self.library.cards.pop(path.name, None)
        self.listing_changed.emit()

    def save_index(self) -> None:
        # The index describes files, so it mustn't hold edits that never reached one.
        self.library.save_index(but={each.path.name for each in self.documents if each.saver.busy})

    def _saved(self, document: Document) -> None:
        if not document.saver.dirty and self.card(document.path):
            with suppress(OSError):
                self.note_card(document, stamp_of(document.path.stat()))
        self.saving_changed.emit()

    def follow(self, document: Document, old: Path) -> None:
        """The document has left this path, and the list shows what is there without it."""
        self.note_card(document)
        self.moved.emit(document)
        if not os.path.lexists(old):
            self.forget(old)
        elif old in self.outside:
            self.outside[old] = read_card(old)
        elif self.in_library(old):
            self.library.cards[old.name] = read_card(old)
        self.listing_changed.emit()

    def _diverted(self, document: Document, old: Path) -> None:
        self.follow(document, old)
        self._tell_of_conflict(old, document.path)

    def _tell_of_conflict(self, theirs: Path, ours: Path) -> None:
        if os.path.lexists(theirs):
            self.notice.emit(
                f"{theirs.name} was changed outside Rollbook too. It is kept, "
                f"and yours is saved as {ours.name}."
            )
