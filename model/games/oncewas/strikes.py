"""Rolling an attack and its damage, with critical hits and misses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from model import limits
from model.belongings import Item
from model.character import Character, Tone
from model.dice import Expression
from model.errors import RollbookError
from model.games.common.health import why_down
from model.games.common.inventory import edited
from model.games.common.rolls import bonuses_of, helps, roll_plus, situation_inputs, spelled
from model.games.oncewas.entries import CriticalHit
from model.games.oncewas.hero import Hero
from model.rules.rulebook import row_at
from model.sheet.action import Act, Action
from model.sheet.blocks import Cell, Row, chip, quiet
from model.sheet.stat import Stat, Term
from model.words import dotted, figure, slug


@dataclass(eq=False, repr=False)
class Attack:
    id: str
    name: str
    melee: bool
    hit: Stat
    damage: Stat
    dice: Expression | None
    detail: str
    times: Stat | None = None
    spends: Item | None = None
    unavailable: str = ""
    words: Sequence[str] = ()


def attack_row(hero: Hero, attack: Attack) -> Row:
    names = [*attack.words, attack.name]
    hit = Action(
        f"attack.{attack.id}",
        f"Attack with {attack.name}",
        partial(_attack, hero, attack),
        situation_inputs(attack.hit, attack.damage),
        attack.unavailable,
        asks=False,
        words=[*names, *(f"attack {name}" for name in names), "attack"],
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
        )
        shown = attack.dice._replace(plus=attack.dice.plus + attack.damage.value)
        damage = Cell(str(shown), "chip", attack.damage, roll)
    cells = (
        Cell(attack.name),
        Cell(attack.detail, "quiet", attack.times),
        chip(attack.hit, hit),
        damage,
    )
    return Row(attack.id, cells)


def _damage(
    attack: Attack, act: Act, critical: CriticalHit | None, referee: bool
) -> tuple[int, str]:
    assert attack.dice
    total, parts = 0, []
    if critical and critical.maximum:
        total, parts = attack.dice.highest, [f"maximum {attack.dice.highest}"]
    if not critical or critical.roll:
        again = attack.dice._replace(plus=0) if total else attack.dice
        rolled = again.roll(act.dice, f"Damage for {attack.name}")
        total, parts = total + rolled.total, [*parts, rolled.detail]
    bonuses = bonuses_of(act, attack.damage, referee)
    total = max(1, total + sum(amount for amount, _ in bonuses))
    detail = " + ".join(parts) + spelled(bonuses)
    if attack.times:
        return total * attack.times.value, f"{detail}, {attack.times.shown}"
    return total, detail


def _roll_damage(attack: Attack, act: Act) -> Character:
    total, detail = _damage(attack, act, None, referee=True)
    return act.logged(f"{attack.name}, damage", detail, figure(total))


def _attack(hero: Hero, attack: Attack, act: Act) -> Character:
    if act.flag(slug("Short range")) and act.flag(slug("Long range")):
        raise RollbookError("A shot is at short range or long, not both.")
    book = hero.book
    roll = roll_plus(act, 20, f"Attack with {attack.name}", bonuses_of(act, attack.hit))
    title, details, critical = attack.name, [roll.detail], None
    tone: Tone = ""
    if roll.face == 20:
        bonuses = bonuses_of(act, hero.sheet.stats["critical"], referee=False)
        second = roll_plus(act, 20, "Critical hit table", bonuses)
        critical = row_at(book.critical_hits, second.total)[0]
        title, tone, result = f"{title}: critical hit", "good", critical.text
        if critical.mishap:
            face = act.roll(max(book.critical_mishaps), "What befalls the foe")
            result += f", and {row_at(book.critical_mishaps, face)[0]}"
        details.append(f"then {second.detail}: {result}")
    elif roll.face == 1:
        face = act.roll(20, "Critical miss table")
        title, tone = f"{title}: critical miss", "bad"
        details.append(f"then d20 {face}: {row_at(book.critical_misses, face)[0]}")
    # What was ticked for this attack would have to be ticked again for its damage.
    carries_over = any(amount for amount, _ in helps(act, attack.damage, referee=False))
    if attack.dice and roll.face != 1 and (critical or carries_over):
        total, detail = _damage(attack, act, critical, referee=False)
        details.append(f"{total} damage{'' if critical else ' if it hits'} ({detail})")
    items = act.character.items
    if spent := attack.spends:
        items = edited(items, spent.id, quantity=spent.quantity - 1)
        details.append(f"{spent.quantity - 1:,} left")
    return act.logged(title, dotted(*details), figure(roll.total), tone, items=items)


def bolt_row(hero: Hero) -> list[Row]:
    if not hero.having(lambda entry: entry.arcane_bolt):
        return []
    combat = hero.book.combat
    reach = hero.stat(
        "arcane_bolt.range",
        "Arcane Bolt range",
        Term(combat.bolt_range, "Base", "combat.bolt_range"),
        style="{} ft",
    )
    die = hero.stat(
        "arcane_bolt.die",
        "Arcane Bolt die",
        Term(combat.bolt_die, "Base", "combat.bolt_die"),
        style="1d{}",
        lowest=1,
        highest=limits.SIDES,
    )
    save = "halves" if "arcane-bolt-greater" in hero.feats else "avoids"

    def edit(act: Act) -> Character:
        if not 1 <= die.value <= limits.SIDES:
            raise RollbookError(f"A die has 1 to {limits.SIDES:,} sides. Change the override.")
        face = act.roll(die.value, "Arcane Bolt")
        return act.logged(
            "Arcane Bolt", f"d{die.value} {face}; a save against Spells {save} it", str(face)
        )

    action = Action(
        "bolt",
        "Cast Arcane Bolt",
        edit,
        (),
        why_down(hero, "Arcane Bolt"),
        words=["bolt", "arcane bolt", "cast arcane bolt"],
    )
    cells = (
        Cell("Arcane Bolt"),
        Cell(f"{reach.shown}, save {save}", "quiet", reach),
        quiet(""),
        chip(die, action),
    )
    return [Row("bolt", cells)]
