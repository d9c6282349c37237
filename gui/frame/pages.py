"""The middle of the window, which shows whatever is selected."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QWidget

from gui.sheet.header import Header
from gui.sheet.view import SheetView
from gui.state.selection import Selection
from gui.state.workspace import Workspace

if TYPE_CHECKING:
    from gui.library.damaged import DamagedPage
    from gui.party.page import PartyPage


class Pages(QStackedWidget):
    """All but the sheet are made when first wanted, so that starting is quick."""

    def __init__(
        self,
        workspace: Workspace,
        selection: Selection,
        welcome: Callable[[], QWidget],
        party: Callable[[], "PartyPage"],
    ) -> None:
        super().__init__()
        self._workspace, self._selection = workspace, selection
        self._make_welcome, self._make_party = welcome, party
        self.sheet = SheetView(workspace.settings.text("tab", "play"))
        self.addWidget(self.sheet)
        selection.about_to_be_used.connect(self.sheet.finish_typing)
        selection.changed.connect(self._turn)

    def _turn(self) -> None:
        selection = self._selection
        if selection.party:
            page = self.party
            if self.currentWidget() is not page or page.party is not selection.party:
                self.setCurrentWidget(page)
                page.show_party(selection.party)
                page.table.setFocus()
        elif selection.document:
            if selection.document is not self.sheet.subject:
                self.sheet.set_subject(selection.document)
            self.setCurrentWidget(self.sheet)
        elif selection.path:
            self._damaged.show_file(selection.path, selection.error)
            self.setCurrentWidget(self._damaged)
        else:
            self.setCurrentWidget(self._welcome)

    def header(self) -> Header:
        """Brings the sheet forward, since behind the party it may be someone else's."""
        self._selection.show(self._selection.current().path)
        return self.sheet.header

    def go_to_tab(self, tab: str) -> None:
        self._selection.show_sheet()
        self.sheet.go_to(tab)
        self.sheet.focus_page()

    @cached_property
    def party(self) -> "PartyPage":
        page = self._make_party()
        page.opened.connect(self._selection.show)
        page.singled_out.connect(self._selection.single_out)
        self.addWidget(page)
        return page

    @cached_property
    def _welcome(self) -> QWidget:
        page = self._make_welcome()
        self.addWidget(page)
        return page

    @cached_property
    def _damaged(self) -> "DamagedPage":
        from gui.library.damaged import DamagedPage

        page = DamagedPage(self._workspace)
        page.recovered.connect(self._selection.show)
        self.addWidget(page)
        return page
