"""Keeps what is slow to read off a sheet, through rounds and rolls that leave it as it was."""

from collections.abc import Callable
from typing import Generic, TypeVar
from uuid import UUID

from model.sheet.postponed import standing_of
from model.sheet.sheet import Sheet

T = TypeVar("T")
_MOST_KEPT = 64


class Remembered(Generic[T]):
    """A function of a sheet on which neither the log nor the clock bears."""

    def __init__(self, read: Callable[[Sheet], T]) -> None:
        self._read = read
        self._kept: dict[UUID, tuple[object, T]] = {}

    def __call__(self, sheet: Sheet) -> T:
        character = sheet.character
        state = standing_of(character)
        kept = self._kept.pop(character.id, None)
        if not kept or kept[0] != state:
            kept = state, self._read(sheet)
        if len(self._kept) >= _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        self._kept[character.id] = kept
        return kept[1]
