"""A passing message at the foot of a window."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from gui.widgets import theme
from gui.widgets.basics import announce, looking, shortened


class Toast(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str, look: str = "toast") -> None:
        parent, text = self.parentWidget(), shortened(text, 600)
        assert parent
        looking(self, look).setText(text)
        self.ensurePolished()
        width = min(theme.text_width("plain", text) + 40, parent.width() - 40, theme.px(640))
        height = self.heightForWidth(width)
        self.setGeometry(
            (parent.width() - width) // 2, parent.height() - height - 16, width, height
        )
        self.show()
        self.raise_()
        self._timer.start(3000 + 40 * len(text))
        announce(self, text)

    def refuse(self, text: str) -> None:
        self.say(text, "refusal")


def toast_of(widget: QWidget) -> Toast:
    window = widget.window()
    return window.findChild(Toast, options=Qt.FindChildOption.FindDirectChildrenOnly) or Toast(
        window
    )
