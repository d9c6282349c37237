"""The two short ways to make a character: at random, and from a paper sheet."""

from collections.abc import Callable
from random import Random

from PySide6.QtWidgets import QWidget

from gui.forms.form import Combo, Form
from gui.library.rules_choice import RulesChoice
from gui.state.workspace import Workspace
from gui.widgets.basics import clear, column, label, row
from gui.widgets.dialogs import Dialog
from model import limits
from model.character import Character
from model.creation import blank_character, random_character
from model.exchange.roster_row import character_from_cells
from model.games.catalog import GAMES, derive, rulebook
from model.games.common.identity import SEXES
from model.games.common.purse import in_coins, price_input, typed_price
from model.perform import Answers, read_answers
from model.rules.rulebook import Rulebook, names_of
from model.sheet.inputs import Answer, Input, Option, choice


class _Maker(Dialog):
    """Forms side by side, which follow the game that is chosen above them."""

    TITLE = ABOUT = ""

    def __init__(
        self, parent: QWidget, workspace: Workspace, game: str, made: Callable[[Character], object]
    ) -> None:
        super().__init__(parent, self.TITLE, self.ABOUT)
        self._made = made
        self.games = Combo("Game", [Option(key, name) for key, name in GAMES.items()], game)
        self.rules = RulesChoice(workspace)
        self.forms: list[Form] = []
        self._holder = row(spacing=20)
        top = row(label("Game", "quiet"), self.games, self.rules, spacing=12)
        top.setStretchFactor(self.rules, 1)
        self.add(top, self._holder)
        self.add_button("Cancel", self.reject)
        self.add_button("Make", self._submit, default=True)
        self.games.currentIndexChanged.connect(self._change_game)
        self.rules.changed.connect(self._rebuild)
        self._change_game()
        self.forms[0].setFocus()

    def inputs(self, book: Rulebook) -> list[list[Input]]:
        raise NotImplementedError

    def character(self, book: Rulebook, answers: Answers) -> Character:
        raise NotImplementedError

    def _book(self) -> Rulebook:
        return rulebook(self.games.value(), self.rules.chosen())

    def _typed(self) -> dict[str, Answer]:
        return {key: answer for form in self.forms for key, answer in form.answers().items()}

    def _change_game(self) -> None:
        self.rules.offer_for(self.games.value())
        self._rebuild()

    def _rebuild(self) -> None:
        typed = self._typed()
        clear(self._holder)
        self.forms = [Form(inputs, typed, lists=False) for inputs in self.inputs(self._book())]
        previous: QWidget = self.rules.combo
        for form in self.forms:
            holder = QWidget()
            holder.setLayout(column(form, None))
            self._holder.addWidget(holder, 1)
            for field in form.fields.values():
                self.setTabOrder(previous, field)
                previous = field

    def _submit(self) -> None:
        book = self._book()
        answers = read_answers(
            [ask for inputs in self.inputs(book) for ask in inputs], self._typed()
        )
        self._made(self.character(book, answers))
        self.accept()


def _callings(book: Rulebook, anything: bool) -> list[Input]:
    extra = {"": "Any"} if anything else {}
    return [
        choice("race", "Race", extra | names_of(book.races)),
        choice("class", "Class", extra | names_of(book.classes)),
        Input("level", "Level", "number", 1, lowest=1, highest=book.highest_level),
    ]


class RandomDialog(_Maker):
    TITLE = "Random character"
    ABOUT = "Legal, named and equipped, with every choice made."

    def inputs(self, book: Rulebook) -> list[list[Input]]:
        return [_callings(book, anything=True)]

    def character(self, book: Rulebook, answers: Answers) -> Character:
        race, class_id = (str(answers[key] or "") for key in ("race", "class"))
        return random_character(
            self.games.value(),
            Random(),
            race,
            class_id,
            int(answers["level"] or 1),
            self.rules.chosen(),
        )


class PaperDialog(_Maker):
    TITLE = "Copy from paper"
    ABOUT = "Type what the sheet says. Old hit dice aren't needed, and the rest is worked out."

    def inputs(self, book: Rulebook) -> list[list[Input]]:
        who = [Input("name", "Name"), *_callings(book, anything=False), choice("sex", "Sex", SEXES)]
        who += [choice("alignment", "Alignment", {"": "Unset"} | book.alignments)] * bool(
            book.alignments
        )
        scores = [
            Input(key, name, "number", lowest=0, highest=limits.SCORE, hint="As rolled")
            for key, name in book.scores.items()
        ]
        health = derive(blank_character(self.games.value())).health.maximum
        rest = [
            Input("hp", health.label, "number", lowest=1, optional=True, hint="When unhurt"),
            Input("xp", "Experience", "number", lowest=0, optional=True),
            Input("wearing", "Armor, weapons", optional=True, hint="Chain + Shield"),
            price_input(book, "Money"),
            Input("party", "Party", optional=True),
            Input("notes", "Notes", optional=True),
        ]
        return [who, scores, rest]

    def character(self, book: Rulebook, answers: Answers) -> Character:
        game = self.games.value()
        cells = {key: str(answer) for key, answer in answers.items() if answer is not None}
        character = character_from_cells(cells | {"game": game}, {game: self.rules.chosen()}, [])
        return character.changed(
            coins=in_coins(book, typed_price(book, float(answers["price"] or 0)))
        )
