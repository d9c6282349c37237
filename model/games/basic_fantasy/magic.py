"""What Basic Fantasy adds to casting: the time and gold that a new spell takes."""

from functools import partial

from model.character import Character
from model.errors import RollbookError
from model.games.basic_fantasy.hero import Hero
from model.games.basic_fantasy.memory import from_memory_action
from model.games.common.purse import money, paid
from model.games.common.spells import Spell
from model.games.common.time_passing import pass_time
from model.games.family.casting import add_casting
from model.games.family.slots import Caster, caster_of
from model.games.family.spellbook import learn_action, written_in
from model.sheet.action import Act
from model.sheet.sheet import Sheet
from model.sheet.stat import Stat
from model.words import dotted, plural

_WAYS = {
    "taught": "Taught: one day",
    "copied": "Copied: a day a spell level",
    "researched": "Researched: a week a spell level, dearer, and it may fail",
}


def add_magic(hero: Hero, sheet: Sheet, attack_bonus: Stat, target: Stat) -> None:
    if not (caster := caster_of(hero, attack_bonus)):
        return

    def terms(spell: Spell) -> str:
        return money(hero.book, hero.book.learning.price * spell.level)

    learn = learn_action(caster, _WAYS, terms, partial(_learn, hero, caster))
    memory = [from_memory_action(caster, target)] if hero.book.from_memory else []
    add_casting(caster, sheet, [learn, *memory] if caster.casting.spellbook else [])


def _learn(hero: Hero, caster: Caster, act: Act) -> Character:
    spell, way, rules = caster.listed(act.text("spell")), act.text("way"), hero.book.learning
    if spell.level not in caster.slots:
        raise RollbookError(f"{spell.name} can't be learned until it can be cast.")
    price = spell.level * (rules.research_price if way == "researched" else rules.price)
    days = {"copied": spell.level, "researched": 7 * spell.level}.get(way, 1)
    act.character = act.character.changed(coins=paid(hero.book, act.character.coins, price))
    _, told = pass_time(hero, act, days * hero.book.play.rounds_in("day"))
    details = [money(hero.book, price), plural(days, "day")]
    if way == "researched":
        chance = rules.chance + rules.per_level * hero.level + rules.per_spell_level * spell.level
        face, needed = act.roll(100, f"Researching {spell.name}"), min(chance, rules.best_chance)
        details.append(f"d100 {face}, needed {needed} or less")
        if face > needed:
            return act.logged(
                f"Research of {spell.name} failed", dotted(*details, *told), None, "bad"
            )
    act.character = written_in(caster, act.character, spell.id)
    return act.logged(f"Learned {spell.name}", dotted(*details, *told), None, "good")
