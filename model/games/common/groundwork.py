"""The part of a hero that outlasts wounds and the clock."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple, Protocol, TypeVar

from model.games.common.hit_dice import HitDice
from model.rules.entries import Ability, Condition
from model.sheet.figures import Figures
from model.sheet.stat import Stat

T = TypeVar("T")
AnyHero = TypeVar("AnyHero", bound="Keeping")
IN_PLAY = (
    *("damage", "stabilized", "dead", "clock", "used", "prepared"),
    *("items", "coins", "followers", "xp", "awards", "notes", "journal", "log"),
)
"""The fields that no groundwork reads, but for the items that are worn or have modifiers."""


class Gift(NamedTuple):
    """An ability that the character has, and what gave it."""

    id: str
    ability: Ability
    owner: str


class Groundwork(NamedTuple):
    """What the phases before health come to. Wounds, the clock and the purse leave it as it is."""

    gifts: list[Gift]
    figures: Figures
    conditions: Sequence[Condition]
    hit_dice: HitDice
    maximum: Stat


class Keeping(Protocol):
    kept: dict[object, Any]


def per_groundwork(work: Callable[[AnyHero], T]) -> Callable[[AnyHero], T]:
    """Keeps a result that follows from what the groundwork does, and doesn't hold the hero."""

    @wraps(work)
    def kept(hero: AnyHero) -> T:
        if work not in hero.kept:
            hero.kept[work] = work(hero)
        result: T = hero.kept[work]
        return result

    return kept
