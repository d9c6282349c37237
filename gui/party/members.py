"""Naming a party, and choosing who is in it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from gui.state.document import Step
from gui.state.workspace import Workspace
from gui.widgets.basics import named
from gui.widgets.dialogs import Dialog
from model.errors import RollbookError
from model.sheet.inputs import Input
from model.store.party_files import files_of
from model.store.rule_files import with_rules
from model.words import dotted, searchable


class MembersDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        party: str,
        first: Path | None,
        formed: Callable[[str], object],
    ) -> None:
        super().__init__(
            parent,
            "Party",
            "Tick those who adventure together. Newcomers take on the party's house rules.",
        )
        self._workspace, self._old, self._formed = workspace, party, formed
        self.name = named(QLineEdit(party, placeholderText="The party's name"), "The party's name")
        self.search = named(QLineEdit(placeholderText="Search characters"), "Search characters")
        self.list = named(QListWidget(), "Members")
        self.list.setUniformItemSizes(True)
        cards = [
            (path, card)
            for path, card in workspace.cards().items()
            if not (card.error or card.retired)
        ]
        inside = {
            path for path, card in cards if (card.party == party if party else path == str(first))
        }
        for path, card in sorted(
            cards, key=lambda pair: (pair[0] not in inside, searchable(pair[1].name))
        ):
            item = QListWidgetItem(dotted(card.name, card.summary, card.party), self.list)
            item.setData(Qt.ItemDataRole.UserRole, path)
            item.setCheckState(Qt.CheckState.Checked if path in inside else Qt.CheckState.Unchecked)
        self.add(self.name, self.search, self.list)
        self.add_button("Cancel", self.reject)
        self.add_button("OK", self._submit, default=True)
        self.search.textChanged.connect(self._filter)

    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(line) for line in range(self.list.count())]

    def _filter(self, text: str) -> None:
        for item in self._items():
            item.setHidden(searchable(text) not in searchable(item.text()))

    def _submit(self) -> None:
        workspace, name = (
            self._workspace,
            str(Input("name", "The party's name").read(self.name.text())),
        )
        if name.casefold() != self._old.casefold():
            name = workspace.party_spelling(name)
        ticked = [
            Path(item.data(Qt.ItemDataRole.UserRole))
            for item in self._items()
            if item.checkState() == Qt.CheckState.Checked
        ]
        if not ticked:
            raise RollbookError("Tick at least one character.")
        renamed = self._old and name != self._old
        if renamed and (workspace.members(name) or files_of(workspace.library.folder, name)):
            raise RollbookError(f"Another party is, or was, called {name}.")
        party, members = (
            workspace.party(self._old or name),
            [workspace.open(path) for path in ticked],
        )
        steps: list[Step] = [(party, party.record.changed(name=name))]
        for leaver in (
            each
            for each in (workspace.members(self._old) if self._old else ())
            if each not in members
        ):
            steps.append((leaver, leaver.record.changed(party="")))
        for member in members:
            character = member.record.changed(party=name)
            for rules in (
                party.record.house_rules if member.record.party != party.record.name else ()
            ):
                character = with_rules(character, rules)
            steps.append((member, character))
        workspace.history.change("Party members", steps)
        self.accept()
        self._formed(name)
