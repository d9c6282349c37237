"""Paints a block in one pass, since a delegate would cross from Qt to Python for every cell."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QRegion

from gui.sheet import cells
from gui.sheet.arrangement import Arrangement, Faces
from gui.sheet.block_model import BLANK
from gui.widgets.painting import paint_text
from gui.widgets.theme import px


def paint_block(
    painter: QPainter, dirty: QRegion, faces: Faces, placed: Arrangement, hovered: tuple[int, int]
) -> None:
    bounds = dirty.boundingRect()
    left, right, top, bottom = bounds.left(), bounds.right(), bounds.top(), bounds.bottom()
    for y, name in placed.labels:
        paint_text(painter, QRectF(cells.PAD, y, px(200), px(cells.LINE)), name, "plain", "quiet")
    for line, (row, strip) in enumerate(zip(faces, placed.strips, strict=False)):
        if not top - strip.height < strip.y <= bottom or not dirty.intersects(QRect(*strip[:4])):
            continue
        for place, (face, box) in enumerate(zip(row, strip.boxes, strict=False)):
            x = strip.x + box.x
            if box.width and face != BLANK and left - box.width < x <= right:
                area = QRectF(x, strip.y + box.y, box.width, box.height)
                cells.paint_cell(
                    painter, area, face, not place, (line, place) == hovered, box.align
                )
