"""A card to read: its title, its facts in a box, its prose and the player's own note."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.widgets.basics import clear, column, framed, label, shortened
from model.sheet.card import Card

_FACTS_ACROSS, _LONG_FACT = 2, 17


class CardView(QWidget):
    def __init__(self, *under_title: QWidget) -> None:
        super().__init__()
        self.card = Card("")
        self._title, self._caption = label("", "subtitle", True), label("", "quiet", True)
        self._facts = QGridLayout()
        self._facts.setContentsMargins(10, 7, 8, 3)
        self._facts.setVerticalSpacing(0)
        self._box = framed(self._facts, "card")
        self._text, self._note = label(wrap=True), label("", "note", True)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        head = column(self._title, self._caption, spacing=0)
        self.setLayout(column(head, *under_title, self._box, self._text, self._note))

    def show_card(self, card: Card) -> None:
        if card == self.card:
            return
        self.card = card
        for part, text in (
            (self._title, shortened(card.title, 90)),
            (self._caption, card.caption),
            (self._text, card.text),
            (self._note, card.note),
        ):
            part.setText(text)
            part.setVisible(bool(text))
        self._box.setVisible(bool(card.facts))
        clear(self._facts)
        slot = 0
        for name, value in card.facts:
            span = _FACTS_ACROSS if max(len(name), len(value)) > _LONG_FACT else 1
            slot += -slot % span
            line, place = divmod(slot, _FACTS_ACROSS)
            self._facts.addWidget(label(name, "quiet", True), 2 * line, place, 1, span)
            shown = label(value, "fact", True)
            self._facts.addWidget(shown, 2 * line + 1, place, 1, span)
            shown.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._facts.setColumnStretch(place, 1)
            slot += span
