"""Boxes, bars and text, in the theme's colours."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from gui.widgets import theme

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_FLAGS = {
    LEFT: Qt.AlignmentFlag.AlignLeft,
    CENTRE: Qt.AlignmentFlag.AlignHCenter,
    RIGHT: Qt.AlignmentFlag.AlignRight,
}


def paint_box(
    painter: QPainter, box: QRectF, fill: str = "", edge: str = "", radius: float = 6
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(theme.color(fill) if fill else Qt.BrushStyle.NoBrush)
    if edge:
        painter.setPen(theme.color(edge))
        box = box.adjusted(0.5, 0.5, -0.5, -0.5)
    else:
        painter.setPen(Qt.PenStyle.NoPen)
    painter.drawRoundedRect(box, radius, radius)


def paint_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    role: str = "plain",
    color: str = "ink",
    align: float = LEFT,
) -> None:
    """Centred from top to bottom, and wrapped if it must be."""
    painter.setFont(theme.font(role))
    painter.setPen(theme.color(color))
    x, y, width, height = box.x(), box.y(), box.width(), box.height()
    spare = width - theme.text_width(role, text)
    if spare >= 0 and "\n" not in text:
        top = y + (height - theme.line_height(role)) / 2
        painter.drawStaticText(round(x + spare * align), round(top), theme.shaped(role, text))
    else:
        flags = _FLAGS[align] | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(box, int(flags) | theme.wrap_flags(role, text, int(width)), text)


def paint_bar(painter: QPainter, box: QRectF, fraction: float, color: str = "gold") -> None:
    paint_box(painter, box, "track", radius=box.height() / 2)
    if fraction > 0:
        filled = QRectF(
            box.x(), box.y(), max(box.height(), box.width() * min(1, fraction)), box.height()
        )
        paint_box(painter, filled, color, radius=box.height() / 2)


def health_color(points: int, maximum: int) -> str:
    return "good" if points * 2 > maximum else "gold" if points * 4 > maximum else "bad"
