"""No number depends on the clock or the log, so a quiet round or a roll need derive no sheet."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from model.character import Character
from model.sheet.sheet import Sheet

_KEPT = ("book", "stats", "health", "afflictions")
_DERIVED = {field.name for field in fields(Sheet)} - {"character", *_KEPT}


def standing_of(character: Character) -> object:
    """All that its numbers depend on."""
    return vars(character) | {"log": (), "clock": 0}


class Postponed(Sheet):
    """Has the numbers of the sheet before. The rest is derived when any of it is first wanted."""

    def __init__(
        self, before: Sheet, character: Character, derive: Callable[[Character], Sheet]
    ) -> None:
        vars(self).update({name: getattr(before, name) for name in _KEPT})
        self.character, self._derive = character, derive

    # Not __getattr__, which a field's default would get in ahead of.
    def __getattribute__(self, name: str) -> Any:
        if name in _DERIVED and name not in vars(self):
            vars(self).update(vars(self._derive(self.character)))
        return super().__getattribute__(name)
