"""What a typed line means for several members at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from model.quick_line import Meaning, meanings
from model.sheet.action import Action
from model.sheet.sheet import Sheet

_WOUNDS = ("damage", "heal")


class Way(Enum):
    EACH = auto()
    ONCE = auto()
    """One roll, and no one's in particular."""
    SHARED = auto()
    """Experience, to be divided."""


class Reading(NamedTuple):
    way: Way
    meaning: Meaning
    action_ids: list[str]
    """Each does the first of these that they have."""
    places: list[int]
    """Of those to whom the line means this."""


def readings(sheets: Sequence[Sheet], text: str, selected: bool, most: int) -> Iterator[Reading]:
    """Each reads the line, and it is done by those to whom it means the same."""
    readers: dict[str, list[tuple[int, Meaning]]] = defaultdict(list)
    for place, sheet in enumerate(sheets):
        found = meanings(sheet, text)[:most]
        # A bare −5 is likelier to be a member left unselected than a wound for all.
        if not selected and any(each.action.id in _WOUNDS for each in found[:1]):
            return
        for meaning in found:
            readers[meaning.label].append((place, meaning))
    for alike in readers.values():
        first = alike[0][1]
        way = _way_of(first.action, selected)
        if way is Way.SHARED or (way and first.complete):
            ids = [*dict.fromkeys(meaning.action.id for _, meaning in alike)]
            yield Reading(way, first, ids, [place for place, _ in alike])


def _way_of(action: Action, selected: bool) -> Way | None:
    if action.id in _WOUNDS:
        return Way.EACH if selected else None
    # Initiative is a move of the fight, which keeps the order.
    own = {"award": Way.SHARED, "dice": Way.ONCE, "roll.initiative": None}
    shared = action.menu == "table" or action.id.startswith("roll.")
    return own.get(action.id, Way.EACH if shared else None)
