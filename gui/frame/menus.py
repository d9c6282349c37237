"""The menu bar."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from gui.forms.acting import attempt, titled
from gui.table.log import show_log
from gui.widgets.basics import shortened, unmnemonic
from model.games.catalog import GAMES
from model.sheet.sheet import TABS

if TYPE_CHECKING:
    from gui.frame.window import MainWindow

Keys = QKeySequence.StandardKey
# The sheet's own commands that have a key, and so stand in the menus whatever the character.
_SHEET_KEYS = {
    "character": {
        "award": ("Award experience…", "Ctrl+Shift+X"),
        "level_up": ("Level up…", "Ctrl+L"),
        "buy": ("Buy gear…", "Ctrl+B"),
    },
    "table": {
        "damage": ("Damage…", "Ctrl+D"),
        "heal": ("Heal…", "Ctrl+Shift+D"),
        "round": ("Next round", "Ctrl+R"),
        "turn": ("Next turn", "Ctrl+T"),
        "rest": ("Rest", "Ctrl+Shift+R"),
        "roll.initiative": ("Roll initiative", "Ctrl+I"),
    },
}


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.named: dict[str, QAction] = {}
        self.actions: list[QAction] = []
        self._needing_character: list[QAction] = []
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self.character = self._character(bar.addMenu("&Character"))
        self._table(bar.addMenu("&Table"))
        self._view(bar.addMenu("&View"))
        self._help(bar.addMenu("&Help"))

    def add(
        self,
        menu: QMenu,
        text: str,
        call: Callable[[], object],
        keys: str | Keys = "",
        name: str = "",
        own: bool = False,
    ) -> QAction:
        """`own` marks what needs an open character."""
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else keys)
        action.triggered.connect(lambda: attempt(self._window, call))
        self.actions.append(action)
        self.named[name] = action
        self._needing_character += [action] * own
        return action

    def toggle(
        self,
        menu: QMenu,
        text: str,
        call: Callable[[bool], object],
        on: bool,
        keys: str = "",
        name: str = "",
    ) -> QAction:
        action = self.add(menu, text, lambda: call(action.isChecked()), keys, name)
        action.setCheckable(True)
        action.setChecked(on)
        return action

    def refresh(self) -> None:
        document, history = self._window.document, self._window.workspace.history
        for action in self._needing_character:
            action.setEnabled(bool(document) or self._window.showing_party)
        for name, verb, text, possible in (
            ("undo", "Undo", history.undoText(), history.canUndo()),
            ("redo", "Redo", history.redoText(), history.canRedo()),
        ):
            self.named[name].setText(unmnemonic(f"{verb} {shortened(text, 48)}".strip()))
            self.named[name].setEnabled(possible)
        self.named["retire"].setText(
            "&Return to play" if document and document.record.retired else "&Retire"
        )

    def _file(self, menu: QMenu) -> None:
        files, add = self._window.files, partial(self.add, menu)
        add("&New character…", files.new, Keys.New, "new")
        add("New at &random…", files.new_at_random, "Ctrl+Shift+N")
        add("New from &paper…", files.new_from_paper)
        samples = menu.addMenu("Add a sample part&y")
        for game, name in GAMES.items():
            self.add(samples, f"Sample {name} party", partial(files.add_samples, game))
        menu.addSeparator()
        add("&Open…", files.open, Keys.Open)
        add("&Import…", files.import_files, "Ctrl+Shift+I", "import")
        add("&Save now", files.save_now, Keys.Save)
        add("Save a &copy…", files.save_copy, "Ctrl+Shift+S", own=True)
        menu.addSeparator()
        add("&Export PDF…", files.export_pdf, "Ctrl+E", "export", own=True).setShortcuts(
            [QKeySequence("Ctrl+E"), QKeySequence("Ctrl+P")]
        )
        add("Export the &list as a PDF…", files.export_listed)
        add("Export the list as a ros&ter…", files.export_roster)
        menu.addSeparator()
        add("&Bin…", files.bin)
        add("&Move the library…", files.move_library)
        if sys.platform != "darwin":
            add("&Add Rollbook to this computer's menus", files.register_with_desktop)
        menu.addSeparator()
        add("&Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        window, add = self._window, partial(self.add, menu)
        add("Undo", partial(window.play.step_history, True), Keys.Undo, "undo")
        add("Redo", partial(window.play.step_history, False), "Ctrl+Shift+Z", "redo").setShortcuts(
            [QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")]
        )
        menu.addSeparator()
        add(
            "Copy the sheet as &text",
            partial(window.files.copy_text, False),
            "Ctrl+Shift+C",
            own=True,
        )
        add("Copy the sheet as &Markdown", partial(window.files.copy_text, True), own=True)
        menu.addSeparator()
        add("&Quick line", window.quick_line.begin, "Ctrl+K")
        add("&Find a character", window.play.find_character, Keys.Find)

    def _character(self, menu: QMenu) -> QMenu:
        window, add = self._window, partial(self.add, menu)
        self._sheet_commands(menu, "character")
        add("Re&name", lambda: window.current_header().edit_name(), own=True)
        add("&Portrait…", lambda: window.current_header().choose_portrait(), own=True)
        add("&House rules…", window.play.house_rules, own=True)
        add("Backup h&istory…", window.files.history, own=True)
        menu.addSeparator()
        add("D&uplicate", window.files.duplicate, own=True)
        add("&Retire", window.files.retire, name="retire", own=True)
        add("&Delete", window.files.delete)
        return menu

    def _table(self, menu: QMenu) -> None:
        window, add = self._window, partial(self.add, menu)
        self._sheet_commands(menu, "table")
        self.toggle(
            menu,
            "I roll real &dice",
            partial(window.workspace.settings.setValue, "real_dice"),
            window.workspace.settings.flag("real_dice"),
        )
        add("Table &log…", lambda: show_log(window, window.current().record), own=True)
        menu.addSeparator()
        self.toggle(menu, "&Party", window.show_party, False, "Ctrl+G", "party")
        add("Party &members…", window.play.gather_party)
        add("Rules re&ference", window.play.look_up, "Ctrl+Shift+F", "rules")

    def _sheet_commands(self, menu: QMenu, name: str) -> None:
        carry_out = self._window.play.carry_out
        for key, (text, keys) in _SHEET_KEYS[name].items():
            self.add(menu, text, partial(carry_out, key), keys, key, own=True)
        end, listed = menu.addSeparator(), list[QAction]()

        def fill() -> None:
            while listed:
                listed.pop().deleteLater()
            document = self._window.document
            for key, command in document.sheet.commands.items() if document else ():
                if command.menu == name and key not in _SHEET_KEYS[name]:
                    listed.append(QAction(unmnemonic(titled(command)), menu))
                    listed[-1].triggered.connect(lambda _=False, key=key: carry_out(key))
                    menu.insertAction(end, listed[-1])

        menu.aboutToShow.connect(fill)

    def _view(self, menu: QMenu) -> None:
        window, settings, add = (
            self._window,
            self._window.workspace.settings,
            partial(self.add, menu),
        )
        for number, (tab, name) in enumerate([pair for pair in TABS.items() if pair[1]], 1):
            add(
                unmnemonic(f"{name} tab"),
                partial(window.play.go_to_tab, tab),
                f"Ctrl+{number}",
                own=True,
            )
        add("&Next character", partial(window.library.list.step, 1), "Ctrl+PgDown")
        add("&Previous character", partial(window.library.list.step, -1), "Ctrl+PgUp")
        menu.addSeparator()
        self.toggle(
            menu, "&Library panel", partial(window.panels.want, "library"), True, "F9", "library"
        )
        self.toggle(
            menu,
            "&Explanation and log panel",
            partial(window.panels.want, "side"),
            True,
            "Shift+F9",
            "side",
        )
        menu.addMenu(window.library.order_menu)
        self.actions += [action for action in window.library.order_menu.actions() if action.text()]
        menu.addSeparator()
        looks = QActionGroup(menu)
        for key, text in (
            ("system", "Colours of the s&ystem"),
            ("light", "L&ight colours"),
            ("dark", "&Dark colours"),
        ):
            look = looks.addAction(add(text, partial(window.restyle, "appearance", key)))
            look.setCheckable(True)
            look.setChecked(settings.text("appearance", "system") == key)
        self.toggle(
            menu,
            "Larger &text",
            partial(window.restyle, "larger_text"),
            settings.flag("larger_text"),
            "Ctrl++",
        )

    def _help(self, menu: QMenu) -> None:
        def manual() -> None:
            from gui.frame.help import Manual

            Manual(self._window).open_at(980, 680)

        def shortcuts() -> None:
            from gui.frame.help import show_shortcuts

            show_shortcuts(self._window, self.actions)

        def about() -> None:
            from gui.frame.help import show_about

            show_about(self._window)

        self.add(menu, "&Manual", manual, "F1")
        self.add(menu, "&Keyboard shortcuts", shortcuts, "Ctrl+/")
        self.add(menu, "&About Rollbook", about).setMenuRole(QAction.MenuRole.AboutRole)

    def commands(self) -> Iterator[QAction]:
        """What the quick line can reach besides the sheet's own commands."""
        # With no one character in view, these go to the party.
        own = [
            self.named[key]
            for keys in _SHEET_KEYS.values()
            for key in keys
            if self._window.document
        ]
        return (action for action in self.actions if action.isEnabled() and action not in own)
