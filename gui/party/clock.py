"""The party's clock, at the head of the side panel."""

from collections.abc import Sequence
from functools import partial

from gui.party.group_actions import command
from gui.party.referee import Doing
from gui.party.tab import PartyPart
from gui.state.document import Document, PartyDocument
from gui.widgets.basics import column, label
from gui.widgets.flow import Buttons
from model.games.common.spans import clock_text

DEEDS = {"Next round": command("round"), "Next turn": command("turn"), "Rest": command("rest")}


class PartyClock(PartyPart):
    def __init__(self, do: Doing) -> None:
        super().__init__(do)
        self.time, self.buttons = label("", "heading"), Buttons()
        self.setLayout(column(self.time, self.buttons, spacing=7))

    def show_party(self, party: PartyDocument, members: Sequence[Document]) -> None:
        if members:
            self.time.setText(clock_text(members[0].sheet.book.play, party.record.clock))
        self.buttons.offer(
            [(text, "small", "", partial(self.do, deed)) for text, deed in DEEDS.items()]
        )
