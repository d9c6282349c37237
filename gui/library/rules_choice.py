"""A choice of house rules for characters that are about to be made or imported."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.forms.form import Combo
from gui.state.workspace import Workspace
from gui.widgets.basics import label, row
from model.character import HouseRules
from model.errors import RollbookError
from model.sheet.inputs import Option
from model.store.rule_files import game_of, read_rules, rule_files


class RulesChoice(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._rules: list[HouseRules] = []
        for path in rule_files(workspace.library.folder):
            with suppress(RollbookError):  # The house rules dialog is where a mistake is named.
                self._rules.append(read_rules(path))
        self.combo = Combo("House rules", [])
        self.combo.activated.connect(self.changed)
        layout = row(label("House rules", "quiet"), self.combo, spacing=12)
        layout.setStretchFactor(self.combo, 1)
        self.setLayout(layout)
        self.offer_for("")

    def offer_for(self, game: str) -> None:
        options = [
            Option(str(n), rules.name)
            for n, rules in enumerate(self._rules)
            if game in ("", game_of(rules))
        ]
        self.combo.offer([Option("", "None: by the book"), *options], "")

    def chosen(self) -> tuple[HouseRules, ...]:
        value = self.combo.currentData()
        return (self._rules[int(value)],) if value else ()
