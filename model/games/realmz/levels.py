"""Scores, and what a level brings: a title and stamina."""

from collections.abc import Iterator

from model.character import Character
from model.games.common.experience import add_experience
from model.games.common.health import DEAD, add_health, revived
from model.games.common.hit_dice import HitDice, HitDie, add_hit_dice
from model.games.common.identity import score_row
from model.games.common.rolls import outcome, roll_at_most
from model.games.realmz.hero import Hero
from model.rules.rulebook import row_at
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Tile
from model.sheet.stat import Term, unless_zero
from model.words import in_words

_STAMINA_BONUS_FROM = 15


def add_scores(hero: Hero) -> None:
    sex = hero.character.sex
    by_sex = hero.book.sexes.get(sex, {}) if sex else {}
    for key in hero.book.scores:
        hero.add_score(key, unless_zero(by_sex.get(key, 0), sex.capitalize(), f"sexes.{sex}.{key}"))

    def blocks() -> Iterator[Block]:
        rows = []
        for key in hero.book.scores:
            roll = roll_at_most(hero.score(key), [key], sides=20)
            row = score_row(hero, key, Cell("d20", "button", None, roll))
            rows.append(
                row._replace(
                    about="The manual has no score checks. Rollbook rolls d20, at or under."
                )
            )
        yield Block("scores", "Scores", rows, "scores")

    hero.sheet.show("play", blocks)


def add_levels(hero: Hero) -> None:
    _add_title(hero)
    character_class, constitution = hero.character_class, hero.score("con").value

    def bonus_at(score: int) -> int:
        bonus = max(0, score - _STAMINA_BONUS_FROM)
        return (
            bonus
            if character_class.stamina_bonus_cap is None
            else min(bonus, character_class.stamina_bonus_cap)
        )

    def die_at(level: int) -> HitDie:
        return HitDie(character_class.hit_die, character_class.first_hit_dice if level == 1 else 1)

    dice = HitDice(hero, die_at, bonus_at)
    bonus = Term(bonus_at(constitution), f"Constitution {constitution}")
    cap = character_class.stamina_bonus_cap
    note = "Each level adds Constitution − 15" + (
        "." if cap is None else f", up to {cap} for this class."
    )
    add_health(hero, hero.stat("stamina", "Stamina", *dice.terms(bonus), lowest=1, note=note))
    add_hit_dice(dice)
    add_experience(dice, hero.racial(hero.race.xp_bonus, "xp_bonus"))
    _add_resurrection(hero, constitution)


def _add_title(hero: Hero) -> None:
    row, cite = row_at(hero.character_class.levels, hero.level, f"{hero.path}.levels")
    title, marks = row.title, hero.character_class.marks
    if marks and (count := hero.level - marks.first + 1) > 0:
        title += f" ({in_words(count)} {marks.one if count == 1 else marks.many})"
    hero.figures.result(
        "title",
        "Title",
        title,
        Term(0, f"{hero.character_class.name} chart, level {hero.level}", cite),
    )


def _add_resurrection(hero: Hero, constitution: int) -> None:
    chance = hero.stat(
        "resurrect",
        "Resurrection",
        hero.racial(hero.race.resurrect, "resurrect"),
        Term(constitution, f"Constitution {constitution}"),
        style="{}%",
        lowest=0,
        highest=100,
    )

    def edit(act: Act) -> Character:
        face = act.roll(100, "Resurrection")
        detail = f"d100 {face}, needed {chance.value} or less"
        if face <= chance.value:
            maximum = hero.sheet.health.maximum.value
            return revived(act, maximum, "Resurrection: success", detail, str(face))
        return outcome(act, "Resurrection", False, detail, face)

    if hero.sheet.health.state == DEAD:
        action = Action(
            "raise", "Roll for resurrection", edit, words=["resurrect", "raise"], menu="table"
        )
        hero.sheet.offers.append(hero.sheet.command(action))
    hero.sheet.tiles.append(Tile("Resurrect", chance))
