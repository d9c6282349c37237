"""A preview of what files hold, before any of it joins the library."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QWidget

from gui.library.rules_choice import RulesChoice
from gui.state.workspace import Workspace
from gui.widgets import theme
from gui.widgets.basics import named
from gui.widgets.dialogs import Dialog
from gui.widgets.grid import Grid
from model.character import HouseRules
from model.exchange.arrivals import Arrivals, brief
from model.exchange.sources import SUFFIXES, read_source
from model.games.catalog import rulebook
from model.words import dotted, plural

KINDS = (
    f"Rosters, exports and sheets ({' '.join('*' + suffix for suffix in SUFFIXES)});;All files (*)"
)
_AT_A_TIME = 15


def _read_all(paths: Sequence[Path], rules: Sequence[HouseRules]) -> Arrivals:
    every = [read_source(path, rules) for path in paths]
    return Arrivals(
        [found for each in every for found in each.found],
        [error for each in every for error in each.errors],
    )


class ImportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        paths: Sequence[Path],
        imported: Callable[[Sequence[Path]], object],
    ) -> None:
        super().__init__(parent, "Import", "Reading…")
        self._workspace, self._paths, self._imported = workspace, paths, imported
        self.arrivals = Arrivals()
        self._added: list[Path] = []
        self.grid = Grid("Characters found")
        self.report = named(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True), "What can't be imported"
        )
        self.report.setMaximumHeight(theme.px(120))
        self.progress = named(QProgressBar(maximum=0), "Progress")
        self.rules = RulesChoice(workspace)
        self.rules.changed.connect(self._read)
        self.add(self.grid, self.report, self.rules, self.progress)
        self.add_button("Cancel", self.reject)
        self.confirm = self.add_button("Import", self._begin, default=True)
        self._reader = ThreadPoolExecutor(1)
        self._waiting, self._adding = QTimer(self, interval=15), QTimer(self)
        self._waiting.timeout.connect(self._show_if_read)
        self._adding.timeout.connect(lambda: self.attempt(self._add_some))
        self.finished.connect(self._finish)
        self._read()

    def _read(self) -> None:
        self.confirm.setEnabled(False)
        self.report.hide()
        self.progress.show()
        self._reading = self._reader.submit(_read_all, self._paths, self.rules.chosen())
        self._waiting.start()

    def _show_if_read(self) -> None:
        if not self._reading.done():
            return
        self._waiting.stop()
        self.progress.hide()
        found, errors = (arrivals := self._reading.result()).found, arrivals.errors
        self.arrivals, rows = arrivals, []
        for arrival in found:
            character = arrival.character
            book = rulebook(character.game, character.house_rules)
            who = (
                f"{book.races[character.race].name} {book.classes[character.class_id].name} "
                f"{character.level}"
            )
            rows.append(
                (character.display_name, book.name, who, dotted(*map(brief, arrival.remarks)))
            )
        self.grid.show_rows(("Name", "Game", "Who", "Kept in the notes"), rows)
        self.report.setPlainText("\n".join(errors))
        self.report.setVisible(bool(errors))
        left_out = f" {plural(len(errors), 'possession')} below can't be imported." * bool(errors)
        present = {(card.name, card.party) for card in self._workspace.cards().values()}
        twins = sum(
            (each.character.display_name, each.character.party) in present for each in found
        )
        left_out += f" The library already has {twins:,} of the same name and party." * bool(twins)
        self.about.setText(
            f"{plural(len(found), 'character')} found. Each arrives as a new copy, "
            f"and replaces nothing.{left_out}"
        )
        self.confirm.setText(f"Import {plural(len(found), 'character')}")
        self.confirm.setEnabled(bool(found))
        self.confirm.setFocus()

    def _begin(self) -> None:
        self.confirm.setEnabled(False)
        self.rules.setEnabled(False)
        self.progress.setMaximum(len(self.arrivals.found))
        self.progress.show()
        self._adding.start(0)

    def _add_some(self) -> None:
        self._adding.stop()
        some = self.arrivals.found[len(self._added) :][:_AT_A_TIME]
        self._added += self._workspace.add([arrival.character for arrival in some], announce=False)
        self.progress.setValue(len(self._added))
        if len(self._added) < len(self.arrivals.found):
            self._adding.start(0)
        else:
            self.accept()

    def _finish(self) -> None:
        self._waiting.stop()
        self._adding.stop()
        self._reader.shutdown(wait=False)
        self._workspace.listing_changed.emit()
        if self._added:
            self._imported(self._added)
