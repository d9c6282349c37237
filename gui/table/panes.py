"""The clock, the explanation and the log, each in a place that the others can't move."""

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gui.sheet.page import Page
from gui.sheet.view import Selection
from gui.state.document import Subject
from gui.table.explanation import Explanation
from gui.table.log import LogView
from gui.widgets.basics import column, framed, looking, row, scrolling

_LOG_SHARE, _REST = 4, 7


class Panes(QFrame):
    def __init__(self, side_by_side: bool = False) -> None:
        super().__init__()
        self._subject: Subject | None = None
        self.explanation, self.log = Explanation(), LogView()
        self.clock = Page("clock", framed=False)
        self.clock.chosen.connect(lambda *ids: self.explain(Selection("clock", *ids)))
        if side_by_side:
            self.setLayout(row(_pane(self.explanation), _pane(self.clock, self.log), spacing=0))
        else:
            layout = column(spacing=0)
            layout.addWidget(_pane(self.clock, self.explanation), _REST)
            layout.addWidget(looking(_pane(self.log), "below"), _LOG_SHARE)
            self.setLayout(layout)

    def show_subject(self, subject: Subject) -> None:
        if subject is not self._subject and self._subject:
            self.explanation.selection = Selection()
        self._subject = subject
        self.explanation.show_subject(subject)
        self.clock.show_subject(subject)
        self.log.show_subject(subject)

    def explain(self, selection: Selection) -> None:
        self.explanation.selection = selection
        if selection.tab != self.clock.tab:
            self.clock.clear_selection()
        if self._subject:
            self.explanation.show_subject(self._subject)


def _pane(*parts: QWidget) -> QWidget:
    layout = column(*parts, None, spacing=12)
    layout.setContentsMargins(10, 6, 0, 8)
    content = framed(layout)
    content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    area = scrolling(content, keeps_room=True)
    area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return area
