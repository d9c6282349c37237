"""What the File menu does. Dialogs are imported when first opened, so that starting is quick."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from gui.state.document import Document
from gui.widgets.dialogs import file_to_save, files_to_open, folder_to_use
from gui.widgets.portrait import PICTURES
from gui.widgets.progress import with_progress
from gui.widgets.toast import toast_of
from model.character import Character
from model.errors import RollbookError
from model.games.catalog import GAMES
from model.party.record import Party
from model.sheet.sheet import Sheet
from model.store import disk
from model.store.files import SUFFIX, character_files, encode, open_sheet
from model.words import plural

if TYPE_CHECKING:
    from gui.frame.window import MainWindow

_CHARACTERS = f"Rollbook characters (*{SUFFIX})"


class FileCommands:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._workspace = window, window.workspace

    @property
    def _game(self) -> str:
        return self._window.document.record.game if self._window.document else next(iter(GAMES))

    def _adopt(self, *characters: Character) -> None:
        self._welcome(self._workspace.add([*characters]))

    def _adopt_made(self, character: Character) -> None:
        self._adopt(self._workspace.joined(character))

    def _welcome(self, added: Sequence[Path]) -> None:
        from gui.library.shelving import Addition

        self._workspace.history.push(Addition(self._workspace, added))
        self._window.show_path(added[0])

    def new(self) -> None:
        from gui.create.wizard import NewCharacterWizard

        NewCharacterWizard(self._window, self._workspace, self._game, self._adopt_made).open()

    def new_at_random(self) -> None:
        from gui.create.quick import RandomDialog

        RandomDialog(self._window, self._workspace, self._game, self._adopt).open_at(520)

    def new_at_once(self) -> None:
        from model.creation import random_character

        self._adopt(random_character(self._game, Random()))

    def new_from_paper(self) -> None:
        from gui.create.quick import PaperDialog

        PaperDialog(self._window, self._workspace, self._game, self._adopt_made).open_at(900)

    def add_samples(self, game: str) -> None:
        from model.samples import sample_party

        self._adopt(*sample_party(game))

    def open(self) -> None:
        self.receive(
            files_to_open(
                self._window, "Open", f"Characters and sheets (*{SUFFIX} *.pdf);;All files (*)"
            )
        )

    def receive(self, paths: Sequence[Path]) -> None:
        """Files from the command line, a second launch or a drop, each to where it belongs."""
        window, others = self._window, []
        for path in (file for given in paths for file in character_files(given)):
            suffix = path.suffix.lower()
            if suffix == SUFFIX or not os.path.exists(path):
                window.show_path(path.absolute())
            elif suffix in PICTURES and window.document:
                window.current_header().set_portrait(path)
            elif suffix == ".toml":
                window.play.house_rules(path)
            else:
                others.append(path)
        if others:
            self.import_files(others)

    def import_files(self, paths: Sequence[Path] = ()) -> None:
        from gui.library.importing import KINDS, ImportDialog

        if paths := paths or files_to_open(self._window, "Import", KINDS):
            ImportDialog(self._window, self._workspace, paths, self._welcome).open_at(820, 560)

    def duplicate(self) -> None:
        character = self._window.current().record
        self._adopt(character.as_new().changed(name=f"{character.name[:190]} (copy)"))

    def save_copy(self) -> None:
        document = self._window.current()
        name = disk.file_stem(document.record.display_name) + SUFFIX
        if path := file_to_save(self._window, "Save a copy", name, _CHARACTERS):
            if self._workspace.opened(path) or self._workspace.card(path):
                raise RollbookError(f"{path.name} is on the list already. Choose another name.")
            with disk.about(path):
                disk.write(path, encode(document.record.as_new()))
            toast_of(self._window).say(f"Saved a copy as {path.name}")

    def save_now(self) -> None:
        self._window.sheet.finish_typing()
        for each in self._workspace.everything_open():
            # A file that is gone, or damaged, needs writing though nothing has been edited.
            if not os.path.exists(each.saver.file.path) or self._workspace.watcher.catch_up(each):
                each.saver.note(each.record.changed())
        if self._workspace.flush():
            toast_of(self._window).say("Saved. Rollbook also saves by itself, after every edit.")

    def export_pdf(self) -> None:
        window = self._window
        if window.showing_party and window.party_page.party and window.party_page.members:
            page = window.party_page
            self._export([member.sheet for member in page.members], window.party_page.party.record)
        else:
            document = window.current()
            self._export([document.sheet], others=lambda: self._companions(document))

    def export_listed(self) -> None:
        self._export(self._listed_sheets())

    def _export(
        self,
        sheets: Sequence[Sheet],
        party: Party | None = None,
        others: Callable[[], Sequence[Sheet]] | None = None,
    ) -> None:
        from gui.printing.dialog import ExportDialog

        dialog = ExportDialog(self._window, sheets, self._workspace.settings, party, others)
        dialog.exec()
        dialog.deleteLater()
        if dialog.exported:
            toast_of(self._window).say(f"Exported to {dialog.exported}")

    def _companions(self, document: Document) -> list[Sheet]:
        members = self._workspace.members(document.record.party) if document.record.party else []
        return [member.sheet for member in members if member.record.id != document.record.id]

    def _listed_sheets(self) -> list[Sheet]:
        """Everyone whom the library's search leaves in the list."""
        self._window.sheet.finish_typing()
        paths = [*self._window.library.list.listing.readable()]
        if not paths:
            raise RollbookError("No one is in the list.")
        return [
            document.sheet if (document := self._workspace.opened(path)) else open_sheet(path)
            for path in with_progress(self._window, "Reading characters…", paths)
        ]

    def export_roster(self) -> None:
        from model.exchange.roster_export import roster_bytes

        if path := file_to_save(
            self._window, "Export the list as a roster", "Roster.csv", "Spreadsheet (*.csv)"
        ):
            sheets = self._listed_sheets()
            with disk.about(path):
                disk.write(path, roster_bytes(sheets))
            toast_of(self._window).say(f"Wrote {plural(len(sheets), 'character')} to {path.name}")

    def copy_text(self, markdown: bool) -> None:
        from model.sheet.output import as_markdown, as_text

        sheet = self._window.current().sheet
        QApplication.clipboard().setText(as_markdown(sheet) if markdown else as_text(sheet))
        toast_of(self._window).say("The sheet is on the clipboard.")

    def history(self) -> None:
        from gui.library.history import HistoryDialog

        HistoryDialog(self._window, self._workspace, self._window.current()).open_at(940, 560)

    def retire(self) -> None:
        document = self._window.current()
        retired = not document.record.retired
        label = "Retire" if retired else "Return to play"
        self._workspace.history.change(
            label, [(document, document.record.changed(retired=retired))]
        )

    def delete(self) -> None:
        from gui.library.shelving import Deletion, move_file

        window, workspace = self._window, self._workspace
        window.sheet.finish_typing()
        if not (path := window.path):
            return
        if not workspace.in_library(path):
            workspace.flush()
            workspace.forget(path)
            message = f"{path.name} is off the list. The file stays where it is."
        else:
            if window.document:
                workspace.history.push(Deletion(workspace, window.document))
            else:
                move_file(workspace, path, to_bin=True)
            message = "Moved to the bin. File > Bin brings it back."
        if not workspace.card(path):
            window.show_any()
            toast_of(window).say(message)

    def bin(self) -> None:
        from gui.library.shelving import BinDialog

        dialog = BinDialog(self._window, self._workspace, self._window.show_path)
        dialog.open_at(560, 440)

    def move_library(self) -> None:
        from gui.library.shelving import move_library

        if folder := folder_to_use(self._window, "Move the library to"):
            self._window.sheet.finish_typing()
            move_library(self._workspace, folder)
            self._window.show_sheet()
            toast_of(self._window).say(f"The library is now in {folder}")

    def register_with_desktop(self) -> None:
        from gui.startup.desktop import register

        register()
        said = "Rollbook is in the menu, and opens its files on a double-click."
        toast_of(self._window).say(said)
