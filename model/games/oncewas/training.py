"""Weapon proficiencies, specialization, a chosen enemy, and languages."""

from collections.abc import Iterator, Sequence
from functools import partial

from model.games.common.picks import Picks
from model.games.oncewas.hero import Hero, figures_of
from model.rules.rulebook import row_at
from model.sheet.blocks import Block, Cell, Row, quiet, stat_row
from model.sheet.inputs import Option
from model.sheet.stat import Term
from model.words import signed


def add_weapon_training(hero: Hero) -> None:
    earned = hero.earned(
        "weapon_proficiencies", "Weapon proficiencies", lambda row: row.proficiencies
    )
    owned = [
        hero.family(figures_of(possession))
        for possession in hero.possessions
        if possession.kind == "weapon"
    ]
    picks = Picks(
        hero,
        "proficiency",
        "weapon proficiency",
        earned.value,
        partial(_weapons, hero),
        "weapon proficiencies",
        favoured=owned,
    )
    undecided = picks.offer()
    hero.proficient = None if undecided else picks.active
    for key in picks.active:
        if (gear := hero.book.gear.get(key)) and (objection := hero.objection(gear)):
            hero.sheet.problems.append(objection)
    special = Picks(
        hero,
        "specialization",
        "weapon to specialize in",
        int(hero.character_class.specializes),
        partial(_weapons, hero),
        favoured=owned[:1],
    )
    special.offer("A weapon to specialize in.")
    hero.specialty = "".join(special.active)
    if hero.character_class.specializes:
        hero.stat(
            "specialization.hit",
            "Specialization, to hit",
            hero.best(lambda row: row.special_hit),
            style="{:+}",
        )
        hero.stat(
            "specialization.damage",
            "Specialization, damage",
            hero.best(lambda row: row.special_damage),
            style="{:+}",
        )
    hunter = hero.having(lambda entry: entry.enemy_damage)
    examples = [Option(name, name) for name in hero.book.given_names.get("enemy", ())]
    enemy = Picks(hero, "enemy", "chosen enemy", int(bool(hunter)), lambda _: examples, typed=True)
    enemy.offer("A chosen enemy to declare.")
    if hunter:
        hero.enemy = (
            f"Chosen enemy{''.join(f': {name}' for name in enemy.active)}",
            hunter.entry.enemy_damage,
        )
    hero.sheet.show("skills", lambda: _weapon_blocks(hero, picks, special, enemy))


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


def _weapon_blocks(hero: Hero, picks: Picks, special: Picks, enemy: Picks) -> Iterator[Block]:
    def name(key: str) -> str:
        return hero.book.gear[key].name if key in hero.book.gear else key

    stats = hero.sheet.stats
    rows = [picks.row(key, name(key), "", index) for index, key in enumerate(picks.active)]
    block = picks.block("Weapon proficiencies", rows, stats["weapon_proficiencies"])
    yield block._replace(compact=True, empty="Until these are chosen, every weapon counts.")
    if special.earned:
        rows = [special.row(key, name(key)) for key in special.active]
        rows += [stat_row(stats[f"specialization.{key}"]) for key in ("hit", "damage")]
        yield special.block("Specialization", rows)._replace(compact=True)
    if enemy.earned and hero.enemy:
        rows = [enemy.row(text, text, f"{signed(hero.enemy[1])} damage") for text in enemy.active]
        yield enemy.block("Chosen enemy", rows)._replace(compact=True)


def add_languages(hero: Hero) -> None:
    languages = hero.book.languages
    given = [
        "common",
        *hero.race.languages,
        *(key for part in hero.parts for key in part.entry.languages),
    ]
    given = [key for key in dict.fromkeys(given) if key in languages]
    bonus, score = hero.bonus("int"), hero.score("int")
    if score.innate != score.value:
        # Magic and conditions neither teach a language nor take one away.
        row, cite = row_at(hero.book.ability_bonus, score.innate, "ability_bonus")
        bonus = Term(row.bonus, f"{score.label} {score.innate}", cite)
    extra = hero.stat(
        "languages", "Extra languages", bonus._replace(amount=max(0, bonus.amount)), lowest=0
    )

    def options(taken: Sequence[str]) -> list[Option]:
        return [
            Option(key, language.name, "", "It is taught only to its own class." * language.secret)
            for key, language in languages.items()
            if key not in (*given, *taken)
        ]

    picks = Picks(hero, "language", "language", extra.value, options)
    picks.offer()
    names = {
        key: languages[key].name if key in languages else key for key in (*given, *picks.active)
    }
    hero.sheet.glance["Languages"] = Cell(", ".join(names.values()))
    darkvision = hero.race.darkvision and hero.stat(
        "darkvision", "Darkvision", hero.racial(hero.race.darkvision, "darkvision"), style="{} ft"
    )

    def blocks() -> Iterator[Block]:
        rows = [Row(key, (Cell(names[key]), quiet(""))) for key in given]
        rows += [picks.row(key, names[key], "", index) for index, key in enumerate(picks.active)]
        rows += [stat_row(darkvision)] if darkvision else []
        title = "Languages and senses" if darkvision else "Languages"
        yield picks.block(title, rows, extra)._replace(compact=True)

    hero.sheet.show("skills", blocks)
