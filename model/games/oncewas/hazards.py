"""What anyone may have to roll in a dungeon: doors, noises, a wrestling bout and a fall."""

from collections.abc import Iterator
from functools import partial

from model.character import Character
from model.games.common.restraints import why_unable
from model.games.common.rolls import bonuses_of, roll_plus, situation_inputs, verdict
from model.games.family.falling import add_falling
from model.games.oncewas.entries import Task
from model.games.oncewas.hero import Hero
from model.sheet.action import Act, Action
from model.sheet.sheet import Sheet
from model.sheet.stat import Stat
from model.words import dotted

_SMALL_WRESTLER = -4


def add_hazards(hero: Hero, sheet: Sheet, attack_bonus: Stat) -> None:
    add_falling(sheet)
    sheet.on_the_quick_line(lambda: _rolls(hero, attack_bonus))


def _rolls(hero: Hero, attack_bonus: Stat) -> Iterator[Action]:
    for key, task in hero.book.tasks.items():
        stat, own = hero.stats.get(task.rolls), hero.stats.get(task.unless)
        if stat and not own:
            deaf = [each.name for each in hero.conditions if task.unless in each.fails]
            yield Action(
                f"roll.task.{key}",
                task.name,
                partial(_attempt, hero, task, stat),
                situation_inputs(stat),
                asks=False,
                words=[task.name],
                verb="Roll",
                forbidden=why_unable(hero) or (f"{deaf[0]}: it fails." if deaf else ""),
            )
    label, edit = "Grapple check", partial(_grapple, hero, attack_bonus)
    yield Action("grapple", label, edit, words=[label], forbidden=why_unable(hero))


def _attempt(hero: Hero, task: Task, stat: Stat, act: Act) -> Character:
    keen = not {hero.character.race, hero.race.like}.isdisjoint(task.keen)
    roll = roll_plus(act, 20, task.name, [*bonuses_of(act, stat), (int(keen), hero.race.name)])
    detail = f"{roll.detail}, needed {task.difficulty}"
    return verdict(act, task.name, roll.total >= task.difficulty, detail, roll.total)


def _grapple(hero: Hero, attack_bonus: Stat, act: Act) -> Character:
    terms = attack_bonus.term(), max(hero.bonus("str"), hero.bonus("dex"))
    size = _SMALL_WRESTLER if hero.race.small else 0, "Small"
    roll = roll_plus(act, 20, "Grapple check", [*(term[:2] for term in terms), size])
    return act.logged("Grapple check", dotted(roll.detail, "the higher roll wins"), roll.total)
