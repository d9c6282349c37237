"""A tab's blocks, in as many columns as fit, balanced so that neither stands empty."""

from collections.abc import Callable, Sequence
from itertools import product

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from gui.document import Subject
from gui.sheet.block_view import BlockView
from gui.sheet.card import Card
from gui.theme import px
from model.sheet.blocks import Block

_GAP, _NARROWEST_COLUMN = 10, 330
_MOST_TO_BALANCE = 10


def balanced(heights: Sequence[int]) -> list[int]:
    """The column, 0 or 1, of each block: the split that is shortest with the early blocks high."""
    head = heights[:_MOST_TO_BALANCE]

    def cost(sides: tuple[int, ...]) -> float:
        bottoms, lateness = [0, 0], 0.0
        for place, (side, height) in enumerate(zip(sides, head, strict=True)):
            lateness += bottoms[side] / (place + 1)
            bottoms[side] += height + _GAP
        return max(bottoms) + lateness / 8

    sides = (
        [*min(((0, *rest) for rest in product((0, 1), repeat=len(head) - 1)), key=cost)]
        if head
        else []
    )
    for _ in heights[_MOST_TO_BALANCE:]:
        totals = [
            sum(h for h, side in zip(heights, sides, strict=False) if side == each)
            for each in (0, 1)
        ]
        sides.append(int(totals[1] < totals[0]))
    return sides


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
        self._sides: list[int] = []
        self._balanced_for: object = None
        self._subject: Subject | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_subject(self, subject: Subject) -> None:
        shown = []
        for block in filter(self._wanted, subject.sheet.blocks(self.tab)):
            if not (card := self.cards.get(block.id)):
                card = self.cards[block.id] = Card(block, self, self._framed)
                card.chosen.connect(self._choose)
            card.show_block(subject, block)
            shown.append(card)
        if shown != self._shown:
            for card in self.cards.values():
                card.setVisible(card in shown)
        self._shown, self._subject = shown, subject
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

    def _arrange(self) -> None:
        width, gap = self.width(), px(_GAP)
        two = width >= 2 * px(_NARROWEST_COLUMN) + gap
        # A long list, such as gear, has most of the width, with the rest beside it.
        lopsided = two and any(card.block.wide for card in self._shown)
        left = width if not two else width * 3 // 5 if lopsided else (width - gap) // 2
        widths = left, width - gap - left
        # Blocks keep their places during play, and are balanced anew only when the set changes.
        key = self._subject, [*self._shown], two, px(100)
        rebalance = key != self._balanced_for
        if rebalance:
            self._balanced_for = key
            if lopsided or not two:
                self._sides = [int(two and not card.block.wide) for card in self._shown]
            else:
                self._sides = balanced([card.fit(left) for card in self._shown])
        bottoms = [0, 0]
        for card, side in zip(self._shown, self._sides, strict=True):
            height = card.fit(widths[side])
            card.setGeometry((left + gap) * side, bottoms[side], widths[side], height)
            bottoms[side] += height + gap
        self.setFixedHeight(max(0, max(bottoms) - gap))
