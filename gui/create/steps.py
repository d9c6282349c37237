"""The pages of the guided way to make a character."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWizardPage

from gui.create.draft import Draft
from gui.forms.acting import attempt, run, titled
from gui.forms.committing import commit
from gui.forms.form import Form
from gui.forms.picker import OptionList
from gui.sheet.page import Page
from gui.state.document import Subject
from gui.widgets.basics import (
    Part,
    clear,
    column,
    framed,
    label,
    looking,
    named,
    push,
    row,
    scrolling,
)
from gui.widgets.flow import Buttons
from model import creation
from model.character import Character
from model.dice import RandomDice
from model.errors import RollbookError
from model.games.catalog import derive
from model.games.common.identity import class_options, race_options
from model.perform import perform
from model.sheet.blocks import Block


class Step(QWizardPage):
    """Shows the draft afresh each time that it is reached, so going back loses nothing."""

    def __init__(self, draft: Draft, title: str, about: str = "") -> None:
        super().__init__()
        self.draft = draft
        self.about = label(about, "quiet", wrap=True)
        self.body = column()
        layout = column(label(title, "title"), self.about, self.body, spacing=8, margin=6)
        layout.setStretchFactor(self.body, 1)
        self.setLayout(layout)

    def add(self, *parts: Part) -> None:
        self.body.addLayout(column(*parts))

    def wanted(self) -> bool:
        return True

    def enter(self) -> None:
        """Called whenever the page comes into view."""

    def become(self, character: Character) -> None:
        self.draft.become(derive(character))


class ScoresStep(Step):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Scores")
        self.edits: dict[str, QLineEdit] = {}
        self._grid = QGridLayout()
        self.add(self._grid, row(push("Roll again", self._roll), None), None)

    def enter(self) -> None:
        book = self.draft.sheet.book
        self.about.setText(
            f"Rolled for you: {creation.rolling_text(book.rolling)}. "
            "Swap them with the arrows, or type what your own dice show."
        )
        clear(self._grid)
        self.edits = {}
        for line, (key, name) in enumerate(book.scores.items()):
            edit = self.edits[key] = looking(named(QLineEdit(maxLength=3), name), "score")
            edit.setAlignment(Qt.AlignmentFlag.AlignCenter)
            edit.setFixedWidth(72)
            edit.textEdited.connect(partial(self._type, key))
            self._grid.addWidget(label(name, "strong"), line, 0)
            self._grid.addWidget(edit, line, 1)
            for place, (arrow, by) in enumerate((("↑", -1), ("↓", 1)), 2):
                button = push(arrow, partial(self._swap, line, by))
                button.setAccessibleName(
                    f"Swap {name} with the score {'above' if by < 0 else 'below'}"
                )
                self._grid.addWidget(button, line, place)
            wanting = [
                entry.name for entry in book.classes.values() if entry.minimums.get(key, 0) >= 9
            ]
            self._grid.addWidget(
                label(f"Matters to: {', '.join(wanting)}" * bool(wanting), "quiet", wrap=True),
                line,
                4,
            )
        self._grid.setColumnStretch(4, 1)
        self._grid.setVerticalSpacing(16)
        self._show()

    def _show(self) -> None:
        for key, edit in self.edits.items():
            edit.setText(str(self.draft.record.scores[key]))

    def _store(self, key: str) -> None:
        sheet = self.draft.sheet
        commit(
            self, self.draft, sheet, sheet.action(f"score.{key}"), {"value": self.edits[key].text()}
        )

    def _type(self, key: str, text: str) -> None:
        if text:
            attempt(self, partial(self._store, key))

    def _swap(self, line: int, by: int) -> None:
        keys, scores = [*self.edits], self.draft.record.scores
        one, other = keys[line], keys[(line + by) % len(keys)]
        self.become(
            self.draft.record.changed(scores=scores | {one: scores[other], other: scores[one]})
        )
        self._show()

    def _roll(self) -> None:
        self.become(
            self.draft.record.changed(
                scores=creation.rolled_scores(self.draft.sheet.book, RandomDice())
            )
        )
        self._show()

    def validatePage(self) -> bool:
        return all(attempt(self, partial(self._store, key)) for key in self.edits)


class CallingStep(Step):
    def __init__(self, draft: Draft) -> None:
        super().__init__(
            draft,
            "Race and class",
            "One that is out of reach says why. You can take it all the same: "
            "the referee has the last word.",
        )
        self.races, self.classes = OptionList("Race"), OptionList("Class")
        self.place = push("Put my best scores where this class wants them", self._place)
        self._showing = False
        self.add(row(self.races, self.classes), row(self.place, None))
        self.races.selectionModel().currentChanged.connect(
            partial(self._choose, "race", self.races)
        )
        self.classes.selectionModel().currentChanged.connect(
            partial(self._choose, "class_id", self.classes)
        )

    def enter(self, but: OptionList | None = None) -> None:
        character, book = self.draft.record, self.draft.sheet.book
        self._showing = True
        if but is not self.races:
            self.races.show_options(
                race_options(book, character.class_id, character.scores), character.race
            )
        if but is not self.classes:
            self.classes.show_options(
                class_options(book, character.race, character.scores), character.class_id
            )
        self._showing = False
        self.place.setVisible(not book.rolling.in_order)

    def _choose(self, field: str, source: OptionList, *_: object) -> None:
        if not self._showing and (option := source.current()):
            self.become(self.draft.record.changed(**{field: option.value}))
            self.enter(but=source)

    def _place(self) -> None:
        character = self.draft.record
        self.become(
            character.changed(
                scores=creation.placed(
                    self.draft.sheet.book, character.class_id, [*character.scores.values()]
                )
            )
        )
        self.enter()


class DetailsStep(Step):
    _FIELDS = ("name", "sex", "alignment", "party", "level")

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "Details", "All of these can be changed on the sheet later.")
        self._holder = column()
        self.add(self._holder, row(push("Suggest a name", self._suggest), None), None)

    def enter(self) -> None:
        commands = self.draft.sheet.commands
        clear(self._holder)
        self.form = Form(
            [commands[key].inputs[0]._replace(key=key) for key in self._FIELDS if key in commands]
        )
        self.form.changed.connect(self._preview)
        self._holder.addWidget(self.form)
        self.form.setFocus()

    def _store(self) -> None:
        sheet = self.draft.sheet
        for key, answer in self.form.answers().items():
            sheet = perform(sheet, sheet.commands[key], {"value": answer})
        character = sheet.character
        self.become(character.changed(xp=sheet.book.xp_for(character.class_id, character.level)))

    def _preview(self) -> None:
        try:
            self._store()
        except RollbookError:
            return  # Half typed. It is named if the page is left like that.

    def _suggest(self) -> None:
        if isinstance(field := self.form.fields["name"], QLineEdit):
            field.setText(
                creation.random_name(self.draft.sheet.book, self.draft.record.sex, Random())
            )

    def validatePage(self) -> bool:
        return attempt(self, self._store)


class SheetStep(Step):
    """One of the sheet's own tabs, with a button for each choice that is left on it."""

    def __init__(
        self,
        draft: Draft,
        title: str,
        about: str,
        tab: str,
        shortcut: tuple[str, Callable[[Subject], Character]],
        wanted: Callable[[Block], bool] = bool,
    ) -> None:
        super().__init__(draft, title, about)
        self._tab, self._shortcut, self._wanted = tab, shortcut, wanted
        self.buttons, self.page = Buttons(), Page(tab, wanted)
        self.add(self.buttons, scrolling(framed(column(self.page, None))))
        draft.changed.connect(self._refresh)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(draft.undo)

    def wanted(self) -> bool:
        """Only if there is something on it to do."""
        blocks = [*filter(self._wanted, self.draft.sheet.blocks(self._tab))]
        editable = any(cell.action for block in blocks for row in block.rows for cell in row.cells)
        return editable or any(self._tab != "advancement" and block.actions for block in blocks)

    def enter(self) -> None:
        choices = [choice for choice in self.draft.sheet.choices if choice.tab == self._tab]
        (text, edit), draft = self._shortcut, self.draft
        self.buttons.offer(
            [
                (text, "offer", "", lambda: draft.apply(derive(edit(draft)), text)),
                *(
                    (
                        titled(choice.action),
                        "notice",
                        choice.text,
                        partial(run, self, self.draft, choice.action),
                    )
                    for choice in choices
                ),
                *[("↺ Undo", "small", "", draft.undo)] * bool(draft.earlier),
            ]
        )
        self.page.show_subject(self.draft)

    def _refresh(self) -> None:
        if self.isVisible():
            self.enter()
