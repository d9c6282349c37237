"""Weapon proficiencies, specialization, and a chosen enemy."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from model.games.common.kits import usual_gear
from model.games.common.picks import Picks
from model.games.family.hero import figures_of
from model.games.oncewas.hero import Hero
from model.sheet.blocks import Block, Cell, Row, quiet, stat_row
from model.sheet.inputs import Option
from model.sheet.sheet import Sheet
from model.sheet.stat import Situation, Term
from model.words import signed, slug


class Training(NamedTuple):
    proficient: list[str] | None
    """None while proficiencies remain to be chosen, when every weapon counts."""
    specialty: str
    special_hit: Term | None
    special_damage: Term | None
    enemy: Situation | None

    def proficient_with(self, family: str) -> bool:
        return self.proficient is None or family in self.proficient


def add_weapon_training(hero: Hero, sheet: Sheet) -> Training:
    earned = hero.earned("weapon_proficiencies", "Weapon proficiencies", "proficiencies")
    owned = [
        hero.family(figures_of(possession))
        for possession in hero.possessions
        if possession.kind == "weapon"
    ]
    # One who has yet to shop learns the weapons of the class's usual gear.
    likely = [*dict.fromkeys(owned or (keys[0] for keys in usual_gear(hero.character, hero.book)))]
    picks = Picks(
        hero.character,
        "proficiency",
        "weapon proficiency",
        earned.value,
        partial(_weapons, hero),
        "weapon proficiencies",
        needed=[key for key in likely if key not in hero.drilled],
    )
    undecided = picks.offer(sheet)
    for key in picks.active:
        if (gear := hero.book.gear.get(key)) and (objection := hero.objection(gear)):
            sheet.problems.append(objection)
    special = Picks(
        hero.character,
        "specialization",
        "weapon to specialize in",
        int(hero.character_class.specializes),
        partial(_weapons, hero),
        needed=[
            *dict.fromkeys(
                [*(key for key in likely if key in picks.active), *picks.active, *likely]
            )
        ],
    )
    special.offer(sheet, "A weapon to specialize in.")
    hit = damage = None
    if hero.character_class.specializes:
        hit, damage = (
            hero.stat(
                f"specialization.{key}",
                f"Specialization, {name}",
                hero.best(f"special_{key}"),
                style="{:+}",
            ).term("Specialization")
            for key, name in (("hit", "to hit"), ("damage", "damage"))
        )
    hunter = hero.having("enemy_damage")
    examples = [Option(name, name) for name in hero.book.given_names.get("enemy", ())]
    enemy = Picks(
        hero.character, "enemy", "chosen enemy", int(bool(hunter)), lambda _: examples, typed=True
    )
    enemy.offer(sheet, "A chosen enemy to declare.")
    bonus, named = hunter.entry.enemy_damage if hunter else 0, "".join(enemy.active)
    label = f"Chosen enemy: {named}" if named else "Chosen enemy"
    hated = Situation(label, bonus, slug(named).removesuffix("s")) if hunter else None
    sheet.show("skills", lambda: _weapon_blocks(hero, picks, special, enemy, bonus))
    proficient = [*picks.active, *hero.drilled]
    sheet.trained_with = [*special.active, *proficient] if picks.active else []
    return Training(None if undecided else proficient, "".join(special.active), hit, damage, hated)


def _weapons(hero: Hero, taken: Sequence[str]) -> list[Option]:
    opened = sum(feat.any_weapon for feat in hero.chosen_feats())
    any_weapon = opened > sum(key not in hero.character_class.weapons for key in taken)
    return [
        Option(
            key,
            gear.name,
            gear.summary(),
            hero.too_large(gear) if any_weapon else hero.objection(gear),
        )
        for key, gear in hero.book.gear.items()
        if gear.kind == "weapon" and hero.family(gear) == key and key not in taken
    ]


def _weapon_blocks(
    hero: Hero, picks: Picks, special: Picks, enemy: Picks, bonus: int
) -> Iterator[Block]:
    def name(key: str) -> str:
        return hero.book.gear[key].name if key in hero.book.gear else key

    stats = hero.stats
    rows = [picks.row(key, name(key), "", index) for index, key in enumerate(picks.active)]
    drilled = [key for key in hero.drilled if key not in picks.active]
    rows += [Row(f"drilled.{key}", (Cell(name(key)), quiet("by a skill"))) for key in drilled]
    block = picks.block("Weapon proficiencies", rows, stats["weapon_proficiencies"])
    yield block._replace(compact=True, empty="Until these are chosen, every weapon counts.")
    if special.earned:
        rows = [special.row(key, name(key)) for key in special.active]
        rows += [stat_row(stats[f"specialization.{key}"]) for key in ("hit", "damage")]
        yield special.block("Specialization", rows)._replace(compact=True)
    if enemy.earned:
        rows = [enemy.row(text, text, f"{signed(bonus)} damage") for text in enemy.active]
        yield enemy.block("Chosen enemy", rows)._replace(compact=True)
