"""The character so far, beside a step of their making."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from gui.sheet.block_view import BlockView
from gui.state.document import Subject
from gui.widgets import theme
from gui.widgets.basics import column, framed, label, looking, scrolling, shortened
from model.sheet.blocks import Block, Cell, Row
from model.sheet.compare import changed_values
from model.sheet.output import byline
from model.sheet.sheet import Sheet

_MOST_CHANGES = 6


class Preview(QFrame):
    def __init__(self) -> None:
        super().__init__()
        looking(self, "card").setFixedWidth(theme.px(270))
        self._last: Sheet | None = None
        self.name, self.byline = label("", "strong", wrap=True), label("", "quiet", wrap=True)
        self.numbers = BlockView(self)
        self.changes, self.problems = label("", "quiet", wrap=True), label("", "error", wrap=True)
        for text in (self.name, self.byline, self.changes, self.problems):
            text.setIndent(4)
        parts = column(
            self.name,
            self.byline,
            self.problems,
            self.numbers,
            self.changes,
            None,
            spacing=4,
            margin=8,
        )
        self.setLayout(column(scrolling(framed(parts, "bare"), "bare"), margin=2))

    def show_subject(self, subject: Subject) -> None:
        sheet = subject.sheet
        self.name.setText(shortened(sheet.character.display_name, 60))
        scores = (
            f"{key.upper()}\u00a0{sheet.stats[f'score.{key}'].shown}" for key in sheet.book.scores
        )
        self.byline.setText(f"{byline(sheet)}\n{'  '.join(scores)}")
        saves = [stat for key, stat in sheet.stats.items() if key.startswith("save.")]
        named = [
            (sheet.health.maximum.label, sheet.health.maximum),
            *((tile.label, tile.stat) for tile in sheet.tiles),
        ]
        named += [(stat.label, stat) for stat in saves]
        rows = [Row(stat.key, (Cell(name), Cell(stat.shown, "number"))) for name, stat in named]
        self.numbers.show_block(subject, Block("preview", "The character so far", rows))
        self.problems.setText("\n".join(f"⚠ {problem}" for problem in sheet.problems))
        self.problems.setVisible(bool(sheet.problems))
        if self._last and self._last.character.game == sheet.character.game:
            found = [f"{change}" for change in changed_values(self._last, sheet)]
            lines = ["Just changed:", *found[:_MOST_CHANGES]] if found else []
            if len(found) > _MOST_CHANGES:
                lines.append(f"and {len(found) - _MOST_CHANGES} more")
            self.changes.setText("\n".join(lines))
        else:
            self.changes.clear()
        self._last = sheet
        self._fit()

    def _fit(self) -> None:
        self.numbers.setFixedHeight(self.numbers.fit(self.width() - 32))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
