"""A character and a rulebook, while their sheet is being worked out."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from model.character import Character
from model.games.common.possessions import Possession, possessions_of
from model.modifier import Modifier
from model.rules.rulebook import Ability, Condition, Gear, Rulebook
from model.sheet.sheet import Sheet
from model.sheet.stat import Figures, Stat, Term, unless_zero


class Gift(NamedTuple):
    """An ability that the character has, and what gave it."""

    id: str
    ability: Ability
    owner: str


def _likeness(possession: Possession) -> tuple[str, str, str]:
    return possession.name, possession.item.base, possession.item.damage


class BaseHero:
    def __init__(self, character: Character, book: Rulebook) -> None:
        self.character = character
        self.book = book
        self.level = character.level
        self.race = book.races[character.race]
        self.character_class = book.classes[character.class_id]
        self.figures = Figures(character.overrides, book.changed_by)
        self.stat = self.figures.stat
        self.sheet = Sheet(character, book, self.figures.stats)
        self.sheet.problems += book.objections(character.race, character.class_id, character.scores)
        self.possessions = possessions_of(character.items, book.gear)
        self.worn = [
            possession
            for possession in self.possessions
            if possession.item.worn and possession.carried and possession.item.quantity
        ]
        self.conditions: Sequence[Condition] = [
            book.conditions[effect.condition]
            for effect in character.effects
            if effect.condition in book.conditions
        ]
        self.gifts: list[Gift] = []
        self._gather_modifiers()

    def _gather_modifiers(self) -> None:
        modify = self.figures.modify
        for name, modifiers in self.book.house_modifiers.items():
            modify(modifiers, name)
        modify(self.character.adjustments, "", "player")
        for possession in self.worn:
            if not possession.works_when_used:
                modify(possession.modifiers, possession.name, "item")
        for effect in self.character.effects:
            modify(effect.modifiers, effect.name, "passing")
        for condition in self.conditions:
            modify(condition.modifiers, condition.name, "passing")

    def grant(self, abilities: dict[str, Ability], owner: str, fallen: bool = False) -> None:
        """Gives whichever of these abilities the character has reached and not forfeited."""
        for key, ability in abilities.items():
            if ability.level <= self.level and not (ability.granted and fallen):
                self.gifts.append(Gift(key, ability, owner))
                self.figures.modify(ability.modifiers, owner)

    def passing(self, key: str, amount: int, why: str) -> None:
        """Moves a stat yet to be made. As a plain term, an override would swallow it."""
        if amount:
            # Unvalidated, since it is never saved and may lie past the bounds of what is.
            modifier = Modifier.model_construct(target=key, add=amount)
            self.figures.modify([modifier], why, "passing")

    def score(self, key: str) -> Stat:
        return self.sheet.stats[f"score.{key}"]

    def add_score(self, key: str, *terms: Term | None) -> Stat:
        rolled = Term(self.character.scores[key], "As rolled")
        make = partial(self.stat, f"score.{key}", self.book.scores[key], rolled, *terms)
        if (stat := make()).value >= 0:
            return stat
        # The floor is as passing as the loss, so that the score before magic stays as it was.
        self.passing(stat.key, -stat.value, "At least 0")
        return make()

    def racial(self, amount: int, field: str) -> Term | None:
        return unless_zero(amount, self.race.name, f"races.{self.character.race}.{field}")

    def objection(self, gear: Gear) -> str:
        """Why this character shouldn't wear or wield something."""
        return ""

    def armaments(self) -> list[Possession]:
        """Whatever is in use, then the other weapons carried. Spares need no line of their own."""
        found = [*self.worn]
        seen = {_likeness(possession) for possession in found}
        for possession in self.possessions:
            if (
                possession.kind == "weapon"
                and possession.carried
                and possession.item.quantity
                and _likeness(possession) not in seen
            ):
                seen.add(_likeness(possession))
                found.append(possession)
        return found

    def attack_key(self, way: str, possession: Possession, family: str = "") -> str:
        """The end of the keys of a weapon's line. A rule for longswords reaches every one."""
        for kind in filter(
            None, dict.fromkeys((possession.item.base, possession.gear.like, family))
        ):
            for roll in ("hit", "damage"):
                self.figures.inherit(f"{roll}.{way}.{possession.item.id}", f"{roll}.{way}.{kind}")
        return f"{way}.{possession.item.id}"

    def best_worn(self, kind: str) -> Possession | None:
        """Only one suit of armor and one shield count at a time."""
        worn = [possession for possession in self.worn if possession.kind == kind]
        return max(
            worn,
            key=lambda possession: possession.gear.protection() + possession.item.magic,
            default=None,
        )
