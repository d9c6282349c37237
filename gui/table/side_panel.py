"""The panel on the right: the explanation, the clock and the log."""

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gui.sheet.block_view import BlockView
from gui.sheet.page import Page
from gui.sheet.view import Selection
from gui.state.document import Subject
from gui.table.explanation import Explanation, resolved
from gui.table.log import log_block, show_log
from gui.widgets.basics import column, framed, label, looking, push, row, scrolling
from gui.widgets.toast import toast_of
from model.character import LogEntry


class SidePanel(QFrame):
    """While it is hidden, what it would have shown passes at the foot of the window instead."""

    def __init__(self, beside: QWidget) -> None:
        super().__init__()
        self.beside = beside
        looking(self, "right")
        self._subject: Subject | None = None
        self._logged: tuple[LogEntry, ...] = ()
        self.explanation = Explanation()
        self.clock = Page("clock", framed=False)
        self.clock.chosen.connect(lambda *ids: self.explain(Selection("clock", *ids)))
        self.log = BlockView(self)
        self.log.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._no_log = label(
            "Rolls and what happens at the table are listed here.", "quiet", wrap=True
        )
        heading = label("Table log", "heading")
        for text in (heading, self._no_log):
            text.setIndent(4)
        whole = push("All…", self.show_whole_log, "link")
        whole.setAccessibleName("The whole log")
        parts = column(
            self.explanation,
            self.clock,
            row(heading, None, whole),
            self._no_log,
            self.log,
            None,
            spacing=4,
        )
        parts.setContentsMargins(10, 12, 10, 8)
        self._content = framed(parts)
        self.setLayout(column(scrolling(self._content)))

    def set_subject(self, subject: Subject) -> None:
        if self._subject:
            self._subject.changed.disconnect(self.refresh)
        self._subject, self._logged = subject, subject.record.log
        subject.changed.connect(self.refresh)
        self.explanation.selection = Selection()
        self.refresh()

    def explain(self, selection: Selection) -> None:
        self.explanation.selection = selection
        if selection.tab != self.clock.tab:
            self.clock.clear_selection()
        if self._subject and not self.isHidden():
            self.explanation.show_subject(self._subject)
        elif self._subject and (stats := resolved(self._subject.sheet, selection)[1]):
            reasons = ", ".join(
                source + f" ({amount})" * bool(amount) for source, amount in stats[0].reasons()
            )
            toast_of(self).say(
                f"{stats[0].label} {stats[0].shown}: {reasons or 'nothing adds to it'}"
            )

    def refresh(self) -> None:
        if not (subject := self._subject):
            return
        log, before = subject.record.log, self._logged
        self._logged = log
        if self.isHidden():
            if log and log[-1] not in before[-2:] and self.beside.isVisible():
                toast_of(self).say(log[-1].line)
            return
        self.explanation.show_subject(subject)
        self.clock.show_subject(subject)
        self.log.show_block(subject, log_block(log))
        self.log.setVisible(bool(log))
        self._no_log.setVisible(not log)
        self._fit_log()

    def show_whole_log(self) -> None:
        if self._subject:
            show_log(self.window(), self._subject.record)

    def _fit_log(self) -> None:
        # Room is always left for the scroll bar, so that lines don't rewrap when it comes.
        self.log.setFixedHeight(self.log.fit(self.width() - 31))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._content.setMaximumWidth(self.width() - 11)
        self._fit_log()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
