"""OnceWas's rulebook, and the checks that its parts agree."""

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Self

from pydantic import model_validator

from model.games.oncewas import entries
from model.record import Count, Level, Line, Name, Number
from model.rules.rulebook import Gear, Ladder, Rulebook, check_known, check_row, row_at


class Rules(Rulebook):
    races: Mapping[str, entries.Race]
    classes: Mapping[str, entries.CharacterClass]
    gear: Mapping[str, entries.Gear]
    conditions: Mapping[str, entries.Condition]
    feats: dict[str, entries.Feat]
    skills: dict[str, entries.Skill]
    spells: dict[str, dict[str, entries.Spell]]
    languages: dict[str, entries.Language]
    saves: dict[str, Name]
    save_situations: dict[str, entries.SaveSituation]
    thief_abilities: dict[str, entries.ThiefAbility]
    thief_armor: dict[str, Number]
    undead: dict[str, entries.Undead]
    ability_bonus: Ladder[entries.Bonus]
    bonus_spells: Ladder[entries.Slots]
    carrying: Ladder[entries.Bands]
    critical_hits: Ladder[entries.CriticalHit]
    critical_mishaps: Ladder[Line]
    critical_misses: Ladder[Line]
    light_spells: tuple[Name, ...] = ()
    spell_failure: Ladder[entries.SpellFailure]
    monster_xp: Ladder[entries.MonsterWorth]
    monster_xp_beyond: entries.MonsterWorth
    combat: entries.Combat
    mastery: entries.Mastery
    last_hit_die: Level
    lesser_deity_level: Level
    retainers: Count

    @model_validator(mode="after")
    def _tables_agree(self) -> Self:
        check_known(("str", "int", "wis", "dex", "con", "cha"), self.scores, "scores")
        check_row(self.thief_armor, ("none", "light", "mail", "plate", "shield"), "thief_armor")
        for key, race in self.races.items():
            check_known(race.saves, self.saves, f"races.{key}.saves")
            check_known(race.thief, self.thief_abilities, f"races.{key}.thief")
            check_known(race.languages, self.languages, f"races.{key}.languages")
            check_known(race.barred_weapons, self.gear, f"races.{key}.barred_weapons")
        for key, entry in self.classes.items():
            self._check_class(entry, f"classes.{key}")
        for key, feat in self.feats.items():
            check_known(feat.classes, self.classes, f"feats.{key}.classes")
            check_known(feat.races, self.races, f"feats.{key}.races")
            check_known(feat.minimums, self.scores, f"feats.{key}.minimums")
            check_known(feat.feats, self.feats, f"feats.{key}.feats")
            check_known(feat.skills, self.skills, f"feats.{key}.skills")
        for key, skill in self.skills.items():
            check_known(skill.scores, self.scores, f"skills.{key}.scores")
        for name in ("thief_abilities", "save_situations"):
            check_known((row.score for row in getattr(self, name).values()), self.scores, name)
        check_known(filter(None, (gear.shoots for gear in self.gear.values())), self.gear, "gear")
        return self

    def _check_class(self, entry: entries.CharacterClass, where: str) -> None:
        single = [key for key, other in self.classes.items() if not other.combines]
        check_known(entry.combines, single, f"{where}.combines")
        check_known(entry.weapons, self.gear, f"{where}.weapons")
        check_known(entry.languages, self.languages, f"{where}.languages")
        if not entry.combines and not (entry.levels and entry.titles and entry.saves):
            raise ValueError(f"{where}: needs levels, titles and saves, or a class to be like")
        for (_, lower), (level, row) in pairwise(sorted(entry.levels.items())):
            if row.xp <= lower.xp:
                raise ValueError(f"{where}.levels.{level}.xp: must be more than the level before")
        if entry.casting:
            check_known([entry.casting.list], self.spells, f"{where}.casting.list")
            check_known([entry.casting.score], self.scores, f"{where}.casting.score")
            if not entry.slots:
                raise ValueError(f"{where}.slots: a class that casts needs this table")
        for name, columns in (
            ("saves", self.saves),
            ("turning", self.undead),
            ("thief", self.thief_abilities),
        ):
            for level, row in getattr(entry, name).items():
                check_row(row, columns, f"{where}.{name}.{level}")

    @cached_property
    def gear_ids(self) -> dict[str, str]:
        return {gear.name: key for key, gear in reversed([*self.gear.items()])}

    def parts(self, class_id: str) -> dict[str, entries.CharacterClass]:
        """The classes of a combination, or else the class itself."""
        return {key: self.classes[key] for key in self.classes[class_id].combines or [class_id]}

    def hands_for(self, gear: Gear, race_id: str) -> int:
        if not isinstance(gear, entries.Gear):
            return 1
        awkward = self.races[race_id].small or gear.shoots
        return 2 if gear.size == "L" or (gear.size == "M" and awkward) else 1

    def spell_lists(self) -> dict[str, str]:
        return {key: key.title() for key in self.spells}

    def xp_for(self, class_id: str, level: int) -> int:
        return sum(row_at(part.levels, level)[0].xp for part in self.parts(class_id).values())
