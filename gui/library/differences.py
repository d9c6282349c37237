"""A table of what differs between two versions of a character."""

from gui.widgets.grid import Grid
from model.sheet.compare import changed_entries, changed_values
from model.sheet.sheet import Sheet


class Differences(Grid):
    def __init__(self) -> None:
        super().__init__("What differs", widest=230)

    def compare(self, headings: tuple[str, str], left: Sheet, right: Sheet) -> None:
        rows = changed_entries(left.character, right.character) + changed_values(left, right)
        self.show_rows(("", *headings), rows or [("Nothing differs", "", "")])
