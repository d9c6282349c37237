"""The common treasure."""

from collections.abc import Sequence

from gui.party import treasure
from gui.party.referee import Doing
from gui.party.tab import PartyPart
from gui.state.document import Document, PartyDocument
from gui.widgets.basics import column, framed, label, row
from model.games.common.purse import coins_text


class TreasureTab(PartyPart):
    def __init__(self, do: Doing) -> None:
        super().__init__(do)
        self.coins = label("", "strong", wrap=True)
        top = row(
            label("Common treasure", "heading"),
            None,
            self.button("Add coins…", treasure.count_treasure),
            self.button("Split treasure", treasure.split_treasure),
        )
        self.setLayout(column(framed(column(top, self.coins, margin=12), "card"), None))

    def show_party(self, party: PartyDocument, members: Sequence[Document]) -> None:
        self.coins.setText(coins_text(members[0].sheet.book, party.record.coins) if members else "")
