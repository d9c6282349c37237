"""A table of what differs between two versions of a character."""

from gui.widgets.grid import Grid
from model.exchange.differences import differences
from model.sheet.sheet import Sheet


class Differences(Grid):
    def __init__(self) -> None:
        super().__init__("What differs", widest=230)

    def compare(self, headings: tuple[str, str], left: Sheet, right: Sheet) -> None:
        rows = differences(left, right)
        self.show_rows(("", *headings), rows or [("Nothing differs", "", "")])
