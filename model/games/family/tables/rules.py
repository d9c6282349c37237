"""The tables that every game of the family has, and the checks that they agree."""

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import ClassVar, Self

from pydantic import Field, field_validator, model_validator

from model.basics.record import Count, Level, Name, Weight
from model.games.family.tables import combat_entries, downtime_entries, entries
from model.records.use import Names
from model.rules.checks import check_known, check_row
from model.rules.entries import Gear, ListedSpell
from model.rules.ladders import Ladder, row_at
from model.rules.rulebook import GameState, Rulebook

_HEADING = ("range", "duration", "reversible")


class FamilyRules(Rulebook):
    STATE: ClassVar[type[GameState]] = entries.FamilyState

    races: Mapping[str, entries.Race]
    classes: Mapping[str, entries.CharacterClass]
    gear: Mapping[str, entries.Gear]
    conditions: Mapping[str, entries.Condition]
    spells: dict[str, dict[str, ListedSpell]]
    inherent_spells: dict[str, ListedSpell] = {}
    """These spells work differently for a class that has them inherently."""
    languages: dict[str, entries.Language]
    save_situations: dict[str, entries.SaveSituation]
    undead: dict[str, entries.Undead]
    ability_bonus: Ladder[entries.Bonus]
    bonus_spells: Ladder[entries.Slots] | None = None
    light_spells: tuple[Name, ...] = ()
    """These are the names of house-rule spells that give light."""
    monster_xp: Ladder[entries.MonsterWorth]
    monster_xp_beyond: entries.MonsterWorth
    combat: entries.Combat
    circumstances: dict[str, combat_entries.Circumstance] = {}
    blows: dict[str, combat_entries.Blow] = {}
    flasks: dict[str, combat_entries.Flask] = {}
    weapon_tags: dict[str, Names] = {}
    reloading: dict[str, Count] = {}
    restrictions: combat_entries.Restrictions = Field(default_factory=combat_entries.Restrictions)
    drain: entries.Drain
    ability_rolls: Ladder[entries.AbilityRoll]
    slow_poison: entries.SlowPoison | None = None
    from_memory: bool = False
    research: downtime_entries.Research
    temple: downtime_entries.Temple | None = None
    small_armor: Weight
    """The share of its listed weight that a small race's armor has."""
    reversed_when_prepared: bool = False
    """A spell is reversed as it is prepared, rather than as it is cast."""
    full_first_hit_die: bool = False
    last_hit_die: Level
    retainers: Count

    @field_validator("spells")
    @classmethod
    def _share_headings(
        cls, lists: dict[str, dict[str, ListedSpell]]
    ) -> dict[str, dict[str, ListedSpell]]:
        """Gives a row with no range or duration those of the same spell in an earlier list."""
        first: dict[str, ListedSpell] = {}
        for rows in lists.values():
            for key, row in rows.items():
                earlier = first.setdefault(key, row)
                if earlier is not row and not (row.range or row.duration):
                    shared = {name: getattr(earlier, name) for name in _HEADING}
                    rows[key] = row.changed(**shared)
        return lists

    @model_validator(mode="after")
    def _family_tables_agree(self) -> Self:
        check_known(("str", "int", "wis", "dex", "con", "cha"), self.scores, "scores")
        for key, race in self.races.items():
            check_known(race.saves, self.saves, f"races.{key}.saves")
            check_known(race.languages, self.languages, f"races.{key}.languages")
            check_known(race.barred_weapons, self.gear, f"races.{key}.barred_weapons")
        for key, entry in self.classes.items():
            self._check_class(entry, f"classes.{key}")
        if self.temple:
            check_known([self.temple.list], self.spells, "temple.list", "temple")
        situations = self.save_situations.values()
        check_known((row.score for row in situations), self.scores, "save_situations")
        check_known(filter(None, (gear.shoots for gear in self.gear.values())), self.gear, "gear")
        return self

    def _check_class(self, entry: entries.CharacterClass, where: str) -> None:
        single = [key for key, other in self.classes.items() if not other.combines]
        check_known(entry.combines, single, f"{where}.combines")
        check_known(entry.weapons, self.gear, f"{where}.weapons")
        check_known(entry.languages, self.languages, f"{where}.languages")
        if not entry.combines and not (entry.levels and entry.saves):
            raise ValueError(f"{where}: needs levels and saves, or a class to be like")
        for (_, lower), (level, row) in pairwise(sorted(entry.levels.items())):
            if row.xp <= lower.xp:
                raise ValueError(f"{where}.levels.{level}.xp: must be more than the level before")
        if entry.casting:
            check_known([entry.casting.list], self.spells, f"{where}.casting.list")
            check_known([entry.casting.score], self.scores, f"{where}.casting.score")
            listed = self.spells[entry.casting.list]
            check_known(entry.casting.by_heart, listed, f"{where}.casting.by_heart")
            if not entry.slots:
                raise ValueError(f"{where}.slots: a class that casts needs this table")
        for name, columns in (("saves", self.saves), ("turning", self.undead)):
            for level, row in getattr(entry, name).items():
                check_row(row, columns, f"{where}.{name}.{level}")

    @cached_property
    def gear_ids(self) -> dict[str, str]:
        return {gear.name: key for key, gear in reversed([*self.gear.items()])}

    def parts(self, class_id: str) -> tuple[str, ...]:
        """Returns the ids of a combination's classes, or else the id of the class itself."""
        return self.classes[class_id].combines or (class_id,)

    def hands_for(self, gear: Gear, race_id: str) -> int:
        if not isinstance(gear, entries.Gear):
            return 1
        awkward = self.races[race_id].small or gear.shoots
        return 2 if gear.size == "L" or (gear.size == "M" and awkward) else 1

    def armor_share(self, race_id: str) -> float:
        return self.small_armor if self.races[race_id].carries_little else 1

    def saves_at(self, class_id: str, level: int) -> Mapping[str, int]:
        """A combination class has the best of each of its classes' saves."""
        if class_id not in self.classes or not level:
            return self.encounters.normal_man
        rows = [row_at(self.classes[key].saves, level)[0] for key in self.parts(class_id)]
        return {save: min(row[save] for row in rows) for save in rows[0]}

    def attack_at(self, class_id: str, level: int) -> int:
        """A combination class has the best of its classes' bonuses."""
        parts = self.parts(class_id) if class_id in self.classes else ()
        tables = filter(None, (self.classes[key].levels for key in parts))
        return max((row_at(it, level)[0].attack for it in tables), default=0)

    def spell_rows(self) -> Mapping[str, Mapping[str, ListedSpell]]:
        return self.spells

    def gives_light(self, spell_name: str) -> bool:
        return spell_name in self.light_spells

    def xp_for(self, class_id: str, level: int) -> int:
        return sum(row_at(self.classes[key].levels, level)[0].xp for key in self.parts(class_id))
