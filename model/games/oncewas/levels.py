"""What a level brings: a title, hit points, and the experience for the next."""

from functools import partial

from model.character import Character
from model.games.catalog import derive
from model.games.common.effects import with_condition
from model.games.common.experience import add_experience
from model.games.common.health import DEAD, add_health, revived
from model.games.common.hit_dice import HitDice, HitDie, add_hit_dice
from model.games.oncewas.drain import restored
from model.games.oncewas.hero import Hero, Part
from model.rules.rulebook import row_at
from model.sheet.action import Act, Action
from model.sheet.stat import Term
from model.words import dotted

_NOTE = "Level 1 gives the full die. After level 9 the gain is flat, with no Constitution bonus."


def add_levels(hero: Hero, top: int) -> None:
    book, sheet = hero.book, hero.sheet
    titles = [_title(hero, part) for part in hero.parts]
    hero.figures.result(
        "title", "Title", dotted(*(title for title, _ in titles)), *(term for _, term in titles)
    )
    dice = hit_dice(hero)
    hero.passing("hit_points", -hero.character.drained_points, "Energy drain")
    capped = dice.die_at(1).sides < hero.character_class.hit_die
    note = _NOTE + f" The {hero.race.name} race rolls no die above {dice.die_at(1)}." * capped
    maximum = hero.stat(
        "hit_points", "Hit points", *dice.terms(hero.bonus("con")), lowest=1, note=note
    )
    add_health(hero, maximum)
    add_hit_dice(dice)
    bonus = hero.racial(0 if hero.character_class.combines else hero.race.xp_bonus, "xp_bonus")
    add_experience(dice, bonus, top)
    if sheet.health.state == DEAD:
        back = Action(
            "raise", "Raise from the dead", partial(_raise, hero), words=["raise"], menu="table"
        )
        sheet.offers.append(sheet.command(back))
    fatigued = book.conditions.get("fatigued")
    if (
        fatigued
        and sheet.health.current.value == 1 < maximum.value
        and fatigued not in hero.conditions
    ):
        tire = Action(
            "fatigue", "Mark as Fatigued", lambda act: with_condition(hero, act, "fatigued")
        )
        sheet.offers.append(sheet.command(tire))
    retainers = hero.stat(
        "retainers",
        "Retainers allowed",
        Term(book.retainers, "Base", "retainers"),
        hero.bonus("cha"),
        lowest=0,
    ).value
    if (kept := sum(follower.retainer for follower in hero.character.followers)) > retainers:
        sheet.problems.append(f"Charisma allows {retainers} retainers, not {kept}.")


def _raise(hero: Hero, act: Act) -> Character:
    """One who died of energy drain has just enough levels restored to live."""
    while act.character.negative_levels >= hero.level:
        act.character = restored(act.character)
    maximum = derive(act.character).health.maximum.value
    return revived(act, maximum, "Raised from the dead")


def hit_dice(hero: Hero) -> HitDice:
    def die_at(level: int) -> HitDie:
        if level > hero.book.last_hit_die:
            return HitDie(flat=hero.character_class.flat_hit_points)
        return HitDie(hero.hit_die, full=level == 1)

    return HitDice(hero, die_at, lambda score: row_at(hero.book.ability_bonus, score)[0].bonus)


def _title(hero: Hero, part: Part) -> tuple[str, Term]:
    row, source, cite = part.row(part.entry.titles, "titles")
    title = {"lawful": row.lawful, "chaotic": row.chaotic}.get(
        hero.character.alignment
    ) or row.neutral
    if "/" in title:
        male, _, female = title.partition("/")
        shared = male.rpartition(" ")[0] + " "
        both = f"{male}/{female.removeprefix(shared)}"
        title = {"male": male, "female": female}.get(hero.character.sex, both)
    return title, Term(0, source, cite)
