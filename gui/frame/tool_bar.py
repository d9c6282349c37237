"""The row of common commands, with the quick line at its end."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton, QWidget

from gui.widgets import theme
from gui.widgets.basics import looking, row, tip, unmnemonic

_GROUPS = (
    {"new": "+ New", "import": "Import"},
    {"rest": "Rest", "level_up": "Level up", "party": "Party", "rules": "Rules"},
    {"export": "Export PDF"},
    # Last, since Undo grows with the name of its step, and would push the others about.
    {"undo": "↺ Undo", "redo": "↻ Redo"},
)
_FIRST_TO_GO = ("import", "rules", "export", "level_up", "redo", "new", "party", "rest")
_QUICK_LINE = (210, 380)
_MOST_FOR_STEP = 150


class ToolBar(QFrame):
    """In a narrow window buttons give way, never the quick line. All are in the menus too."""

    def __init__(self, actions: Mapping[str, QAction], quick_line: QWidget) -> None:
        super().__init__()
        looking(self, "tools").setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._quick_line, self._undo = quick_line, actions["undo"]
        self.buttons: dict[str, QToolButton] = {}
        self._room_for_step = 0
        self._rules: list[QFrame] = []
        layout = row(spacing=4)
        layout.setContentsMargins(12, 2, 12, 5)
        for group in _GROUPS:
            if self.buttons:
                self._rules.append(looking(QFrame(), "rule"))
                layout.addWidget(self._rules[-1])
            for name, text in group.items():
                self.buttons[name] = self._button(actions[name], text)
                layout.addWidget(self.buttons[name])
        layout.addStretch(1)
        layout.addWidget(quick_line, 100)
        self.setLayout(layout)
        self._undo.changed.connect(self._name_undo)

    def _button(self, action: QAction, text: str) -> QToolButton:
        button = QToolButton()
        button.setText(text)
        button.setCheckable(action.isCheckable())
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)

        def follow() -> None:
            button.setEnabled(action.isEnabled())
            button.setChecked(action.isChecked())
            button.setToolTip(tip(f"{action.iconText()}  {action.shortcut().toString()}"))

        button.clicked.connect(action.trigger)
        button.clicked.connect(follow)
        action.changed.connect(follow)
        follow()
        return button

    def _name_undo(self) -> None:
        button, plain, room = self.buttons["undo"], _GROUPS[-1]["undo"], self._room_for_step
        # Redo mustn't move from under the pointer between clicks.
        if self.buttons["redo"].underMouse():
            button.setFixedWidth(button.width())
            room = button.width() - theme.text_width("plain", plain) - theme.px(30)
        else:
            button.setMinimumWidth(0)
            button.setMaximumWidth(theme.px(400))
        step = self._undo.iconText().partition(" ")[2]
        step = theme.elided("plain", step, room) if room > theme.px(30) else ""
        button.setText(unmnemonic(f"{plain} {step}".strip()))

    def leaveEvent(self, event: QEvent) -> None:
        self._name_undo()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def arrange(self) -> None:
        self._quick_line.setMaximumWidth(theme.px(_QUICK_LINE[1]))
        self.buttons["undo"].setText(_GROUPS[-1]["undo"])
        needed = sum(button.sizeHint().width() + 4 for button in self.buttons.values()) + 44
        room = theme.px(_MOST_FOR_STEP)
        self._room_for_step = room * (needed + room + theme.px(_QUICK_LINE[1]) <= self.width())
        self._name_undo()
        fits = needed + theme.px(_QUICK_LINE[0]) <= self.width()
        for rule in self._rules:
            rule.setVisible(fits)
        for name in _FIRST_TO_GO:
            crowded = needed + theme.px(_QUICK_LINE[0]) > self.width()
            self.buttons[name].setVisible(not crowded)
            needed -= (self.buttons[name].sizeHint().width() + 4) * crowded
