"""Armor category, Strength in a fight, and an attack line for each weapon."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from model import dice
from model.belongings import Item
from model.character import Character
from model.games.common.adjustments import override_action
from model.games.common.possessions import Possession, possessions_of
from model.games.common.restraints import why_unable
from model.games.common.rolls import bonuses_of, helps, roll_adding, situation_inputs, spelled
from model.games.realmz import rules
from model.games.realmz.hero import ASSUMED, Hero
from model.rules.rulebook import row_at
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, Tile, chip, editable, number, printed_if, quiet
from model.sheet.inputs import Input
from model.sheet.sheet import Sheet
from model.sheet.stat import Stat, Term, unless_zero
from model.words import dotted, figure, plural, signed, unused_id

_ORDINARY_STRENGTH = 18
_CRITICAL = Input("critical", "Critical hit", "flag")
_LARGE = Input("large", "Large target", "flag")


class Attack(NamedTuple):
    possession: Possession
    gear: rules.Gear
    hit: Stat
    damage: Stat

    def dice(self, large: bool) -> dice.Expression:
        sides = (large and self.gear.large) or self.gear.small
        return dice.parse(self.possession.item.damage or (f"1d{sides}" if sides else "0"))


def add_combat(hero: Hero, sheet: Sheet) -> None:
    book = hero.book
    armor = _armor_category(hero)
    strength = hero.score("str").value
    counted = strength if hero.character_class.great_strength else min(strength, _ORDINARY_STRENGTH)
    row, cite = row_at(book.strength, counted, "strength")
    source = f"Strength {strength}" + (f", counted as {counted}" if counted < strength else "")
    to_hit = hero.stat("to_hit", "To hit", Term(row.to_hit, source, cite), style="{:+}%")
    damage = hero.stat("damage_bonus", "Damage bonus", Term(row.damage, source, cite), style="{:+}")
    rate, cite = row_at(hero.character_class.attacks, hero.level, f"{hero.path}.attacks")
    rate_stat = hero.figures.result(
        "attacks_per_round",
        "Attacks a round",
        rate,
        Term(0, f"{hero.character_class.name}, level {hero.level}", cite),
    )
    base = hero.stat(
        "base_to_hit",
        "Base chance to hit",
        unless_zero(book.assumptions.base_to_hit, "Base", "assumptions.base_to_hit"),
        style="{}%",
        note="The manual gives none. Type your table's, and attacks say whether they hit.",
    )
    initiative = hero.stat(
        "initiative",
        "Initiative",
        style="{:+}",
        note=ASSUMED.format(f"initiative roll, here d{book.play.initiative_die}"),
    )
    roll = sheet.command(roll_adding(initiative, ["init"], book.play.initiative_die))
    sheet.tiles[:0] = [
        Tile("Armor", armor),
        Tile("To hit", to_hit),
        Tile("Damage", damage),
        Tile("Initiative", initiative, action=roll),
    ]
    sheet.glance = {"Armor": number(armor)} | sheet.glance
    sheet.families |= {"hit.*": "All attacks", "damage.*": "All damage"}
    weapons = [possession for possession in hero.armaments() if possession.kind == "weapon"]
    if not any(possession.item.worn for possession in weapons):
        key = unused_id("unarmed", {item.id for item in hero.character.items})
        weapons += possessions_of([Item(id=key, name="Unarmed", kind="weapon")], {})
    attacks = [_attack_of(hero, possession) for possession in weapons]

    def blocks() -> Iterator[Block]:
        rows = [_row(hero, attack) for attack in attacks]
        field = editable(base.shown if base.value else "unset", override_action(base), base)
        rows.append(
            Row(
                "base",
                (quiet(base.label), Cell(), field, Cell(), Cell()),
                section=printed_if(base.value),
            )
        )
        yield Block(
            "attacks",
            "Attacks",
            rows,
            headings=("", "", "To hit", "Damage", "Large"),
            caption=f"{rate_stat.shown} a round",
            stats=[rate_stat],
            column="left",
            for_referee=True,
        )

    sheet.show("play", blocks)


def _armor_category(hero: Hero) -> Stat:
    # Of two helms, only the better counts.
    clothing = [possession for possession in hero.worn if possession.kind == "clothing"]
    clothing.sort(key=lambda possession: possession.item.magic)
    pieces = {possession.item.base or possession.item.id: possession for possession in clothing}
    terms: list[Term | None] = []
    for possession in (hero.best_worn("armor"), hero.best_worn("shield"), *pieces.values()):
        if possession and (possession.gear.name or possession.item.magic):
            terms.append(
                Term(
                    -possession.gear.protection(),
                    possession.item.name,
                    f"gear.{possession.item.base}",
                )
            )
            terms.append(unless_zero(-possession.item.magic, f"Magic of {possession.item.name}"))
    dexterity = hero.score("dex").value
    return hero.stat(
        "armor_category",
        "Armor category",
        Term(
            hero.book.assumptions.base_armor_category,
            "Base, assumed",
            "assumptions.base_armor_category",
        ),
        *terms,
        unless_zero(
            max(0, 6 - max(1, dexterity)) + min(0, 14 - dexterity), f"Dexterity {dexterity}"
        ),
        lower_is_better=True,
        note="Lower is better. " + ASSUMED.format("base armor category"),
    )


def _attack_of(hero: Hero, possession: Possession) -> Attack:
    stats, magic = hero.stats, possession.item.magic
    gear = possession.gear if isinstance(possession.gear, rules.Gear) else rules.Gear(name="")
    way = "missile" if gear.missile else "melee"
    key = f"{way}.{possession.item.id}"
    base, per_plus = stats["base_to_hit"], hero.book.assumptions.to_hit_per_plus
    hit = hero.stat(
        f"hit.{key}",
        f"{possession.name}, to hit",
        base.term() if base.value else None,
        stats["to_hit"].term(),
        unless_zero(
            magic * per_plus,
            f"Magic, at an assumed {per_plus}% a plus",
            "assumptions.to_hit_per_plus",
        ),
        style="{}%" if base.value else "{:+}%",
        kinds=[f"hit.{way}.{kind}" for kind in possession.kinds()],
    )
    damage = hero.stat(
        f"damage.{key}",
        f"{possession.name}, damage",
        stats["damage_bonus"].term(),
        unless_zero(magic, "Magic"),
        style="{:+}",
        kinds=[f"damage.{way}.{kind}" for kind in possession.kinds()],
    )
    return Attack(possession, gear, hit, damage)


def _row(hero: Hero, attack: Attack) -> Row:
    name, key, gear = attack.possession.name, attack.possession.item.id, attack.gear
    hit = Action(
        f"attack.{key}",
        f"Attack with {name}",
        partial(_strike, hero, attack),
        [_LARGE, *situation_inputs(attack.hit)],
        asks=False,
        words=[name, f"attack {name}", "attack"],
        verb="Attack",
        forbidden=why_unable(hero, "attack"),
    )
    cells = [
        Cell(name),
        quiet(f"{gear.strikes} strikes" if gear.strikes > 1 else plural(gear.hands or 1, "hand")),
        chip(attack.hit, hit),
    ]
    if not attack.dice(large=False).highest:
        about = "The manual gives no die for it. Add your table's as an item of your own."
        return Row(
            key, [cells[0], quiet("no die"), cells[2], number(attack.damage), Cell()], about=about
        )
    for large in (False, True):
        size = " large" if large else ""
        roll = Action(
            f"damage.{key}.large" if large else f"damage.{key}",
            f"Roll damage for {name}, large" if large else f"Roll damage for {name}",
            partial(_roll_damage, attack, large),
            [_CRITICAL, *situation_inputs(attack.damage)],
            asks=False,
            words=[f"damage {name}{size}", f"dmg {name}{size}", f"dmg{size}"],
        )
        expression = attack.dice(large)
        cells.append(
            Cell(
                str(expression._replace(plus=expression.plus + attack.damage.value)),
                "chip",
                attack.damage,
                roll,
            )
        )
    return Row(key, cells)


def _damage(
    attack: Attack, act: Act, large: bool, critical: bool, referee: bool
) -> tuple[int, str]:
    rolled = attack.dice(large).roll(act.dice, f"Damage for {attack.possession.name}")
    bonuses = bonuses_of(act, attack.damage, referee)
    total = max(0, rolled.total + sum(amount for amount, _ in bonuses))
    detail = rolled.detail + spelled(bonuses)
    return (2 * total, f"{detail}, doubled") if critical else (total, detail)


def _roll_damage(attack: Attack, large: bool, act: Act) -> Character:
    total, detail = _damage(attack, act, large, act.flag("critical"), referee=True)
    return act.logged(
        f"{attack.possession.name}, damage{' to a large target' if large else ''}", detail, total
    )


def _critical_damage(attack: Attack, act: Act) -> str:
    if not attack.dice(large=False).highest:
        return "double damage"
    total, detail = _damage(attack, act, act.flag("large"), critical=True, referee=False)
    return f"{total} damage ({detail})"


def _strike(hero: Hero, attack: Attack, act: Act) -> Character:
    stats, name = hero.stats, attack.possession.name
    chance = attack.hit.value + sum(amount for amount, _ in helps(act, attack.hit))
    known, critical = bool(stats["base_to_hit"].value), stats.get("action.critical_hit")
    for _ in range(attack.gear.strikes):
        face = act.roll(100, f"Attack with {name}")
        needed = (
            f"needed {figure(chance)} or less"
            if known
            else f"against the base chance {signed(chance)}%"
        )
        title = f"{name}: {'hit' if face <= chance else 'miss'}" if known else name
        details = [f"d100 {face}, {needed}"]
        if chance:
            details[0] += f" ({spelled(bonuses_of(act, attack.hit)).removeprefix(', ')})"
        if critical and critical.value and (face <= chance or not known):
            second = act.roll(100, "Critical hit")
            details.append(f"critical d100 {second}, needed {critical.value} or less")
            if second <= critical.value:
                title = f"{name}: critical{' hit' if known else ', if it hits'}"
                details.append(_critical_damage(attack, act))
        act.character = act.logged(
            title, dotted(*details), face, "" if not known else "good" if face <= chance else "bad"
        )
    return act.character
