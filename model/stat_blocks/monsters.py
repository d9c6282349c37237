"""Makes a monster of what a block says, laid over the book's monster of that name."""

import re
from collections import Counter
from typing import Any

from model.basics import dice, limits
from model.basics.plurals import singular
from model.basics.words import dotted
from model.games.family.monsters import worth_of
from model.games.family.tables.rules import FamilyRules
from model.records.use import Use
from model.rules.articles import Monster
from model.rules.ladders import row_at
from model.stat_blocks.attacks import Armory
from model.stat_blocks.callings import class_in_name
from model.stat_blocks.cursor import Cursor
from model.stat_blocks.kinship import has_other_attacks, is_another_creature
from model.stat_blocks.names import RACES, find_monster, in_book, stems
from model.stat_blocks.said import HitDice, Said

_UNDEAD_SHRUG_OFF = ("sleep", "charm", "hold")
_PEOPLE = {"man", "woman", "human", "bandit", "brigand", "acolyte", "cultist", "pirate", "elf"}
_PEOPLE |= {
    "dwarf",
    "halfling",
    "berserker",
    "soldier",
    "mercenary",
    "peasant",
    "villager",
    "merman",
}
_SIZES = {"Giant", "Huge", "Large", "Small", "Greater", "Lesser", "Dire"}
_MOST_USES = 30
_UNKNOWN = Monster(
    name="Foe", armor_class=11, hit_dice="", level=1, hit_points="", attack_bonus=1, morale=0, xp=0
)


def make_monster(said: Said, cursor: Cursor, book: FamilyRules) -> tuple[Monster, str]:
    """Returns the monster, and the id of the book's that it is laid over, if any."""
    if said.level and not said.calling:
        said.calling = class_in_name(said.name, book)
    key = find_monster(said.name, book, said.hit_dice.level if said.hit_dice else None)
    if key and is_another_creature(said, book.compendium.monsters[key], book):
        said.tags += {"undead"}.intersection(book.compendium.monsters[key].tags)
        key = ""
    known = book.compendium.monsters[key] if key else None
    base = known or _UNKNOWN
    fields = _name_fields(said, known, book) | _level_fields(said, known, book) | said.figures
    level = fields.get("level", base.level)
    if known and has_other_attacks(said, known, cursor.text):
        said.conversions.append(f"It has the book's defenses for {known.name}, and its own attacks")
        plain = (
            Use(name=it.name, target="foe", attack=it.attack, times=it.times, damage=it.damage)
            for it in known.attacks
            if it.attack
        )
        known = known.changed(attacks=[*plain], powers=())
    elif known and stems(known.name) != stems(fields["name"]):
        said.conversions.append(f"It has the book's rules for {known.name}")
    known = known and _at_level(known, max(1, level))
    if "armor_class" in fields:
        fields.setdefault("unarmored", None)
    if len(said.points) == 1:
        fields["hit_points"] = str(said.points[0])
    strong = said.calling and "str" in said.scores
    strength = row_at(book.ability_bonus, said.scores["str"])[0].bonus if strong else 0
    bonus = fields.get("attack_bonus", base.attack_bonus)
    attacks, powers = Armory(said, cursor, book, level, strength, bonus, known).make_uses()
    if known and not set(stems(known.name)) & set(stems(fields["name"])):
        # Under quite another name it may be another creature, so what it gains is said.
        gained = [it.name for it in powers if it in known.powers]
        said.conversions += [f"From the book it has {', '.join(gained)}"] if gained else []
    # The bare name of one of the book's powers, as in "SA Hug", is understood after all.
    theirs = {stems(use.name) for use in (*base.attacks, *base.powers) if not use.attack}
    theirs |= {("special",)} if theirs else set()
    theirs |= {("spell",), ("spell", "use")} if said.spells else set()
    told = {it for it in cursor.unread if stems(it.of(cursor.text)) in theirs}
    told |= {it for it in cursor.unread if _restates_defenses(it.of(cursor.text), base)}
    cursor.unmark(*told)
    powers += [
        Use(name=name, spell=spell, level=max(1, level), per_day=count)
        for (spell, name), count in Counter(said.spells).items()
    ]
    if len(powers) > _MOST_USES:
        said.conversions.append(f"Only its first {_MOST_USES} powers and spells are kept")
    reminders: dict[Any, str] = {**base.reminders}
    fields |= {"attacks": attacks[:_MOST_USES], "powers": powers[:_MOST_USES]}
    said.conversions += said.other_armor
    left = [it.of(cursor.text) for it in said.reminders if it in cursor.unread]
    for moment, notes in (("attacks", left), ("attacked", said.other_armor)):
        if words := notes and dotted(reminders.get(moment, ""), *notes)[: limits.LINE]:
            reminders[moment] = words[0].upper() + words[1:]
    monster = base.changed(**fields | _kind_fields(said, base), reminders=reminders)
    return monster.changed(**_save_fields(said, monster, book)), key


def _at_level(known: Monster, level: int) -> Monster:
    """A breath of a die, or of a use a day, for each hit die follows the block's hit dice."""

    def scale(use: Use) -> Use:
        if "breath" not in use.tags:
            return use
        count, _, sides = use.damage.base.partition("d") if use.damage else ("", "", "")
        use = use.changed(damage=f"{level}d{sides}") if count == str(known.level) else use
        return use.changed(per_day=level) if use.per_day == known.level else use

    return known.changed(powers=[*map(scale, known.powers)])


def _restates_defenses(words: str, base: Monster) -> bool:
    """Whether they say only what the book has already: `½ damage from edged weapons`."""
    known = [rf"(?:½|1/2|half) damage from {re.escape(it)}(?: weapons)?" for it in base.resists]
    if "shot" in base.scratched_by:
        known.append(r"(?:only )?1 point (?:only )?from arrows(?: (?:or|and) bolts)?")
    return all(re.fullmatch("|".join(known), it) for it in words.strip("()").lower().split(", "))


def _name_fields(said: Said, known: Monster | None, book: FamilyRules) -> dict[str, Any]:
    printed = said.name[: limits.NAME - 20] or _UNKNOWN.name
    word = r"[^\s/]+" if printed.islower() else r"[^\s/a-z]{2,}(?![^\s/])"
    if printed.islower() or printed.isupper() or printed[:3].isupper():
        printed = re.sub(rf"(?<![^\s/])(?![IVX]+\b){word}", lambda it: it[0].capitalize(), printed)
    printed, size, *_ = *re.split(r"(, \d.*)", printed[0].upper() + printed[1:]), ""
    parts, words = printed.split(", "), set(stems(printed + size))
    theirs = set(stems(known.name) if known else ())
    exact = in_book(stems(printed + size), book)
    # An index has "Beetle, Giant Fire" and "Dinosaur, Triceratops".
    shuffled = parts[1:] or size or words == theirs
    if known and exact and shuffled and len(words & theirs) >= min(2, len(theirs)):
        parts, size = [known.name], ""
    # "Spider, Giant Crab Spider" says its kind twice.
    parts = parts[1:] if len(parts) == 2 and parts[1].endswith(f" {parts[0]}") else parts
    turned = exact or set(stems(printed)) <= theirs or set(parts[1:]) <= _SIZES
    printed = (" ".join(parts[::-1]) if turned else ", ".join(parts)) + size
    several = said.count not in ("", "1") or len(said.points) > 1
    name = (
        singular(printed) if (several or (known and ", " not in printed)) and not size else printed
    )
    if known and "".join(stems(name)) == "".join(stems(known.name)):
        return {"name": known.name, "aliases": ()}
    return {"name": name, "plural": printed if name != printed else "", "aliases": ()}


def _level_fields(said: Said, known: Monster | None, book: FamilyRules) -> dict[str, Any]:
    """Returns all that follows from its hit dice or its class, unless the book's are the same."""
    hit_dice = said.hit_dice or _hit_dice_for_level(said, book)
    rolled = said.figures.get("hit_points")
    if not (hit_dice or known) and (
        points := said.points or (rolled and dice.parse(rolled).span())
    ):
        die = book.encounters.hit_die
        level = min(limits.LEVEL, max(1, round(2 * sum(points) / len(points) / (die + 1))))
        hit_dice = HitDice(str(level), level, f"{level}d{die}")
    fields: dict[str, Any] = {}
    if hit_dice:
        printed, level, _ = hit_dice
        fields = {"hit_dice": printed, "level": level, "hit_points": hit_dice.points}
        same = known and (known.level, known.hit_dice.count("*")) == (level, printed.count("*"))
        if not same or said.calling:
            fields |= {
                "attack_bonus": book.attack_at(said.calling, said.level)
                if said.calling and said.level
                else row_at(book.encounters.attack_bonus, level)[0],
                "saves_as": said.calling or _UNKNOWN.saves_as,
                "saves_at": level,
                "xp": worth_of(book, level, printed.count("*")),
            }
    if said.attacks_as is not None and said.bonus is None:
        fields["attack_bonus"] = row_at(book.encounters.attack_bonus, said.attacks_as)[0]
    elif said.bonus is not None:
        fields["attack_bonus"] = said.bonus
    elif said.thac0 is not None:
        if not hit_dice:
            fields["attack_bonus"] = 20 - said.thac0
        bonus = fields.get("attack_bonus", known.attack_bonus if known else 0)
        why = "by its hit dice, and not by" if hit_dice else "for"
        said.conversions.append(f"It attacks at {bonus:+} {why} THAC0 {said.thac0}")
    return fields


def _hit_dice_for_level(said: Said, book: FamilyRules) -> HitDice | None:
    if said.level is None:
        return None
    if not said.level:
        return HitDice("½", 0, f"1d{book.encounters.hit_die // 2}")
    calling = book.classes.get(said.calling)
    rolled = min(said.level, book.last_hit_die) if calling else said.level
    more = (said.level - rolled) * calling.flat_hit_points if calling else 0
    if "con" in said.scores:
        more += rolled * row_at(book.ability_bonus, said.scores["con"])[0].bonus
    die = calling.hit_die if calling else book.encounters.hit_die
    return HitDice(str(said.level), said.level, f"{rolled}d{die}" + (f"{more:+}" if more else ""))


def _kind_fields(said: Said, base: Monster) -> dict[str, Any]:
    words, tags = stems(said.name), [*base.tags, *said.tags]
    if {"undead", "skeletal"} & set(words):
        tags.append("undead")
    human = said.level is not None
    if "person" in tags or (not tags and (human or _PEOPLE & set(words[-1:]))):
        tags += ["person", "humanoid"]
    if "regenerates" in said.figures:
        tags.append("regenerating")
    newly_undead = "undead" in tags and "undead" not in base.tags
    immune = [*base.immune, *said.immune, *(_UNDEAD_SHRUG_OFF if newly_undead else ())]
    return {"tags": [*dict.fromkeys(tags)], "immune": [*dict.fromkeys(immune)]}


def _save_fields(said: Said, monster: Monster, book: FamilyRules) -> dict[str, Any]:
    calling, level = said.saves or (monster.saves_as, monster.saves_at)
    fields: dict[str, Any] = {"saves_as": calling, "saves_at": level}
    if said.five_saves:
        usual = book.saves_at(calling, level)
        given = zip(book.saves, said.five_saves, strict=False)
        fields["save_bonuses"] = {key: usual[key] - it for key, it in given if usual[key] != it}
    elif race := book.races.get(said.saves_race or said.race or _race_in_name(said)):
        fields["save_bonuses"] = race.saves
    return fields


def _race_in_name(said: Said) -> str:
    """Dwarven warriors who have a class are dwarves."""
    races = (RACES.get(word, "") for word in stems(said.name) if len(word) > 1 and said.calling)
    return next(filter(None, races), "")
