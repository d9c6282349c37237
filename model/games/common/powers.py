"""Abilities: the list of them, and those that are used so many times a day."""

from collections.abc import Iterator, Sequence
from functools import partial

from model.character import Character, Effect
from model.games.common.clock import ENCOUNTER, span_text
from model.games.common.health import DEAD, why_down
from model.games.common.hero import BaseHero, Gift
from model.sheet.action import Act, Action, Edit
from model.sheet.blocks import Block, Cell, Row, button, pips, quiet
from model.sheet.inputs import Input
from model.sheet.stat import Stat, Term
from model.words import dotted, slug


def _why_unable(hero: BaseHero, name: str, when_down: bool) -> str:
    state = hero.sheet.health.state
    if not when_down or state == DEAD:
        return why_down(hero, name)
    return "" if state else f"{name} is for when the character is down."


def counted_power(
    hero: BaseHero,
    key: str,
    name: str,
    uses: Stat,
    edit: Edit,
    inputs: Sequence[Input] = (),
    when_down: bool = False,
) -> tuple[Cell, Cell]:
    """The uses left and the button that spends one."""
    used = hero.character.used.get(key, 0)

    def spend(act: Act) -> Character:
        act.character = act.character.changed(used=act.character.used | {key: used + 1})
        return edit(act)

    why = f"{name} has no uses left." if used >= uses.value else _why_unable(hero, name, when_down)
    action = Action(f"power.{key}", name, spend, inputs, why, words=[name], button="Use")
    return pips(max(0, uses.value - used), uses.value, action, uses), button(action)


def add_powers(hero: BaseHero, first_rows: Sequence[Row] = ()) -> None:
    """`first_rows` are powers with rules of their own, in the same four columns."""
    rows = [*first_rows]
    rows += [_row(hero, gift) for gift in hero.gifts if gift.ability.uses or gift.ability.effect]
    if rows:
        hero.sheet.show("play", lambda: [Block("powers", "Powers", rows)])
    hero.sheet.show("skills", lambda: _abilities(hero))


def _row(hero: BaseHero, gift: Gift) -> Row:
    ability = gift.ability
    edit = partial(_use, hero, gift)
    if not ability.uses:
        why, name = _why_unable(hero, ability.name, ability.when_down), ability.name
        action = Action(f"power.{gift.id}", name, edit, (), why, words=[name], button="Use")
        cells = (Cell(ability.name), quiet("at will"), Cell(), button(action))
        return Row(gift.id, cells, about=ability.text)
    count = Term(ability.uses, f"Each {ability.per}")
    if ability.uses_by_level:
        count = Term(ability.uses * hero.level, f"{ability.uses} a level, each {ability.per}")
    uses = hero.stat(f"uses.{slug(gift.id)}", f"{ability.name} uses", count, lowest=0)
    key = ENCOUNTER * (ability.per == "encounter") + gift.id
    left, use = counted_power(hero, key, ability.name, uses, edit, (), ability.when_down)
    per = "a day" if ability.per == "day" else "a fight"
    return Row(gift.id, (Cell(ability.name), quiet(per), left, use), about=ability.text)


def _use(hero: BaseHero, gift: Gift, act: Act) -> Character:
    ability, character = gift.ability, act.character
    rounds = ability.rounds * (hero.level if ability.rounds_by_level else 1)
    if not rounds and not ability.effect:
        return act.logged(ability.name, ability.text)
    ends = character.clock + rounds if rounds else None
    # Using it again renews it, and doesn't double it.
    effects = [effect for effect in character.effects if effect.name != ability.name]
    effects.append(Effect(name=ability.name, ends=ends, modifiers=ability.effect))
    lasts = f"For {span_text(hero.book.play, rounds)}" if rounds else ""
    return act.logged(ability.name, dotted(lasts, ability.text), effects=effects)


def _abilities(hero: BaseHero) -> Iterator[Block]:
    rows = [
        Row(f"{owner}.{key}", (Cell(ability.name, detail=ability.text), quiet(owner)))
        for key, ability, owner in hero.gifts
        if owner
    ]
    if rows:
        yield Block("abilities", "Abilities", rows)
