"""One block, in its frame: a title, its buttons, and its rows or its text."""

from functools import partial

from PySide6.QtCore import QRectF, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gui.forms.acting import attempt, run, titled
from gui.sheet.block_view import BlockView
from gui.state.document import Subject
from gui.widgets import theme
from gui.widgets.basics import looking, push
from gui.widgets.flow import Buttons
from gui.widgets.focus import shortcuts_first
from gui.widgets.painting import paint_box, paint_text
from gui.widgets.theme import px
from model.perform import perform
from model.sheet.blocks import MARK, Block

_TYPING_PAUSE_MS = 300
_NOTES_HEIGHT = 400


class NotesEditor(QPlainTextEdit):
    """Prose that commits itself as it is typed."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        looking(self, "bare").setTabChangesFocus(True)
        shortcuts_first(self)
        self._subject: Subject | None = None
        self._action_id = self._committed = ""
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._timer.timeout.connect(self.commit)
        self.textChanged.connect(lambda: self._timer.isActive() or self._timer.start())

    def show_block(self, subject: Subject, block: Block) -> None:
        cell = block.rows[0].cells[0]
        if subject is not self._subject:
            self.commit()
        if subject is not self._subject or cell.text != self._committed:
            self.setPlainText(cell.text)
            self._timer.stop()
        self._subject, self._committed = subject, cell.text
        self._action_id = cell.action.id if cell.action else ""
        self.setAccessibleName(block.title)
        self.setPlaceholderText(block.empty)

    def commit(self) -> None:
        self._timer.stop()
        if self._subject and self.document().isModified():
            attempt(self, partial(self._store, self._subject))

    def _store(self, subject: Subject) -> None:
        action = subject.sheet.action(self._action_id)
        ask = action.inputs[0]
        # Unlike toPlainText, this keeps non-breaking spaces.
        after = perform(
            subject.sheet,
            action,
            {ask.key: self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")},
        )
        self._committed = str(after.action(self._action_id).inputs[0].default)
        self.document().setModified(False)
        subject.apply(after, action.label, merges=True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()


class Card(QWidget):
    chosen = Signal(str, str, str)
    """The ids of a block and a row, and the key of a number."""

    def __init__(self, block: Block, parent: QWidget, framed: bool = True) -> None:
        super().__init__(parent)
        self.block, self._framed = block, framed
        self._head = self._top = 0
        self._caption = push("", self._explain_caption, "link")
        self._caption.setParent(self)
        self.buttons = Buttons(5, self)
        self.view: BlockView | NotesEditor = (
            NotesEditor(self) if block.kind == "text" else BlockView(self)
        )
        if isinstance(self.view, BlockView):
            self.view.chosen.connect(lambda row, key: self.chosen.emit(self.block.id, row, key))

    def show_block(self, subject: Subject, block: Block) -> None:
        if (block.title, block.caption, bool(block.rows)) != (
            self.block.title,
            self.block.caption,
            bool(self.block.rows),
        ):
            self.update()
        self.block = block
        self.view.show_block(subject, block)
        self.view.setVisible(bool(block.rows))
        self._caption.setText(
            block.caption + MARK * any(stat.marked for stat in block.stats) or "Why?"
        )
        self._caption.setVisible(bool(block.stats))
        self.buttons.offer(
            [
                (
                    titled(action, short=True),
                    "small",
                    action.unavailable or action.about,
                    partial(run, self, subject, action),
                )
                for action in block.actions
            ]
        )

    def _explain_caption(self) -> None:
        self.chosen.emit(self.block.id, "", self.block.stats[0].key)

    def fit(self, width: int) -> int:
        """Lays the card out for this width, and returns its height."""
        block, side = self.block, px(9) * self._framed
        inner, bare = width - 2 * side, block.kind == "scores"
        self._head = y = px(6) if bare else px(30)
        taken = theme.text_width("heading", block.title) + px(12)
        if block.stats:
            size = self._caption.sizeHint()
            self._caption.setGeometry(
                side + taken, (y + 4 - size.height()) // 2, size.width(), size.height()
            )
            taken += size.width()
        elif block.caption:
            taken += theme.text_width("small", block.caption) + px(8)
        if block.actions:
            wanted = self.buttons.sizeHint().width()
            beside = wanted + taken + 8 <= inner
            self.buttons.resize(wanted if beside else inner - 8, self.buttons.height())
            self.buttons.arrange()
            self.buttons.move(
                (width - side - wanted - 3) if beside else side + 4, px(5) if beside else y
            )
            y += px(2) if beside else self.buttons.height() + px(6)
        self._top = y
        if not block.rows:
            return (
                y + theme.text_height("small", block.empty, inner - 8) + px(10) * bool(block.empty)
            )
        height = self.view.fit(inner) if isinstance(self.view, BlockView) else px(_NOTES_HEIGHT)
        self.view.setGeometry(side, y, inner, height)
        return y + height + px(7) * self._framed

    def paintEvent(self, event: QPaintEvent) -> None:
        block, left = self.block, px(9) * self._framed + 4
        with QPainter(self) as painter:
            if self._framed and self.view.geometry().contains(event.rect()) and block.rows:
                painter.fillRect(event.rect(), theme.color("card"))
                return
            if self._framed:
                paint_box(painter, QRectF(self.rect()), "card", "line", 9)
            if block.kind == "scores":
                return
            head = QRectF(left, 2, self.width() - 2 * left, self._head)
            paint_text(painter, head, block.title, "heading", "quiet")
            if not block.stats:
                after = head.adjusted(theme.text_width("heading", block.title) + px(10), 0, 0, 0)
                paint_text(
                    painter,
                    after,
                    theme.elided("small", block.caption, int(after.width())),
                    "small",
                    "quiet",
                )
            if not block.rows:
                rest = QRectF(
                    left,
                    self._top,
                    head.width(),
                    theme.text_height("small", block.empty, int(head.width())),
                )
                paint_text(painter, rest, block.empty, "small", "quiet")
