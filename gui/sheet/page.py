"""A tab's blocks, in as many columns as fit, balanced so that neither stands empty."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise, product

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from gui.sheet.block_view import BlockView
from gui.sheet.card import Card
from gui.state.document import Subject
from gui.widgets.focus import BY_COLUMNS
from gui.widgets.theme import px
from model.sheet.blocks import Block

_GAP, _NARROWEST_COLUMN = 10, 316
_SCREENFUL, _MOST_TO_BALANCE = 1020, 8


def balanced(heights: Sequence[int]) -> list[int]:
    """The column, 0 or 1, of each block of the first screenful: as even as reading order allows."""
    fitting = sum(total <= px(_SCREENFUL) for total in accumulate(heights[:_MOST_TO_BALANCE]))

    def bottoms(sides: Sequence[int]) -> list[int]:
        placed = [*zip(heights, sides, strict=False)]
        return [sum(height + _GAP for height, at in placed if at == side) for side in (0, 1)]

    def cost(sides: tuple[int, ...]) -> int:
        return max(bottoms(sides)) + px(20) * sum(a != b for a, b in pairwise(sides))

    return [*min(((0, *rest) for rest in product((0, 1), repeat=max(0, fitting - 1))), key=cost)]


class Page(QWidget):
    chosen = Signal(str, str, str)

    def __init__(
        self, tab: str, wanted: Callable[[Block], bool] = bool, framed: bool = True
    ) -> None:
        super().__init__()
        self.tab, self._wanted, self._framed = tab, wanted, framed
        self.cards: dict[str, Card] = {}
        """Kept from one character to the next, and hidden when not needed."""
        self._shown: list[Card] = []
        self._sides: dict[object, dict[str, int]] = {}
        self._subject: Subject | None = None
        self.setProperty(BY_COLUMNS, True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_subject(self, subject: Subject) -> None:
        shown = []
        for block in filter(self._wanted, subject.sheet.blocks(self.tab)):
            if not (card := self.cards.get(block.id)):
                card = self.cards[block.id] = Card(block, self, self._framed)
                card.chosen.connect(self._choose)
            card.show_block(subject, block)
            shown.append(card)
        shown.sort(key=lambda card: not card.block.wide)
        if shown != self._shown:
            for card in self.cards.values():
                card.setVisible(card in shown)
        self._shown, self._subject = shown, subject
        # A window that has yet to open has no width to fit. Opening sends the first resize.
        if self.window().isVisible():
            self._arrange()

    def clear_selection(self, but: str = "") -> None:
        for key, card in self.cards.items():
            if (
                key != but
                and isinstance(card.view, BlockView)
                and card.view.selectionModel().hasSelection()
            ):
                card.view.clearSelection()
                card.view.viewport().update()

    def first_view(self) -> QWidget | None:
        return next((card.view for card in self._shown if card.block.rows), None)

    def _choose(self, block: str, row: str, key: str) -> None:
        self.clear_selection(but=block)
        self.chosen.emit(block, row, key)
        view, area = self.cards[block].view, self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if (
            isinstance(area, QScrollArea)
            and isinstance(view, BlockView)
            and (content := area.widget())
            and view.currentIndex().isValid()
        ):
            centre = view.viewport().mapTo(content, view.visualRect(view.currentIndex()).center())
            area.ensureVisible(centre.x(), centre.y(), 0, px(14))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def _kept_sides(self, width: int) -> dict[str, int]:
        """Blocks keep their columns during play, and are balanced anew with each level."""
        record = self._subject.record if self._subject else None
        key = (record.id, record.class_id, record.level) if record else None
        if key not in self._sides:
            sides = balanced([card.fit(width) for card in self._shown])
            self._sides[key] = {
                card.block.id: side for card, side in zip(self._shown, sides, strict=False)
            }
        return self._sides[key]

    def _arrange(self) -> None:
        width, gap = self.width(), px(_GAP)
        two = width >= 2 * px(_NARROWEST_COLUMN) + gap
        # A long list, such as gear, has most of the width, with the rest beside it.
        lopsided = two and any(card.block.wide for card in self._shown)
        left = width if not two else width * 3 // 5 if lopsided else (width - gap) // 2
        widths = left, width - gap - left
        if lopsided or not two:
            sides = {card.block.id: int(two and not card.block.wide) for card in self._shown}
        else:
            sides = self._kept_sides(left)
        bottoms = [0, 0]
        for card in self._shown:
            side = sides.setdefault(card.block.id, int(bottoms[1] < bottoms[0]))
            height = card.fit(widths[side])
            card.setGeometry((left + gap) * side, bottoms[side], widths[side], height)
            bottoms[side] += height + gap
        self.setFixedHeight(max(0, max(bottoms) - gap))
