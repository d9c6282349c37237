"""Turning the undead and animal affinity: one roll, read against a whole row of the table."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from model.character import Character, Effect
from model.dice import Expression
from model.games.common.health import why_down
from model.games.common.rolls import REFEREE, helps, roll_plus
from model.games.oncewas.hero import Hero
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, chip, quiet
from model.sheet.stat import Stat, Term
from model.words import dotted, figure

_MEANINGS = {
    "T": "Turned without a roll.",
    "D": "Takes 1d8 for each level of the one turning, without a roll; survivors are turned.",
    "C": "Calmed without a roll.",
    "B": "Befriended without a roll.",
}


class Power(NamedTuple):
    key: str
    name: str
    words: list[str]
    verbs: dict[str, str]
    """What each result does; "" is a successful roll."""


class Target(NamedTuple):
    name: str
    detail: str
    stat: Stat


_TURNING = Power(
    "turn", "Turn Undead", ["turn undead", "undead"], {"D": "damages", "": "turns", "T": "turns"}
)
_AFFINITY = Power(
    "affinity",
    "Animal Affinity",
    ["affinity", "calm"],
    {"B": "befriends", "": "calms", "C": "calms"},
)


def add_turning(hero: Hero) -> None:
    if not hero.fallen and (part := hero.having(lambda entry: entry.turning)):
        row, source, cite = part.row(part.entry.turning, "turning")
        names = {key: (kind.name, f"{kind.hit_dice} HD") for key, kind in hero.book.undead.items()}
        _add(hero, _TURNING, row, names, Term(0, source, cite), hero.bonus("wis"))
    if part := hero.having(lambda entry: entry.affinity):
        by_dice, source, cite = part.row(part.entry.affinity, "affinity")
        names = {str(n): (f"{n} HD" if n else "Under 1 HD", "") for n in by_dice}
        row = {str(n): cell for n, cell in by_dice.items()}  # type: ignore[misc]
        _add(hero, _AFFINITY, row, names, Term(0, source, cite), None)


def _add(
    hero: Hero,
    power: Power,
    row: Mapping[str, int | str],
    names: dict[str, tuple[str, str]],
    table: Term,
    more_dice: Term | None,
) -> None:
    targets = []
    for column, (name, detail) in names.items():
        key, label, cell = f"{power.key}.{column}", f"{power.name}: {name}", row[column]
        if isinstance(cell, int):
            needed = table._replace(amount=cell)
            stat = hero.stat(
                key, label, needed, hero.bonus("wis").opposite(), style="{}+", lower_is_better=True
            )
        elif cell in _MEANINGS:
            stat = hero.figures.result(key, label, cell, table, note=_MEANINGS[cell])
        else:
            continue
        targets.append(Target(name, detail, stat))
    if not targets:
        return
    extra = (
        hero.stat("turned_hit_dice", "Extra hit dice turned", more_dice, style="{:+}")
        if more_dice
        else None
    )
    affects = Expression(((2, 6),), extra.value if extra else 0)
    spent = any(effect.name == _spent(power) for effect in hero.character.effects)
    action = Action(
        power.key + "_roll",
        power.name,
        partial(_roll, hero, power, targets, affects),
        [REFEREE],
        why_down(hero, power.name) or f"{power.name} failed, and must wait a turn." * spent,
        asks=False,
        words=power.words,
    )
    rows = [
        Row(stat.key, (Cell(name), quiet(detail), chip(stat, action)))
        for name, detail, stat in targets
    ]
    block = Block(
        power.key, power.name, rows, caption=f"affects {affects} HD", stats=[extra] if extra else []
    )
    hero.sheet.families[f"{power.key}.*"] = f"{power.name}, every target"
    hero.sheet.show("play", lambda: [block])


def _spent(power: Power) -> str:
    return f"{power.name} spent"


def _roll(
    hero: Hero, power: Power, targets: list[Target], affects: Expression, act: Act
) -> Character:
    roll = roll_plus(act, 20, power.name, helps(act, targets[0].stat))
    reached: dict[str, list[str]] = {}
    for name, _, stat in targets:
        if stat.result or roll.total >= stat.value:
            reached.setdefault(power.verbs.get(stat.result, power.verbs[""]), []).append(name)
    if not reached:
        wait = Effect(name=_spent(power), ends=act.character.clock + hero.book.play.rounds_per_turn)
        detail = f"{roll.detail}, needed {figure(targets[0].stat.value)}"
        effects = (*act.character.effects, wait)
        return act.logged(
            f"{power.name}: failed", detail, figure(roll.total), "bad", effects=effects
        )
    details = [roll.detail, *(f"{verb} {', '.join(names)}" for verb, names in reached.items())]
    amount = affects.roll(act.dice, "Hit dice affected")
    details.append(f"{max(1, amount.total)} hit dice ({amount.detail}), and at least one creature")
    if "damages" in reached:
        damage = Expression(((hero.level, 8),)).roll(act.dice, "Damage to the undead")
        details.append(f"{damage.total} damage ({damage.detail})")
    return act.logged(f"{power.name}: success", dotted(*details), figure(roll.total), "good")
