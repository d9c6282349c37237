"""Why the selected number is what it is, and the ways to change it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.forms.acting import run, titled
from gui.sheet.block_view import BlockView
from gui.sheet.view import Selection
from gui.state.document import Subject
from gui.widgets.basics import column, label, shortened
from gui.widgets.flow import Buttons
from model.games.common.adjustments import adjustment_actions
from model.sheet.blocks import Block, Cell, Row
from model.sheet.sheet import Sheet
from model.sheet.stat import Stat
from model.words import signed

_INVITATION = (
    "Select any number to see why it is what it is, and to adjust it. "
    "A tinted figure rolls when clicked."
)


def resolved(sheet: Sheet, selection: Selection) -> tuple[Row | None, list[Stat]]:
    """The selected row, and its numbers with the one picked first."""
    block = next((b for b in sheet.blocks(selection.tab) if b.id == selection.block), None)
    row = next((row for row in block.rows if row.id == selection.row), None) if block else None
    stats = row.stats() if row else [*block.stats] if block and not selection.row else []
    if picked := sheet.stats.get(selection.key):
        stats = [picked, *(stat for stat in stats if stat is not picked)]
    return row, stats


def reasons_block(stat: Stat) -> Block:
    rows = [
        Row(str(n), (Cell(source), Cell(amount)))
        for n, (source, amount) in enumerate(stat.reasons())
    ]
    if not stat.result:
        rows.append(
            Row(
                "total",
                (
                    Cell("Needed on the die" if stat.style == "{}+" else "In all", "total"),
                    Cell(stat.shown, "total"),
                ),
            )
        )
    rows += [
        Row(f"when.{n}", (Cell(when, "quiet"), Cell(signed(amount), "quiet")))
        for n, (when, amount) in enumerate(stat.situations)
        if amount
    ]
    return Block("reasons", f"Reasons for {stat.label}", rows)


class Explanation(QWidget):
    looked_up = Signal(str)
    """The citation of a table that the player wants to see."""

    def __init__(self) -> None:
        super().__init__()
        self.selection = Selection()
        self.heading, self.note = label("", "heading", wrap=True), label("", "quiet", wrap=True)
        self.reasons = BlockView(self)
        self.reasons.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.buttons, self.links = Buttons(5), Buttons(2)
        for text in (self.heading, self.note):
            text.setIndent(4)
        self.setLayout(
            column(self.heading, self.reasons, self.note, self.buttons, self.links, spacing=6)
        )

    def show_subject(self, subject: Subject) -> None:
        row, stats = resolved(subject.sheet, self.selection)
        stat = stats[0] if stats else None
        about = [text for text in (stat and stat.note, row and row.about) if text]
        if stat:
            self.heading.setText(shortened(f"Why {stat.label} is {stat.shown}", 90))
            self.reasons.show_block(subject, reasons_block(stat))
            self._fit()
        else:
            self.heading.setText(shortened(row.cells[0].text, 60) if row and about else "Why?")
        self.reasons.setVisible(bool(stat))
        self.note.setText(shortened(" ".join(about), 1500) or _INVITATION * (not stat))
        self.note.setVisible(bool(self.note.text()))
        actions = adjustment_actions(subject.sheet, stat) if stat else []
        self.buttons.offer(
            [
                (
                    shortened(titled(action, short=True), 30),
                    "small",
                    action.label,
                    partial(run, self, subject, action),
                )
                for action in actions
            ]
        )
        self.links.offer(
            [
                (shortened(text, 34), "link", "", call)
                for text, call in self._links(subject, row, stats)
            ]
        )

    def _links(
        self, subject: Subject, row: Row | None, stats: list[Stat]
    ) -> list[tuple[str, Callable[[], object]]]:
        links: list[tuple[str, Callable[[], object]]] = []
        cells = sorted(
            row.cells if row else (), key=lambda cell: not stats or cell.stat is not stats[0]
        )
        if roll := next(
            (c.action for c in cells if c.action and c.action.inputs and not c.action.asks), None
        ):
            links.append(("Roll with modifiers…", partial(run, self, subject, roll, True)))
        if cite := next((term.cite for stat in stats[:1] for term in stat.terms if term.cite), ""):
            links.append(("See the table", partial(self.looked_up.emit, cite)))
        return links + [
            (f"{other.label} {other.shown}", partial(self._turn_to, subject, other.key))
            for other in stats[1:]
        ]

    def _turn_to(self, subject: Subject, key: str) -> None:
        self.selection = self.selection._replace(key=key)
        self.show_subject(subject)

    def _fit(self) -> None:
        self.reasons.setFixedHeight(self.reasons.fit(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
