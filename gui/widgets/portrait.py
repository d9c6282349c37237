"""Portraits: reading one in, and painting it or an initial in its place."""

from base64 import b64decode, b64encode
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QImageReader, QPainter, QTransform

from gui.widgets.painting import CENTRE, paint_box, paint_text
from model.errors import RollbookError
from model.store import disk

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
SIDE = 512
IMAGE_BYTES = 50_000_000


def read_portrait(path: Path) -> str:
    """The picture scaled down and written anew, which leaves behind where and when it was taken."""
    with disk.about(path):
        source = QBuffer()
        source.setData(disk.read(path, IMAGE_BYTES))
        reader = QImageReader(source)
        reader.setAutoTransform(True)
        if (image := reader.read()).isNull():
            raise RollbookError(f"Not a picture that can be used: {reader.errorString().lower()}.")
    if max(image.width(), image.height()) > SIDE:
        image = image.scaled(
            SIDE,
            SIDE,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
    clean = QImage(image.size(), QImage.Format.Format_RGB32)
    clean.fill(Qt.GlobalColor.white)
    with QPainter(clean) as painter:
        painter.drawImage(clean.rect(), image)
    target = QBuffer()
    clean.save(target, "JPEG", 88)  # type: ignore[call-overload]
    return b64encode(target.data().data()).decode()


@lru_cache(maxsize=64)
def thumbnail(portrait: str, side: int) -> QImage:
    image = QImage.fromData(b64decode(portrait))
    if image.isNull():
        return image
    image = image.scaled(
        side,
        side,
        Qt.AspectRatioMode.KeepAspectRatioByExpanding,
        Qt.TransformationMode.SmoothTransformation,
    )
    # A face is usually nearer the top.
    return image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side)


def paint_portrait(
    painter: QPainter, box: QRectF, name: str, portrait: str, role: str = "initial"
) -> None:
    radius, ratio = box.width() / 6, painter.device().devicePixelRatioF()
    image = thumbnail(portrait, round(box.width() * ratio)) if portrait else None
    paint_box(painter, box, "avatar", radius=radius)
    if image is None or image.isNull():
        paint_text(painter, box, name[:1].upper(), role, "ink", CENTRE)
        return
    brush = QBrush(image)
    brush.setTransform(QTransform().translate(box.x(), box.y()).scale(1 / ratio, 1 / ratio))
    painter.setBrush(brush)
    painter.drawRoundedRect(box, radius, radius)
