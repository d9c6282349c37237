"""Every bundled table, searchable, with the open character's rows marked."""

from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QWidget

from gui.forms.form import Combo
from gui.forms.picker import OptionList
from gui.widgets import theme
from gui.widgets.basics import column, label, named, row
from gui.widgets.dialogs import Dialog
from gui.widgets.grid import Grid
from model.games.catalog import GAMES, rulebook
from model.rules.reference import Table, citations, cited, tables_of
from model.sheet.inputs import Option
from model.sheet.sheet import Sheet


class ReferenceDialog(Dialog):
    def __init__(self, parent: QWidget, sheet: Sheet | None, cite: str = "") -> None:
        super().__init__(parent, "Rules reference")
        self._sheet = sheet
        self._tables: list[Table] = []
        self._marked: set[tuple[str, str]] = set()
        self.games = Combo(
            "Game",
            [Option(key, name) for key, name in GAMES.items()],
            sheet.character.game if sheet else None,
        )
        self.search = named(QLineEdit(placeholderText="Search every table"), "Search every table")
        self.titles, self.grid = OptionList("Tables"), Grid("The table", widest=560)
        self.credit = label("", "quiet", wrap=True)
        for part in (self.games, self.search, self.titles):
            part.setFixedWidth(theme.px(230))
        self.add(
            row(
                column(self.games, self.search, self.titles),
                column(self.grid, self.credit),
                spacing=12,
            )
        )
        self.add_button("Close", self.accept)
        self.games.currentIndexChanged.connect(self._load)
        self.search.textChanged.connect(self._filter)
        self.titles.selectionModel().currentChanged.connect(self._show)
        self._load()
        if found := cited(self._tables, cite):
            self.titles.show_options(self.titles.shown.options, found[0].path)
        self.search.setFocus()

    def _load(self) -> None:
        own = (
            self._sheet
            if self._sheet and self._sheet.character.game == self.games.value()
            else None
        )
        book = own.book if own else rulebook(self.games.value(), ())
        self._tables = tables_of(book)
        found = (cited(self._tables, cite) for cite in (citations(own) if own else ()))
        self._marked = {(table.path, key) for table, key in filter(None, found)}
        self.credit.setText(
            (f"• marks the rows of {own.character.display_name}. " if own else "") + book.credit
        )
        self._filter()

    def _filter(self) -> None:
        words, current = self.search.text().casefold().split(), self.titles.current()
        tables = [table for table in self._tables if table.mentions(words)]
        tables.sort(key=lambda table: not all(word in table.title.casefold() for word in words))
        self.titles.show_options(
            [Option(table.path, table.title) for table in tables],
            None if words or not current else current.value,
        )
        self._show()

    def _show(self) -> None:
        option = self.titles.current()
        if not (
            table := next(
                (table for table in self._tables if option and table.path == option.value), None
            )
        ):
            self.grid.show_rows(("No table has that. Try fewer words.",), [])
            return
        titled = " ".join((table.title, *table.headings)).casefold()
        words = [word for word in self.search.text().casefold().split() if word not in titled]
        rows = {
            key: cells
            for key, cells in table.rows.items()
            if all(word in " ".join(cells).casefold() for word in words)
        } or table.rows
        marked = [line for line, key in enumerate(rows) if (table.path, key) in self._marked]
        self.heading.setText(table.title)
        self.grid.show_rows(table.headings, [*rows.values()], marked)
        if marked:
            self.grid.scrollTo(
                self.grid.table.index(marked[0], 0), QAbstractItemView.ScrollHint.EnsureVisible
            )
