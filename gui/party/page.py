"""The referee's page: the party's table, with initiative, treasure and results below it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from gui.forms.acting import attempt
from gui.party.referee import Referee
from gui.party.table import PartyTable
from gui.state.document import Document, PartyDocument
from gui.state.workspace import Workspace
from gui.widgets import theme
from gui.widgets.basics import column, label, looking, push, row, shortened
from gui.widgets.flow import Buttons
from gui.widgets.grid import Grid
from model.games.common.clock import clock_text
from model.games.common.purse import coins_text
from model.words import dotted, plural

Deed = Callable[[Referee], object]
_NO_RESULTS = "Results", [("", "Rolls and awards for the party are reported here.")]


def _command(action_id: str) -> Deed:
    return lambda referee: referee.act([action_id])


DEEDS: dict[str, Deed] = {
    "Damage…": _command("damage"),
    "Heal…": _command("heal"),
    "Condition…": _command("condition"),
    "Effect…": _command("effect"),
    "End…": Referee.end_effect,
    "Roll…": Referee.roll,
    "Next round": _command("round"),
    "Next turn": _command("turn"),
    "Rest": _command("rest"),
    "Award XP…": Referee.award,
    "Treasure…": Referee.count_treasure,
    "Split treasure": Referee.split_treasure,
    "Hand over…": Referee.hand_over,
}


class PartyPage(QFrame):
    opened = Signal(Path)
    singled_out = Signal(object)
    """The one member who is selected, or else None."""

    def __init__(
        self, workspace: Workspace, export: Callable[[], object], gather: Callable[[], object]
    ) -> None:
        super().__init__()
        looking(self, "page")
        self._workspace = workspace
        self.party: PartyDocument | None = None
        self.members: list[Document] = []
        self.heading, self.summary = label("", "title", wrap=True), label("", "quiet", wrap=True)
        self.table, self.buttons = PartyTable(), Buttons(4)
        self.initiative, self.results = (
            Grid("Initiative order", widest=170),
            Grid("Results", widest=520),
        )
        self.results_heading = label("Results", "heading")
        self.roll_initiative = push("Roll all", partial(self.do, Referee.roll_initiative), "small")
        fight = row(
            label("Initiative", "heading"),
            None,
            self.roll_initiative,
            push("Add foe…", partial(self.do, Referee.add_foe), "small"),
            push(
                "Clear",
                partial(self.do, lambda referee: referee.strike_out(self.initiative.current_row())),
                "small",
            ),
            spacing=5,
        )
        self.initiative.setMaximumWidth(theme.px(300))
        self.results_heading.setMinimumHeight(theme.px(23))
        below = row(
            column(fight, self.initiative, spacing=4),
            column(self.results_heading, self.results, spacing=4),
            spacing=12,
        )
        below.setStretch(1, 1)
        top = row(
            self.heading,
            push("March ↑", partial(self.do, lambda referee: referee.march(-1)), "small"),
            push("March ↓", partial(self.do, lambda referee: referee.march(1)), "small"),
            push("Members…", gather, "small"),
            push("Party sheet…", export, "small"),
            spacing=5,
        )
        top.setStretch(0, 1)
        layout = column(top, self.summary, self.buttons, self.table, below, margin=14)
        layout.setStretchFactor(self.table, 2)
        layout.setStretchFactor(below, 1)
        self.setLayout(layout)
        # One refresh serves however many members an action has changed.
        self._stale = QTimer(self, singleShot=True)
        self._stale.timeout.connect(self.refresh)
        workspace.history.indexChanged.connect(self._soon)
        workspace.history.indexChanged.connect(self._forget_if_undone)
        workspace.listing_changed.connect(self._soon)
        workspace.card_changed.connect(self._soon)
        workspace.party_changed.connect(self._soon)
        self.table.selectionModel().selectionChanged.connect(self._summarize)
        self.table.activated.connect(
            lambda index: self.opened.emit(self.table.shown[index.row()].path)
        )

    def show_party(self, party: PartyDocument) -> None:
        if party is not self.party:
            self.party = party
            self.report(*_NO_RESULTS)
        # The members may have been closed since the page was last in view.
        self.table.clearSelection()
        self.refresh()

    def do(self, deed: Deed, among: Sequence[Document] = ()) -> None:
        if self.party and self.members:
            chosen = among or self.table.chosen()
            referee = Referee(self, self._workspace, self.party, self.members, chosen, self.report)
            attempt(self, lambda: deed(referee))

    def command(self, action_id: str) -> bool:
        """Carries out one of a sheet's commands, if it is one that a party can be given."""
        deeds: dict[str, Deed] = {
            "award": Referee.award,
            "roll.initiative": Referee.roll_initiative,
        }
        shared = (
            self.members
            and (own := self.members[0].sheet.commands.get(action_id))
            and own.menu == "table"
        )
        if deed := deeds.get(action_id, _command(action_id) if shared else None):
            self.do(deed)
        return bool(deed)

    def _forget_if_undone(self) -> None:
        if self._workspace.history.canRedo():
            self.report(*_NO_RESULTS)

    def _soon(self) -> None:
        if self.isVisible():
            self._stale.start(0)

    def refresh(self) -> None:
        if not self.party:
            return
        party = self.party.record
        self.members = party.in_order(
            self._workspace.members(party.name), lambda member: member.record.id
        )
        self.heading.setText(shortened(party.name, 40))
        has_conditions = any(member.sheet.book.conditions for member in self.members)
        self.buttons.offer(
            [
                (text, "small", "", partial(self.do, deed))
                for text, deed in DEEDS.items()
                if has_conditions or text != "Condition…"
            ]
        )
        self.table.show_members(self.members)
        turns = [(str(turn.roll), turn.name) for turn in party.initiative]
        self.initiative.show_rows(
            ("Roll", "Who"), turns, [n for n, turn in enumerate(party.initiative) if turn.foe]
        )
        self._summarize()

    def _summarize(self) -> None:
        selected = self.table.chosen()
        self.singled_out.emit(selected[0] if len(selected) == 1 else None)
        if not self.party or not self.members:
            self.summary.setText("No one is in this party. Choose Members to add some.")
            return
        book, party, chosen = (self.members[0].sheet.book, self.party.record, len(selected))
        whom = (
            f"Actions apply to the {plural(chosen, 'row')} selected"
            if chosen
            else "Actions apply to everyone; select rows to narrow them"
        )
        self.summary.setText(
            dotted(
                clock_text(book.play, party.clock),
                f"Common treasure: {coins_text(book, party.coins)}",
                whom,
            )
        )

    def report(self, title: str, lines: list[tuple[str, str]]) -> None:
        self.results_heading.setText(shortened(title, 60))
        self.results.show_rows(("Who", "What happened"), lines)

    def showEvent(self, event: QShowEvent) -> None:
        self._soon()
