"""An OnceWas character, while their sheet is being worked out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from model.character import Character
from model.games.common.hero import BaseHero
from model.games.common.possessions import Possession
from model.games.oncewas import entries
from model.games.oncewas.rules import Rules
from model.rules.rulebook import Gear, row_at
from model.sheet.stat import Stat, Term

T = TypeVar("T")


class Part(NamedTuple):
    """One class of a combination, or a character's only one."""

    id: str
    entry: entries.CharacterClass
    level: int

    def row(self, table: Mapping[int, T], name: str) -> tuple[T, str, str]:
        """The level's row of a table, with the source and citation for a term."""
        row, cite = row_at(table, self.level, f"classes.{self.id}.{name}")
        return row, f"{self.entry.name} table, level {self.level}", cite

    def term(self, column: Callable[[entries.LevelRow], int]) -> Term:
        row, source, cite = self.row(self.entry.levels, "levels")
        return Term(column(row), source, cite)


def figures_of(possession: Possession) -> entries.Gear:
    return possession.gear if isinstance(possession.gear, entries.Gear) else entries.Gear(name="")


class Hero(BaseHero):
    book: Rules
    race: entries.Race
    character_class: entries.CharacterClass
    conditions: Sequence[entries.Condition]

    def __init__(self, character: Character, book: Rules) -> None:
        super().__init__(character, book)
        parts = book.parts(character.class_id)
        self.parts = [Part(key, entry, self.level) for key, entry in parts.items()]
        self.fallen = character.fallen and any(entry.can_fall for entry in parts.values())
        self.armor, self.shield = self.best_worn("armor"), self.best_worn("shield")
        self.wielded = [possession for possession in self.worn if possession.kind == "weapon"]
        self.two_weapons = sum(not figures_of(possession).shoots for possession in self.wielded) > 1
        self.hit_die = min(
            self.character_class.hit_die, self.race.largest_hit_die or self.character_class.hit_die
        )
        self.feats: list[str] = []
        self.proficient: list[str] | None = None
        """None while proficiencies remain to be chosen, when every weapon counts."""
        self.specialty = ""
        self.enemy: tuple[str, int] | None = None
        self.grant(self.race.abilities, self.race.name, self.fallen)
        for entry in parts.values():
            # A combination has limits of its own.
            own = {
                k: v
                for k, v in entry.abilities.items()
                if not (self.character_class.combines and k == "limits")
            }
            self.grant(own, entry.name, self.fallen)
        if self.character_class.combines:
            self.grant(self.character_class.abilities, self.character_class.name, self.fallen)

    def having(self, feature: Callable[[entries.CharacterClass], object]) -> Part | None:
        return next((part for part in self.parts if feature(part.entry)), None)

    def best(self, column: Callable[[entries.LevelRow], int]) -> Term:
        return max(part.term(column) for part in self.parts)

    def earned(self, key: str, label: str, column: Callable[[entries.LevelRow], int]) -> Stat:
        """A column of gains, summed up to the character's level."""

        def total(part: Part) -> Term:
            rows = part.entry.levels.items()
            gains = sum(column(row) for level, row in rows if level <= self.level)
            return part.term(column)._replace(amount=gains)

        return self.stat(key, label, max(map(total, self.parts)), lowest=0)

    def bonus(self, score: str) -> Term:
        stats = self.sheet.stats
        stat = stats[f"score.{score}"]
        return Term(
            stats[f"bonus.{score}"].value,
            f"{stat.label} {stat.value}",
            stats[f"bonus.{score}"].terms[0].cite,
        )

    def chosen_feats(self) -> Iterator[entries.Feat]:
        return (self.book.feats[key] for key in self.feats if key in self.book.feats)

    def objection(self, gear: Gear) -> str:
        if not isinstance(gear, entries.Gear):
            return ""
        if gear.kind in ("armor", "shield"):
            grade = "shield" if gear.kind == "shield" else gear.grade
            allowed = [
                self.book.gear.get(key) for feat in self.chosen_feats() for key in feat.armor
            ]
            if grade not in self.character_class.armor and gear not in allowed:
                return f"{gear.name} isn't allowed to the {self.character_class.name} class."
        if gear.kind == "weapon":
            permitted = self.character_class.weapons and (
                *self.character_class.weapons,
                *self.extra_weapons(),
            )
            if permitted and self.family(gear) not in permitted:
                return f"{gear.name} isn't allowed to the {self.character_class.name} class."
            return self.too_large(gear)
        return ""

    def too_large(self, gear: entries.Gear) -> str:
        if self.family(gear) in self.race.barred_weapons or (self.race.small and gear.size == "L"):
            return f"{gear.name} is too large for the {self.race.name} race."
        return ""

    def family(self, gear: entries.Gear) -> str:
        """The weapon whose proficiency covers it, or the ammunition that it serves as."""
        return gear.family or gear.like or self.book.gear_ids.get(gear.name, "")

    def extra_weapons(self) -> list[str]:
        """Proficiencies outside the class's list that a feat has opened."""
        opened = sum(feat.any_weapon for feat in self.chosen_feats())
        picks = self.character.picks.get("proficiency", ())
        return [key for key in picks if key and key not in self.character_class.weapons][:opened]
