"""The main window: the library on the left, the sheet in the middle, reasons on the right."""

import os
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from gui.forms.acting import attempt
from gui.frame.file_commands import FileCommands
from gui.frame.menus import Menus
from gui.frame.panels import Panels
from gui.frame.play_commands import PlayCommands
from gui.frame.tool_bar import ToolBar
from gui.library.panel import LibraryPanel
from gui.library.save_alarm import SaveAlarm
from gui.sheet.header import Header
from gui.sheet.view import SheetView
from gui.state.document import Document
from gui.state.workspace import Workspace
from gui.table.quick_line import QuickLine
from gui.table.side_panel import SidePanel
from gui.table.window_commands import window_commands
from gui.widgets import theme
from gui.widgets.basics import column, framed, row
from gui.widgets.flow import Flow
from gui.widgets.focus import move_focus
from gui.widgets.toast import Toast, toast_of
from model.errors import RollbookError

if TYPE_CHECKING:
    from gui.library.damaged import DamagedPage
    from gui.party.page import PartyPage


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, settings = workspace, workspace.settings
        self.path: Path | None = None
        self.document: Document | None = None
        self.panels = Panels(self)
        self.sheet = SheetView(settings.text("tab", "play"))
        self.library, self.side = LibraryPanel(workspace), SidePanel(self.sheet)
        self.alarm, self.middle = SaveAlarm(workspace), QStackedWidget()
        self.middle.addWidget(self.sheet)
        self.quick_line = QuickLine(partial(window_commands, self))
        self.files, self.play = FileCommands(self), PlayCommands(self)
        self.menus = Menus(self)
        self.tools = ToolBar(self.menus.named, self.quick_line)
        body = row(self.library, self.middle, self.side, spacing=0)
        whole = column(self.tools, self.alarm, body, spacing=0)
        whole.setStretchFactor(body, 1)
        self.setCentralWidget(framed(whole))
        self.setAcceptDrops(True)
        self.setMinimumSize(480, 400)
        self.library.list.picked.connect(self.show_path)
        self.library.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.library.list.customContextMenuRequested.connect(
            lambda at: self.menus.character.popup(self.library.list.mapToGlobal(at))
        )
        self.sheet.selected.connect(self.side.explain)
        self.side.explanation.looked_up.connect(self.play.look_up)
        workspace.history.indexChanged.connect(self._refresh_frame)
        workspace.history.abandoned.connect(lambda why: toast_of(self).refuse(why))
        workspace.notice.connect(lambda text: toast_of(self).say(text))
        workspace.moved.connect(self._follow)
        workspace.listing_changed.connect(self.leave_if_gone, Qt.ConnectionType.QueuedConnection)
        geometry = settings.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))

    def start(self, paths: list[Path]) -> None:
        self.library.list.listing.rebuild()
        attempt(self, partial(self.files.receive, paths))
        remembered = self.workspace.settings.paths("character")
        if not self.path and remembered and os.path.exists(remembered[0]):
            self.show_path(remembered[0])
        if not self.path:
            self.show_any()
        if (library := self.workspace.library).missing:
            toast_of(self).refuse(
                f"The library's folder, {library.folder}, isn't there. If it is on a drive, "
                "connect that."
            )
        self.sheet.tabs.setFocus()
        QTimer.singleShot(50, self, self.workspace.watcher.look)

    def current(self) -> Document:
        self.sheet.finish_typing()
        if not self.document:
            raise RollbookError(
                "Select one member first." if self.showing_party else "Open a character first."
            )
        return self.document

    def current_header(self) -> Header:
        """Brings the sheet forward, since behind the party it may be someone else's."""
        self.show_path(self.current().path)
        return self.sheet.header

    def show_path(self, path: Path) -> None:
        try:
            document = self.workspace.open(path)
        except RollbookError as error:
            self.workspace.note_unreadable(path)
            self._damaged_page.show_file(path, str(error))
            self._turn_to(self._damaged_page, path, None)
            return
        if document is not self.sheet.subject:
            previous = self.sheet.subject
            self.sheet.set_subject(document)
            self.side.set_subject(document)
            if previous:
                previous.release()
            self.workspace.prune(document)
        self._turn_to(self.sheet, document.path, document)

    def show_any(self) -> None:
        if path := next(self.library.list.listing.readable(), None):
            self.show_path(path)
        else:
            self._turn_to(self._welcome_page, None, None)

    def show_sheet(self) -> None:
        """The open character's, or the last one's, or failing that anyone's."""
        document = self.document or self.sheet.subject
        if isinstance(document, Document) and self.workspace.card(document.path):
            self.show_path(document.path)
        else:
            self.show_any()

    def _follow(self, moved: Document) -> None:
        if moved is self.document:
            self._turn_to(self.party_page if self.showing_party else self.sheet, moved.path, moved)

    def leave_if_gone(self) -> None:
        """From the welcome once there is a character, and from a character who has been removed."""
        gone = self.document and not self.workspace.card(self.document.path)
        if not self.showing_party and (gone or not self.path):
            self.show_any()

    def _single_out(self, member: Document | None) -> None:
        if self.showing_party:
            self.quick_line.party = self.party_page.members
            if member is not self.document:
                self._turn_to(self.party_page, member.path if member else None, member)

    def _turn_to(self, page: QWidget, path: Path | None, document: Document | None) -> None:
        self.path, self.document = path, document
        self.quick_line.subject = document
        self.middle.setCurrentWidget(page)
        self.quick_line.party = self.party_page.members if self.showing_party else []
        self.library.list.mark(path)
        self.menus.named["party"].setChecked(self.showing_party)
        self.panels.fit()
        self._refresh_frame()

    def _refresh_frame(self) -> None:
        name = self.document.record.display_name if self.document else ""
        # Qt takes [*] in a title for its mark of unsaved changes, and a doubled one for the text.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} — Rollbook" if name else "Rollbook")
        self.menus.refresh()

    @cached_property
    def _welcome_page(self) -> QWidget:
        from gui.create.welcome import WelcomePage

        page = WelcomePage(self.files)
        self.middle.addWidget(page)
        return page

    @cached_property
    def _damaged_page(self) -> "DamagedPage":
        from gui.library.damaged import DamagedPage

        page = DamagedPage(self.workspace)
        page.recovered.connect(self.show_path)
        self.middle.addWidget(page)
        return page

    @cached_property
    def party_page(self) -> "PartyPage":
        from gui.party.page import PartyPage
        from gui.party.quick_commands import party_commands

        page = PartyPage(
            self.workspace, partial(attempt, self, self.files.export_pdf), self.play.gather_party
        )
        self.quick_line.for_party = partial(party_commands, page)
        page.opened.connect(self.show_path)
        page.singled_out.connect(self._single_out)
        self.middle.addWidget(page)
        return page

    @property
    def showing_party(self) -> bool:
        return "party_page" in vars(self) and self.middle.currentWidget() is self.party_page

    def show_party(self, on: bool = True, name: str = "") -> None:
        self.menus.named["party"].setChecked(False)
        if not on:
            self.show_sheet()
        elif name := name or self.current().record.party:
            self.party_page.show_party(name)
            self._turn_to(self.party_page, None, None)
            self.party_page.table.setFocus()
        else:
            self.play.gather_party()

    def restyle(self, key: str = "", value: object = None) -> None:
        settings, app = self.workspace.settings, QApplication.instance()
        if key:
            settings.setValue(key, value)
        assert isinstance(app, QApplication)
        theme.apply_theme(app, *settings.theme)
        self.library.list.size_rows()
        self.tools.arrange()
        self.panels.fit()
        self.sheet.restyle()
        self.side.refresh()
        if self.showing_party:
            self.party_page.refresh()
        for flow in self.findChildren(Flow):
            flow.arrange()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.panels.fit()
        for toast in self.findChildren(Toast, options=Qt.FindChildOption.FindDirectChildrenOnly):
            toast.hide()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        attempt(self, partial(self.files.receive, paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.sheet.finish_typing()
        if not self.alarm.may_quit():
            event.ignore()
            return
        settings = self.workspace.settings
        settings.setValue("geometry", self.saveGeometry())
        settings.setValue("tab", self.sheet.tab)
        behind = self.sheet.subject
        if path := self.path or (isinstance(behind, Document) and behind.path):
            settings.set_paths("character", [path])
        self.workspace.close()
