"""Everyone in the party, with what a referee looks up."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QAbstractItemView

from gui.party.referee import Doing, Referee
from gui.party.retainers import retainers_button
from gui.party.rewards import award
from gui.party.tab import PartyPart
from gui.party.table import PartyTable
from gui.party.treasure import hand_over
from gui.state.document import Document, PartyDocument
from gui.widgets.basics import column, label, row
from model.party.roll_call import exploring_columns, fighting_columns
from model.words import plural


def march(referee: Referee, by: int) -> None:
    order = [each.record.id for each in referee.members]
    at = order.index(referee.chosen[0].record.id)
    order.insert(max(0, at + by), order.pop(at))
    referee.change_party("Marching order", referee.party.changed(order=order))


class OverviewTab(PartyPart):
    def __init__(self, do: Doing) -> None:
        super().__init__(do)
        self.table = PartyTable("The party", fighting_columns)
        self.facts = PartyTable("Senses, supplies and languages", exploring_columns)
        self.facts.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.whom = label("", "quiet", wrap=True)
        top = row(
            self.whom,
            self.button("March ↑", partial(march, by=-1)),
            self.button("March ↓", partial(march, by=1)),
            self.button("Hand over…", hand_over),
            retainers_button(do),
            self.button("Award XP…", award),
            spacing=6,
        )
        top.setStretch(0, 1)
        layout = column(top, self.table, self.facts)
        layout.setStretchFactor(self.table, 3)
        layout.setStretchFactor(self.facts, 2)
        self.setLayout(layout)
        self.setFocusProxy(self.table)
        self.table.selectionModel().selectionChanged.connect(self.selection_changed)
        self.selection_changed.connect(self._say_whom)
        self.table.activated.connect(lambda at: self.opened.emit(self.table.shown[at.row()].path))

    def show_party(self, party: PartyDocument, members: Sequence[Document]) -> None:
        self.table.show_members(members)
        self.facts.show_members(members)
        self._say_whom()

    def selected(self) -> list[Document]:
        return self.table.chosen()

    def clear_selection(self) -> None:
        self.table.clearSelection()

    def _say_whom(self) -> None:
        if not self.table.shown:
            self.whom.setText("No one is in this party. Choose ··· > Members to add some.")
        elif count := len(self.selected()):
            self.whom.setText(f"Actions apply to the {plural(count, 'row')} selected.")
        else:
            self.whom.setText("Actions apply to everyone. Select rows to narrow them.")
