"""The two panels beside the sheet, which give way in a narrow window."""

from typing import TYPE_CHECKING

from gui.widgets import theme

if TYPE_CHECKING:
    from gui.frame.window import MainWindow

_PANELS = {"library": (224, 1180), "side": (280, 800)}
"""The width of each, and the narrowest window that shows it unasked."""


class Panels:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._wanted: dict[str, bool] = {}

    def want(self, name: str, on: bool) -> None:
        self._wanted[name] = on
        if on == self._has_room(name):
            del self._wanted[name]
        self.fit()

    def _has_room(self, name: str) -> bool:
        return self._window.width() >= theme.px(_PANELS[name][1])

    def fit(self) -> None:
        window = self._window
        for name, panel in (("library", window.library), ("side", window.side)):
            on, width = self._wanted.get(name, self._has_room(name)), _PANELS[name][0]
            window.menus.named[name].setChecked(on)
            # Larger text widens the panels only a little, so that the sheet keeps its columns.
            panel.setFixedWidth((width + theme.px(width)) // 2)
            beside_sheet = window.middle.currentWidget() is window.sheet
            panel.setVisible(on and (name == "library" or beside_sheet))
