"""Turning the undead, and powers like it: one roll, read against a whole row of a table."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from model import dice
from model.character import Character
from model.dice import Expression
from model.entries import Effect
from model.games.common.restraints import why_unable
from model.games.common.rolls import REFEREE, helps, roll_plus
from model.games.family.hero import FamilyHero
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, chip, quiet
from model.sheet.outcome import Impact
from model.sheet.sheet import Sheet
from model.sheet.stat import TARGET, Stat, Term
from model.words import dotted, figure


class Power(NamedTuple):
    key: str
    name: str
    words: list[str]
    verbs: dict[str, str]
    """What each result does; "" is a successful roll."""
    meanings: dict[str, str]
    """Of each result that needs no roll."""
    damage_die: int = 0
    """A result of D deals one of these for each level."""


class Column(NamedTuple):
    name: str
    detail: str
    stat: Stat


_TURNING = Power(
    "turn",
    "Turn Undead",
    ["turn undead", "undead"],
    {"D": "damages", "": "turns", "T": "turns"},
    {
        "T": "Turned without a roll.",
        "D": "Takes 1d8 for each level of the one turning, without a roll; survivors are turned.",
    },
    damage_die=8,
)


def add_turning(hero: FamilyHero, sheet: Sheet, bonus: Term | None = None) -> None:
    """`bonus` helps the roll, and adds to the hit dice turned."""
    if part := hero.having("turning"):
        row, source, cite = part._replace(level=hero.power_level).row(part.entry.turning, "turning")
        undead = hero.book.undead.items()
        columns = {key: (kind.name, f"{kind.hit_dice} HD", row[key]) for key, kind in undead}
        add_power(hero, sheet, _TURNING, columns, Term(0, source, cite), bonus, more_dice=True)


def add_power(
    hero: FamilyHero,
    sheet: Sheet,
    power: Power,
    cells: Mapping[str, tuple[str, str, int | str]],
    table: Term,
    bonus: Term | None,
    more_dice: bool = False,
) -> None:
    columns = []
    for column, (name, detail, cell) in cells.items():
        key, label = f"{power.key}.{column}", f"{power.name}: {name}"
        if isinstance(cell, int):
            terms = table._replace(amount=cell), bonus and bonus.opposite()
            stat = hero.stat(key, label, *terms, style=TARGET, lower_is_better=True)
        elif cell in power.meanings:
            stat = hero.figures.result(key, label, cell, table, note=power.meanings[cell])
        else:
            continue
        columns.append(Column(name, detail, stat))
    if not columns:
        return
    extra = []
    if more_dice:
        extra = [hero.stat("turned_hit_dice", "Extra hit dice turned", bonus, style="{:+}")]
    affects = dice.added(dice.of(2, 6), dice.constant(sum(stat.value for stat in extra)))
    why = why_unable(hero)
    if any(effect.source == _spent(power) for effect in hero.character.effects):
        why = why or f"{power.name} failed, and must wait a turn."
    edit = partial(_roll, hero, power, columns, affects)
    action = Action(
        f"{power.key}_roll",
        power.name,
        edit,
        [REFEREE],
        asks=False,
        words=power.words,
        forbidden=why,
    )
    rows = [
        Row(stat.key, (Cell(name), quiet(detail), chip(stat, action)))
        for name, detail, stat in columns
    ]
    caption = f"affects {affects} HD"
    block = Block(power.key, power.name, rows, caption=caption, stats=extra, column="left")
    sheet.families[f"{power.key}.*"] = f"{power.name}, every target"
    sheet.show("play", lambda: [block])


def _spent(power: Power) -> str:
    return f"spent/{power.key}"


def _roll(
    hero: FamilyHero, power: Power, columns: list[Column], affects: Expression, act: Act
) -> Character:
    roll = roll_plus(act, 20, power.name, helps(act, columns[0].stat))
    reached: dict[str, list[str]] = {}
    for name, _, stat in columns:
        if stat.result or roll.total >= stat.value:
            reached.setdefault(power.verbs.get(stat.result, power.verbs[""]), []).append(name)
    if not reached:
        wait = Effect(name=f"{power.name} spent", source=_spent(power))
        act.suffer(Impact(power.name, effects=(wait,), rounds=hero.book.play.rounds_per_turn))
        detail = f"{roll.detail}, needed {figure(columns[0].stat.value)}"
        return act.logged(f"{power.name}: failed", detail, roll.total, "bad")
    details = [roll.detail, *(f"{verb} {', '.join(names)}" for verb, names in reached.items())]
    amount = affects.roll(act.dice, "Hit dice affected")
    details.append(f"{max(1, amount.total)} hit dice ({amount.detail}), and at least one creature")
    if power.damage_die and any(column.stat.result == "D" for column in columns):
        damage = dice.of(hero.power_level, power.damage_die).roll(act.dice, "Damage to the undead")
        details.append(f"{damage.total} damage ({damage.detail})")
    return act.logged(f"{power.name}: success", dotted(*details), roll.total, "good")
