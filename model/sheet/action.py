"""How a game takes input. Buttons, forms, the wizard and the quick line all render these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import NamedTuple

from model import limits
from model.character import Character, LogEntry, Tone
from model.dice import Dice
from model.rules.rulebook import Rulebook
from model.sheet.inputs import Answer, Input


@dataclass(slots=True)
class Act:
    """All that an edit may depend on."""

    character: Character
    book: Rulebook
    answers: Mapping[str, Answer]
    dice: Dice
    now: datetime

    def text(self, key: str) -> str:
        answer = self.answers.get(key)
        return "" if answer is None else str(answer)

    def decimal(self, key: str) -> float:
        return float(self.answers.get(key) or 0)

    def number(self, key: str) -> int:
        return int(self.answers.get(key) or 0)

    def flag(self, key: str) -> bool:
        return bool(self.answers.get(key))

    def given(self, key: str) -> bool:
        return self.answers.get(key) is not None

    def roll(self, sides: int, why: str) -> int:
        return self.dice.roll(1, sides, why)[0]

    def logged(
        self, title: str, detail: str = "", figure: str = "", tone: Tone = "", /, **changes: object
    ) -> Character:
        """The character with these changes, and a line about them in the log."""
        entry = LogEntry(
            at=self.now,
            title=title[: limits.LINE],
            detail=detail[: limits.LINE],
            figure=figure,
            tone=tone,
        )
        log = (*self.character.log[1 - limits.LOG :], entry)
        return self.character.changed(log=log, **changes)


Edit = Callable[[Act], Character]


@dataclass(slots=True)
class Action:
    id: str
    label: str
    """Also the name that it undoes under."""
    edit: Edit
    inputs: Sequence[Input] = ()
    unavailable: str = ""
    """Why it can't be done now."""
    asks: bool = True
    """False where the defaults serve, and the inputs wait one step away."""
    words: Sequence[str] = ()
    """Short ways to say it on the quick line."""
    button: str = ""
    """A shorter label for where the context is plain."""
    about: str = ""
    menu: str = ""
    """The menu that lists it: `character` or `table`."""
    previews: bool = False
    """Its form shows what will change, and new choices are asked for afterwards."""
    repeats: bool = False
    """Its form stays open for another go, as a shop does."""
    settles: bool = False
    """Its edit has itself allowed for any change of the maximum health."""


class Choice(NamedTuple):
    """Something left to choose."""

    text: str
    tab: str
    action: Action
    fill: Callable[[Character, Random], Character]
    """Makes the choice at random."""
