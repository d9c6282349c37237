"""The order of a fight."""

from collections.abc import Sequence

from gui.forms.action_dialog import ask_for
from gui.party.referee import Doing, Referee
from gui.party.tab import PartyPart
from gui.state.document import Document, PartyDocument
from gui.widgets.basics import column, label, row
from gui.widgets.grid import Grid
from model.character import replaced
from model.party import together
from model.perform import Answers
from model.sheet.inputs import Input


def roll_initiative(referee: Referee) -> None:
    sheets = [each.sheet for each in referee.members]
    party = together.with_initiative(referee.party, sheets, referee.dice)
    referee.change_party("Initiative", party)


def add_foe(referee: Referee) -> None:
    def add(answers: Answers) -> None:
        name, bonus = str(answers["name"]), int(answers["bonus"] or 0)
        sides = referee.book.play.initiative_die
        party = together.with_foe(referee.party, name, bonus, sides, referee.dice)
        referee.change_party("Add a foe", party)

    inputs = [
        Input("name", "Name"),
        Input("bonus", "Initiative bonus", "number", 0, lowest=-99, highest=99),
    ]
    ask_for(referee.parent, "Add a foe", inputs, add, verb="Add")


class FightTab(PartyPart):
    def __init__(self, do: Doing) -> None:
        super().__init__(do)
        self.order = Grid("Initiative order")
        top = row(
            label("Initiative", "heading"),
            None,
            self.button("Roll all", roll_initiative),
            self.button("Add foe…", add_foe),
            self.button("Clear", self._strike_out),
        )
        self.setLayout(column(top, self.order))

    def show_party(self, party: PartyDocument, members: Sequence[Document]) -> None:
        turns = party.record.initiative
        foes = [n for n, turn in enumerate(turns) if turn.foe]
        self.order.show_rows(("Roll", "Who"), [(str(it.roll), it.name) for it in turns], foes)

    def _strike_out(self, referee: Referee) -> None:
        party, line = referee.party, self.order.current_row()
        left = () if line is None else replaced(party.initiative, line)
        referee.change_party("Clear initiative", party.changed(initiative=left))
