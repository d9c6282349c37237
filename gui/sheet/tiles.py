"""The few numbers that stay in sight whatever the tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from gui.forms.acting import run
from gui.forms.in_place import edit_in_place
from gui.sheet.pressable import Pressable
from gui.state.document import Subject
from gui.widgets import theme
from gui.widgets.basics import push, tip
from gui.widgets.painting import health_color, paint_bar, paint_box, paint_text
from gui.widgets.theme import px
from model.sheet.blocks import MARK, Tile, marked
from model.words import dotted, figure

_HEIGHT, _GAP, _NARROWEST = 68, 8, 82
_CHIPS = {"accent": "tint", "on_notice": "notice"}
"""What stands behind a number that rolls, by the number's colour."""


def _paint_figure(
    painter: QPainter, width: int, name: str, value: str, unit: str, colors: tuple[str, str]
) -> None:
    left, room = px(11), width - px(16)
    paint_text(
        painter,
        QRectF(left, px(8), room, px(17)),
        theme.elided("small", name, room),
        "small",
        colors[1],
    )
    fits = (
        role
        for role in ("tile", "figure")
        if theme.text_width(role, value) + theme.text_width("plain", unit) <= room
    )
    role = next(fits, "strong")
    paint_text(painter, QRectF(left, px(23), room, px(34)), value, role, colors[0])
    after = left + theme.text_width(role, value) + 3
    paint_text(
        painter,
        QRectF(after, px(27 if role == "tile" else 25), width - after, px(34)),
        unit,
        "plain",
        colors[1],
    )


class NumberTile(Pressable):
    shown: tuple[str, str, str, str] = ("", "", "", "ink")

    def paint(self, painter: QPainter) -> None:
        name, value, unit, color = self.shown
        paint_box(painter, QRectF(self.rect()), "card", "line", 9)
        if color in _CHIPS:
            paint_box(
                painter,
                QRectF(px(6), px(26), theme.text_width("tile", value) + px(11), px(29)),
                _CHIPS[color],
            )
        _paint_figure(painter, self.width(), name, value, unit, (color, "quiet"))


class HealthTile(Pressable):
    shown: tuple[str, int, int, str, str] = ("", 0, 1, "", "")

    def __init__(self, explain: Callable[[], object], change: Callable[[str], object]) -> None:
        super().__init__("Health", explain)
        self.damage = push("Damage", partial(change, "damage"), "small")
        self.heal = push("Heal", partial(change, "heal"), "small")
        for button in (self.damage, self.heal):
            button.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        right = self.width() - px(11)
        for button in (self.heal, self.damage):
            button.adjustSize()
            right -= button.width()
            button.move(right, px(40) - button.height() // 2)
            right -= 4

    def paint(self, painter: QPainter) -> None:
        name, points, maximum, mark, state = self.shown
        paint_box(
            painter, QRectF(self.rect()), "solid" if state else "card", "" if state else "line", 9
        )
        colors = ("on_solid", "on_solid") if state else ("ink", "quiet")
        if state:
            paint_text(
                painter,
                QRectF(px(11), px(5), self.width() - px(16), px(22)),
                state.upper(),
                "strong",
                "on_solid",
            )
        else:
            room = self.width() - px(22)
            paint_text(
                painter,
                QRectF(px(11), px(8), room, px(17)),
                theme.elided("small", name, room),
                "small",
                "bad" if "·" in name else "quiet",
            )
            paint_bar(
                painter,
                QRectF(px(11), px(57), room, 4),
                points / maximum,
                health_color(points, maximum),
            )
        _paint_figure(
            painter, self.damage.x() + px(3), "", figure(points), f"/ {maximum}{mark}", colors
        )


class Tiles(QWidget):
    explained = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._subject: Subject | None = None
        self._tiles: list[Tile] = []
        self.health = HealthTile(self._explain_health, self.change_health)
        self.health.setParent(self)
        self.numbers: list[NumberTile] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_subject(self, subject: Subject) -> None:
        self._subject, sheet = subject, subject.sheet
        current, maximum, state = sheet.health
        conditions = ", ".join(filter(None, (state, *sheet.afflictions)))
        if self.health.show_state(
            (
                dotted(maximum.label, conditions),
                current.value,
                max(1, maximum.value),
                MARK * maximum.marked,
                state and conditions,
            )
        ):
            self.health.setAccessibleDescription(
                dotted(f"{current.shown} of {maximum.shown}", conditions)
            )
            self.health.setToolTip(tip(conditions))
        recount, self._tiles = len(sheet.tiles) != len(self._tiles), sheet.tiles
        while len(self.numbers) < len(sheet.tiles):
            self.numbers.append(NumberTile("", partial(self._press, len(self.numbers))))
            self.numbers[-1].setParent(self)
        for widget, tile in zip(self.numbers, sheet.tiles, strict=False):
            shaken = tile.stat.shaken
            if widget.show_state(
                (
                    tile.label,
                    marked(tile.stat),
                    tile.unit,
                    ("on_notice" if shaken else "accent")
                    if tile.action
                    else "bad"
                    if shaken
                    else "ink",
                )
            ):
                widget.setAccessibleName(tile.label)
                widget.setAccessibleDescription(f"{tile.stat.shown} {tile.unit}")
                widget.setToolTip(tip(tile.action.label if tile.action else ""))
        if recount:
            self.arrange()

    def _explain_health(self) -> None:
        if self._subject:
            self.explained.emit(self._subject.sheet.health.maximum.key)

    def change_health(self, action_id: str) -> None:
        if self._subject:
            box = self.health.damage.geometry().united(self.health.heal.geometry())
            box = QRect(self.health.mapTo(self, box.topLeft()), box.size())
            edit_in_place(
                self, box, self._subject, self._subject.sheet.commands[action_id], "strong"
            )

    def _press(self, index: int) -> None:
        tile = self._tiles[index]
        self.explained.emit(tile.stat.key)
        # The label explains without rolling, as the rest of a row does.
        widget = self.numbers[index]
        on_label = widget.underMouse() and widget.mapFromGlobal(widget.cursor().pos()).y() in range(
            px(24)
        )
        if self._subject and tile.action and not on_label:
            run(
                self,
                self._subject,
                tile.action,
                bool(Qt.KeyboardModifier.ShiftModifier & QApplication.keyboardModifiers()),
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def arrange(self) -> None:
        count, gap, height, width = len(self._tiles), px(_GAP), px(_HEIGHT), self.width()
        health = max(px(244), width * 3 // 10)
        beside = width - health >= count * (px(_NARROWEST) + gap)
        self.health.setGeometry(0, 0, health if beside else width, height)
        left, top = (health + gap, 0) if beside else (0, height + gap)
        across = max(1, count if width >= count * px(_NARROWEST) else (count + 1) // 2)
        step = (width - left + gap) / across
        for index, widget in enumerate(self.numbers):
            line, place = divmod(index, across)
            widget.setVisible(index < count)
            widget.setGeometry(
                left + round(place * step), top + line * (height + gap), round(step) - gap, height
            )
        self.setFixedHeight(top + max(1, -(-count // across)) * (height + gap) - gap)
