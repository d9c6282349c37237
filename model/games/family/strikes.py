"""Rolling an attack and its damage. At a target, it says hit or miss and deals the damage."""

from functools import partial

from model import dice
from model.character import Character
from model.entries import Tone
from model.errors import RollbookError
from model.games.common.inventory import edited
from model.games.common.item_uses import on_a_hit
from model.games.common.rolls import bonuses_of, helps, roll_plus, situation_inputs, spelled
from model.games.family.fighting import Attack, Fighting, Natural
from model.sheet.action import Act, Action
from model.sheet.blocks import Cell, Row, chip
from model.sheet.outcome import Impact
from model.use import Use
from model.words import dotted, slug

_AT_A_FOE = Use(target="foe")


def attack_row(fighting: Fighting, attack: Attack) -> Row:
    names = [*attack.words, attack.name]
    hit = Action(
        f"attack.{attack.id}",
        f"Attack with {attack.name}",
        partial(_attack, fighting, attack),
        situation_inputs(attack.hit, attack.damage),
        attack.unavailable,
        asks=False,
        words=[*names, *(f"attack {name}" for name in names), "attack"],
        verb="Attack",
        aims=_AT_A_FOE,
    )
    damage = Cell()
    if attack.dice:
        roll = Action(
            f"damage.{attack.id}",
            f"Roll damage for {attack.name}",
            partial(_roll_damage, attack),
            situation_inputs(attack.damage),
            asks=False,
            words=[*(f"{word} {name}" for name in names for word in ("damage", "dmg")), "dmg"],
            verb="Roll",
            aims=_AT_A_FOE,
        )
        shown = dice.added(attack.dice, dice.constant(attack.damage.value))
        damage = Cell(str(shown), "chip", attack.damage, roll)
    detail = Cell(attack.detail, "quiet", attack.times)
    return Row(attack.id, (Cell(attack.name), detail, chip(attack.hit, hit), damage))


def _tags(attack: Attack) -> tuple[str, ...]:
    """What kind of blow it is, for foes that only silver or magic harms."""
    items = [*filter(None, (attack.weapon and attack.weapon.item, attack.spends))]
    tags = {
        "melee" if attack.melee else "missile": True,
        "weapon": True,
        "magic": any(item.magic for item in items),
        "silver": any("silver" in item.base.split("-") for item in items),
    }
    return tuple(tag for tag, holds in tags.items() if holds)


def _damage(attack: Attack, act: Act, natural: Natural | None, referee: bool) -> tuple[int, str]:
    assert attack.dice
    total, parts = 0, []
    if natural and natural.maximum:
        total, parts = attack.dice.highest, [f"maximum {attack.dice.highest}"]
    if not natural or natural.roll:
        again = attack.dice._replace(plus=0) if total else attack.dice
        rolled = again.roll(act.dice, f"Damage for {attack.name}")
        total, parts = total + rolled.total, [*parts, rolled.detail]
    bonuses = bonuses_of(act, attack.damage, referee)
    total = max(1, total + sum(amount for amount, _ in bonuses))
    detail = " + ".join(parts) + spelled(bonuses)
    if attack.times:
        total, detail = total * attack.times.value, f"{detail}, {attack.times.shown}"
    act.impacts += [
        Impact(attack.name, each.id, _tags(attack), damage=total) for each in act.targets
    ]
    return total, dotted(detail, *on_a_hit(attack.weapon, act)) if attack.weapon else detail


def _roll_damage(attack: Attack, act: Act) -> Character:
    total, detail = _damage(attack, act, None, referee=True)
    return act.logged(f"{attack.name}, damage", detail, total)


def _attack(fighting: Fighting, attack: Attack, act: Act) -> Character:
    if act.flag(slug("Short range")) and act.flag(slug("Long range")):
        raise RollbookError("A shot is at short range or long, not both.")
    roll = roll_plus(act, 20, f"Attack with {attack.name}", bonuses_of(act, attack.hit))
    natural = fighting.natural(act, roll.face)
    title, details = attack.name, [roll.detail]
    tone: Tone = ""
    # What was ticked for this attack would have to be ticked again for its damage.
    carries_over = any(amount for amount, _ in helps(act, attack.damage, referee=False))
    deals, certain = roll.face != 1 and bool(natural or carries_over), bool(natural)
    for target in act.targets:
        armor = target.armor_class(_tags(attack)) or 0
        deals = certain = roll.face == 20 or (roll.face > 1 and roll.total >= armor)
        title, tone = (
            f"{title} {'hits' if deals else 'misses'} {target.name}",
            "good" if deals else "bad",
        )
        details[0] += f", against {armor}"
    if natural:
        title, tone = f"{title}: {natural.name}", natural.tone
        details.append(natural.detail)
    if attack.dice and deals:
        total, detail = _damage(attack, act, natural, referee=False)
        details.append(f"{total} damage{'' if certain else ' if it hits'} ({detail})")
    items = act.character.items
    if spent := attack.spends:
        items = edited(items, spent.id, quantity=spent.quantity - 1)
        details.append(f"{spent.quantity - 1:,} left")
    return act.logged(title, dotted(*details), roll.total, tone, items=items)
