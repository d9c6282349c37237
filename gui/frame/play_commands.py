"""What the Edit, Character, Table and View menus do."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gui.forms.acting import run
from gui.widgets.basics import shortened
from gui.widgets.toast import toast_of
from model.sheet.compare import changed_values
from model.words import dotted

if TYPE_CHECKING:
    from gui.frame.window import MainWindow


class PlayCommands:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._workspace = window, window.workspace

    def carry_out(self, action_id: str) -> None:
        """One of the sheet's commands: for the party, if that is what is in view."""
        window = self._window
        if window.showing_party and window.party_page.command(action_id):
            return
        document = window.current()
        run(window, document, document.sheet.action(action_id))

    def step_history(self, back: bool) -> None:
        """Undoes or redoes, and shows what that changed."""
        window, history = self._window, self._workspace.history
        window.sheet.finish_typing()
        text, touched = history.next_step(back)
        if not text:
            return
        document = window.document if window.document in touched or not touched else touched[0]
        before = document.sheet if document else None
        if not history.step(back):
            return
        if document and document is not window.document and not window.showing_party:
            window.show_path(document.path)
        window.leave_if_gone()
        changes = changed_values(before, document.sheet) if before and document else []
        toast_of(window).say(
            dotted(f"{'Undid' if back else 'Redid'} {shortened(text, 60)}", *map(str, changes[:3]))
        )

    def look_up(self, cite: str = "") -> None:
        from gui.rules.reference import ReferenceDialog

        document = self._window.document
        ReferenceDialog(self._window, document.sheet if document else None, cite).open_at(1100, 700)

    def house_rules(self, new_file: Path | None = None) -> None:
        from gui.rules.house_rules import HouseRulesDialog

        window = self._window
        members = window.party_page.members if window.showing_party and not window.document else []
        document = members[0] if members else window.current()
        dialog = HouseRulesDialog(window, self._workspace, document)
        dialog.open_at(860, 560)
        if new_file:
            dialog.attempt(partial(dialog.add_file, new_file))

    def gather_party(self) -> None:
        from gui.party.members import MembersDialog

        window = self._window
        shown, document = window.party_page.party if window.showing_party else None, window.document
        name = shown.record.name if shown else document.record.party if document else ""
        then = partial(window.show_party, True)
        MembersDialog(window, self._workspace, name, window.path, then).open_at(480, 540)

    def go_to_tab(self, tab: str) -> None:
        self._window.show_sheet()
        self._window.sheet.go_to(tab)
        self._window.sheet.focus_page()

    def find_character(self) -> None:
        self._window.panels.want("library", True)
        self._window.library.search.setFocus()
        self._window.library.search.selectAll()
